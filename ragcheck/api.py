"""The Python API. Imports wait until a function is called, so that `import ragcheck` stays quick."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ragcheck.core.context import Context
from ragcheck.core.errors import InputError
from ragcheck.core.model import Faq
from ragcheck.core.nested import flattened
from ragcheck.core.outcome import Run
from ragcheck.core.terminal import Terminal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def run(*overrides: str, **settings: Any) -> Run:
    """Ask and grade, as the command line does: `run("weights.keyword=0.5", company="kamoa", count=10)`.

    Bad input raises `RagcheckError`. Wrong replies and missed gates do not: see `Run.exit_status`.
    """
    from ragcheck.config.loading import Loader
    from ragcheck.config.overrides import Override, parse_override
    from ragcheck.modes.run import run_single

    parsed = [parse_override(text) for text in overrides]
    if None in parsed:
        raise InputError(f"'{overrides[parsed.index(None)]}' is not of the form key=value.")
    # `weights={"keyword": 1}` is `weights.keyword=1`, and `target={"name": "http"}` is `target=http`.
    named = [
        Override(re.sub(r"^(\w+)\.name$", r"\1", key), value)
        for key, value in flattened(settings)
        if value != {}
    ]
    context = Loader(Terminal(quiet=True)).load([*filter(None, parsed), *named])
    if context.settings.mode not in ("run", "rescore"):
        raise InputError(f"ragcheck.run takes mode=run or mode=rescore, not mode={context.settings.mode}.")
    return run_single(context)


def load_run(folder: str | Path) -> Run:
    """The results of a stored run."""
    from ragcheck.store.results import read_results

    return read_results(Path(folder))


def read_faq(path: str | Path, context: Context | None = None) -> Faq:
    """The entries of an FAQ file or folder, in any registered format."""
    from ragcheck.faq.reading import read_faq

    return read_faq(Path(path), context or Context())


def embed(texts: Sequence[str], embedder: str = "offline", model: str | None = None) -> "NDArray[np.float32]":
    """One unit vector for each text, by the `offline`, `local` or `openai` embedder."""
    from ragcheck.text.embedding import embed

    return embed(texts, embedder, model)
