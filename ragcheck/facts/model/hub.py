"""Gets the entailment model's two files: from the Hugging Face hub, once, or from a folder."""

import hashlib
import os
from pathlib import Path

from safetensors import SafetensorError, safe_open

from ragcheck.core.errors import GraderUnavailableError, InputError, describe
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import shortened

MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
REVISION = "b5113eb38ab63efdd7f280f8c144ea8b13f978ce"
TOKENIZER, WEIGHTS = "tokenizer.json", "model.safetensors"
_CLASSIFIER_DIGEST = "55720c4f8584f156"  # tells this model from its relatives, however it was saved


def model_folder(terminal: Terminal | None = None) -> Path:
    """The folder of the hub's cache that holds both files. They are downloaded if it does not."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    files = [try_to_load_from_cache(MODEL, name, revision=REVISION) for name in (TOKENIZER, WEIGHTS)]
    if not all(isinstance(file, str) for file in files):
        if terminal and not constants.HF_HUB_OFFLINE:
            terminal.say("Downloading the grader's model, once (575 MB). grader=rules needs no download.")
        try:
            files = [hf_hub_download(MODEL, name, revision=REVISION) for name in (TOKENIZER, WEIGHTS)]
        except Exception as error:  # the hub's client has errors of its own for each way to fail
            raise GraderUnavailableError(
                "The grader's model cannot be downloaded. Its first use needs a connection to the Hugging "
                "Face hub. Without one, set grader.folder to a folder that holds it, or use grader=rules.\n"
                f"{shortened(describe(error), 300)}"
            ) from error
    folder = Path(str(files[0])).parent
    try:
        return checked(folder)
    except InputError as error:
        raise GraderUnavailableError(
            f"The grader's model is damaged. Delete {folder.parents[1]}, and it is downloaded again."
        ) from error


def checked(folder: Path) -> Path:
    """`folder`, if it holds the model that the adapter was trained on."""
    fix = f"Copy {TOKENIZER} and {WEIGHTS} of {MODEL} into it."
    for name in (TOKENIZER, WEIGHTS):
        if not (folder / name).is_file():
            raise InputError(f"The model's folder {folder} has no {name}. {fix}")
    try:
        with safe_open(folder / WEIGHTS, "np") as weights:
            classifier = weights.get_tensor("classifier.weight").astype("<f2")
    except (SafetensorError, OSError) as error:
        raise InputError(f"{folder / WEIGHTS} cannot be read: {describe(error)}. {fix}") from error
    if not hashlib.sha256(classifier.tobytes()).hexdigest().startswith(_CLASSIFIER_DIGEST):
        raise InputError(f"{folder} holds another model than the grader was trained on. {fix}")
    return folder
