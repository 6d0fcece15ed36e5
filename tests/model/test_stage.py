"""Stages, with the real model reading the sources."""

import pytest

from tests.grading.stage_examples import check


@pytest.mark.parametrize(
    ("language", "situation"),
    [("ko", "declined with the answer"), ("en", "outdated beside current"), ("ru", "another subject")],
)
def test_the_model_tells_each_stage(language, situation):
    check(language, situation, "model")
