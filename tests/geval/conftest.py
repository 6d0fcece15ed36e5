import pytest

from ragcheck import Context, Settings
from ragcheck.core.settings import Choice
from tests.geval.model_server import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture(params=["openai", "anthropic"])
def provider(request):
    return request.param


@pytest.fixture
def judged(server):
    """Makes a context whose judge is the stand-in, reached through the real SDK."""

    def make(provider="openai", **options):
        return Context(Settings(judge=Choice(provider, {"base_url": server.url(provider), **options})))

    return make
