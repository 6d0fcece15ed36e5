import os

import pytest
from hypothesis import HealthCheck, settings

# Set here, for subprocesses and fixtures of any scope too: no test loads the model unasked.
os.environ["RAGCHECK_GRADER"] = "rules"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """No test may find a real key or the user's cache."""
    for key in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"):
        monkeypatch.delenv(key, raising=False)
    monkeypatch.setenv("RAGCHECK_CACHE", str(tmp_path_factory.mktemp("cache")))
