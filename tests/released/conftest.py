import sys

import pytest

from tests.released import shop_bot
from tests.released.support import command, contexts_seen, copy_stored, write

PROBE = """
import ragcheck


@ragcheck.hookimpl
def ragcheck_register_modes(register):
    register("probe", "tests.released.support:remember_context")
"""


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))  # the python target adds the working folder
    return tmp_path


@pytest.fixture
def stored(working_folder, monkeypatch):
    """Makes the working folder a copy of what the release stored, with its bot at hand."""
    copy_stored(working_folder)
    monkeypatch.setitem(sys.modules, "shop_bot", shop_bot)
    monkeypatch.setattr(shop_bot, "asked", [])
    return working_folder


@pytest.fixture
def context_of():
    """The context that a plugin's mode gets for these arguments. No bot is asked."""
    write("probe.py", PROBE)

    def load(*arguments):
        command(*arguments, "plugins=[./probe.py]", "mode=probe")
        return contexts_seen.pop()

    return load
