"""Stages, with the real model reading the sources."""

import pytest

from tests.grading.helpers import generated
from tests.grading.stage_examples import check, graded


@pytest.mark.parametrize(
    ("language", "situation"),
    [("ko", "declined with the answer"), ("en", "outdated beside current"), ("ru", "another subject")],
)
def test_the_model_tells_each_stage(language, situation):
    check(language, situation, "model")


@pytest.mark.parametrize(
    ("question", "expected", "said", "source"),
    [
        (
            "해외 배송도 되나요?",
            "아니요, 해외 배송은 지원하지 않습니다. 국내 주소로만 배송됩니다.",
            "네, 해외 배송이 가능합니다.",
            "해외 배송은 EMS로 가능하며 일본, 미국 등 20개국에 발송합니다.",
        ),
        (
            "Where is your office?",
            "Our office is in Berlin.",
            "Our office is in Munich.",
            "The company's office is located in Munich, near the main station.",
        ),
    ],
)
def test_a_document_with_the_wrong_word_among_many_others(question, expected, said, source):
    assert graded(generated(question, expected), said, [source], "model").stage == "knowledge"
