"""The model's files: the download, and a folder in its place."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import save_file

import ragcheck
from ragcheck.facts.model.hub import MODEL, REVISION, TOKENIZER, WEIGHTS

ROW = {"question": "How long is delivery?", "reference": "Delivery takes 3 days.", "answer": "About 3 days."}


@pytest.fixture
def replies(tmp_path):
    (tmp_path / "replies.jsonl").write_text(json.dumps(ROW))
    return tmp_path / "replies.jsonl"


def test_the_default_grader_works_offline_from_a_folder_and_loads_no_torch(folder, replies, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "RAGCHECK_GRADER"}
    environment |= {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    script = (
        "import ragcheck, sys; run = ragcheck.run(*sys.argv[1:]);"
        "print(run.summary.grader['name'], run.results[0].verdict, 'torch' in sys.modules)"
    )
    settings = [f"replies={replies}", f"grader.folder={folder}", f"out={tmp_path / 'out'}"]
    done = subprocess.run([sys.executable, "-c", script, *settings], env=environment, capture_output=True)
    assert done.stdout.split()[-3:] == [b"model", b"PASS", b"False"], done.stderr


@pytest.mark.parametrize(
    ("damaged", "write", "complaint"),
    [
        (WEIGHTS, lambda file: None, "has no model.safetensors"),
        (WEIGHTS, lambda file: file.write_bytes(b"cut short"), "model.safetensors cannot be read"),
        (WEIGHTS, lambda file: save_file({"classifier.weight": np.ones((3, 768))}, file), "another model"),
        (TOKENIZER, lambda file: file.write_text("{"), "tokenizer.json cannot be read"),
    ],
)
def test_a_wrong_folder_is_explained_before_any_work(folder, replies, tmp_path, damaged, write, complaint):
    copy = tmp_path / "model"
    copy.mkdir()
    for name in {TOKENIZER, WEIGHTS} - {damaged}:
        (copy / name).symlink_to(folder / name)
    write(copy / damaged)
    with pytest.raises(ragcheck.InputError, match=complaint):
        ragcheck.run("grader=model", f"grader.folder={copy}", replies=replies, out=tmp_path / "out")
    assert not (tmp_path / "out" / "chats.jsonl").exists()


def test_a_damaged_download_names_the_folder_to_delete(folder, replies, tmp_path):
    download = tmp_path / "hub" / f"models--{MODEL.replace('/', '--')}"
    files = download / "snapshots" / REVISION
    files.mkdir(parents=True)
    (files / TOKENIZER).symlink_to(folder / TOKENIZER)
    (files / WEIGHTS).write_bytes(b"cut short")
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(download.parent)}
    settings = ["grader=model", f"replies={replies}", f"out={tmp_path / 'out'}"]
    done = subprocess.run([sys.executable, "-m", "ragcheck", *settings], env=environment, capture_output=True)
    assert f"damaged. Delete {download}".encode() in done.stderr
    assert done.returncode and b"Traceback" not in done.stderr
