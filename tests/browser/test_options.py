"""The forms that the runner's options may take."""

import pytest

from ragcheck import Context, Settings
from ragcheck.targets.browser.options import read_options


def test_one_value_numbers_and_truth_values_become_text():
    given = {
        "selectors": {"input": "#q", "send": ["#a", "text=Go"], "launcher": "", "typing": []},
        "buttons": 1,
        "form": {"Age": 30, "I agree": True, 2: "second"},
        "steps": [{"wait": 2}, {"wait": "#q"}, {"fill": "#pin", "value": 1234}, {"fill": "#q", "value": ""}],
        "browser": {"args": "--mute-audio"},
        "wait": {"quiet": "1.5"},
    }
    options = read_options(given, {"input": "#own", "message": ".own", "typing": ".dots"})

    named = {part: selectors for part, selectors in vars(options.selectors).items() if selectors}
    assert named == {"input": ["#q"], "send": ["#a", "text=Go"], "message": [".own"]}
    assert (options.buttons, options.browser.args) == (["1"], ["--mute-audio"])
    assert options.form == {"Age": "30", "I agree": "True", "2": "second"}
    steps = [(step.selector, step.value) for step in options.steps]
    assert steps == [(None, None), ("#q", None), ("#pin", "1234"), ("#q", "")]
    assert (options.wait.quiet, options.wait.pause) == (1.5, 12)


def test_a_null_leaves_the_default():
    defaults = read_options({}, {})
    assert read_options(dict.fromkeys(vars(defaults)), {}) == defaults


@pytest.mark.parametrize(
    ("url", "replies", "name"),
    [
        ("https://acme.channel.io./", None, "channelio"),
        ("https://channel.io.example.com/?at=acme.channel.io", None, "web"),
        ("https://acme.channel.io/", "replies.jsonl", "recorded"),
        (None, None, None),
    ],
)
def test_auto_takes_replies_then_a_channels_hosts_then_any_page(url, replies, name):
    assert Context().registry.choose_target(Settings(url=url, replies=replies), sample=False) == name
