import json

import pytest

from ragcheck.files.writing import write_records


@pytest.mark.parametrize("count", [0, 3, 1001])
def test_records_are_json_however_many_there_are(tmp_path, count):
    heading = {"format_version": 1, "summary": {"counts": {"PASS": 1}, "notes": []}}
    rows = [{"answer": "네\n😀", "scores": [number]} for number in range(count)]
    path = write_records(tmp_path / "results.json", heading, results=rows, others=[])
    assert json.loads(path.read_bytes()) == {**heading, "results": rows, "others": []}
