"""Every released setting and group choice, with its default. Never record `config.json` again.

That file holds what `--cfg` printed with no override, and for each choice what differed from that.
Where a default follows the makers of the models, the choice is recorded with that key typed.
"""

from itertools import groupby, zip_longest

import pytest
import yaml

from tests.released.support import HERE, command, losses, read_json

CONFIG = read_json(HERE / "config.json")


@pytest.fixture
def printed_config(capsys):
    def print_config(*overrides):
        command(*overrides, "--cfg")
        return yaml.safe_load(capsys.readouterr().out)

    return print_config


def test_the_defaults(printed_config):
    assert not losses(CONFIG["defaults"], printed_config())


def one_choice_of_each_group():
    """Composing takes a while, so each command tries a choice in every group that has one left."""
    groups = groupby(CONFIG["choices"], key=lambda choice: choice.partition("=")[0])
    rounds = zip_longest(*(list(choices) for _, choices in groups))
    return [list(filter(None, choices)) for choices in rounds]


@pytest.mark.parametrize("choices", one_choice_of_each_group(), ids=" ".join)
def test_the_choices(choices, printed_config):
    config = printed_config(*" ".join(choices).split())

    for choice in choices:
        assert not losses(CONFIG["choices"][choice], config), choice


def test_every_released_component_is_registered(capsys):
    command("mode=plugins")

    printed = set(capsys.readouterr().out.replace(",", " ").split())
    assert set(CONFIG["components"]) <= printed
