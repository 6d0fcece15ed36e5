import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from ragcheck.facts.model.store import FILE, Store, as_stored

VECTOR = np.array([0.1, -2.5, 3.14159], np.float32)


def test_a_later_run_gets_exactly_what_the_first_one_used(tmp_path):
    Store(tmp_path / "new", print).put(b"key", VECTOR)
    later = Store(tmp_path / "new", print)
    assert later.get(b"key").tolist() == as_stored(VECTOR).tolist()
    assert later.get(b"other") is None


def test_processes_share_a_store(tmp_path):
    keys = [bytes([number % 40]) for number in range(60)]
    with ProcessPoolExecutor(3, multiprocessing.get_context("spawn")) as pool:
        list(pool.map(Store(tmp_path, print).put, keys, [VECTOR] * len(keys)))
    assert all(Store(tmp_path, print).get(key) is not None for key in keys)


def test_a_damaged_or_unwritable_store_costs_one_warning(tmp_path):
    (tmp_path / FILE).write_bytes(b"not a database" * 100)
    for folder in (tmp_path, tmp_path / FILE):
        warnings = []
        store = Store(folder, warnings.append)
        store.put(b"key", VECTOR)
        assert store.get(b"key") is None
        assert len(warnings) == 1
        assert "RAGCHECK_CACHE" in warnings[0]
