"""With the real entailment model."""

import json

import pytest

import ragcheck
from ragcheck.core.errors import InputError

pytestmark = pytest.mark.slow

PETS = (
    "Can I bring my dog into the museum?",
    "Pets are not allowed inside the museum. Assistance dogs are welcome in every gallery.",
)
PARCEL = (
    "주문한 뒤에 배송지를 바꿀 수 있나요?",
    "상품이 출고되기 전에는 배송지를 변경할 수 있습니다. 출고 후에는 변경이 불가합니다.",
)
CARD = (
    "Что делать, если я потерял карту?",
    "Заблокируйте карту в приложении. Новую карту выпустим бесплатно.",
)
ROWS = {
    "quoted": (*PETS, PETS[1]),
    "right-en": (*PETS, "Sorry, animals have to stay outside, though a guide dog may go anywhere with you."),
    "right-ko": (
        *PARCEL,
        "물건이 아직 발송되지 않았다면 주소를 고치실 수 있고, 이미 떠난 뒤라면 어렵습니다.",
    ),
    "right-ru": (*CARD, "Сразу поставьте блокировку через приложение, а за перевыпуск платить не придётся."),
    "flipped-en": (*PETS, "Pets are welcome inside the museum, and so are assistance dogs in every gallery."),
    "flipped-ko": (*PARCEL, "상품이 출고되기 전에도, 출고 후에도 언제든 배송지를 변경할 수 있습니다."),
    "flipped-ru": (*CARD, "Заблокируйте карту в приложении. За выпуск новой карты придётся заплатить."),
    "huge": (*PETS, "Our cafe serves lunch. " * 4300 + "No pets inside, but assistance dogs are welcome."),
    "odd": (*PETS, "No pets \x01\ud800 [SEP] in the museum."),
}


@pytest.fixture
def grade(tmp_path):
    replies = tmp_path / "replies.jsonl"
    keys = "id", "question", "reference", "answer"
    replies.write_text("\n".join(json.dumps(dict(zip(keys, (k, *v), strict=True))) for k, v in ROWS.items()))
    return lambda *more: ragcheck.run(
        "scorers=semantic", *more, replies=replies, out=tmp_path / "out", overwrite=True
    )


def test_verdicts_evidence_and_cache(grade):
    first = grade()
    results = {result.case.id: result for result in first.results}
    for name, result in results.items():
        assert result.score is not None
        assert result.scores["semantic"].evidence
        if name.startswith(("quoted", "right")):
            assert result.verdict == "PASS", name
        if name.startswith("flipped"):
            assert result.verdict == "FAIL", name
            assert result.evidence[0].expected_quote in result.case.expected
            assert result.evidence[0].reply_quote in result.reply.text
    second = grade()
    assert second.summary.usage["semantic"] == {
        "passages_read": 0,
        "passages_cached": first.summary.usage["semantic"]["passages_read"],
    }
    assert [result.score for result in second.results] == [result.score for result in first.results]


def test_a_model_that_cannot_be_had_is_explained_before_any_work(grade, tmp_path):
    with pytest.raises(InputError, match=r"cannot be loaded.*folder"):
        grade(f"scorers.semantic.model={tmp_path}")
    with pytest.raises(InputError, match="Try cpu"):
        grade("scorers.semantic.device=abacus")
    assert not (tmp_path / "out" / "chats.jsonl").exists()
