import pytest

from ragcheck.targets.browser import opening
from tests.browser.support import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def impatient(monkeypatch):
    """A page at rest is given up on after 2 s, however long `wait.startup` is."""
    monkeypatch.setattr(opening, "_SETTLED", 0)
    monkeypatch.setattr(opening, "_LEAST_SETTLED", 2)
