import pytest

from ragcheck.facts.model.hub import TOKENIZER, model_folder
from ragcheck.facts.model.lines import LineCutter


@pytest.fixture(scope="session")
def folder():
    """The real model, downloaded at its first use."""
    return model_folder()


@pytest.fixture(scope="session")
def cutter(folder):
    return LineCutter(folder / TOKENIZER)
