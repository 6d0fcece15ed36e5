import json

import pytest

from ragcheck import Context, Entry, Settings
from ragcheck.faq.check.faults import find_faults
from ragcheck.modes.check import check
from tests.faq.reading import ENGLISH, delimited, save


def kinds(*entries):
    return [fault.kind for fault in find_faults([Entry(*entry) for entry in entries])]


@pytest.mark.parametrize(
    "entries",
    [
        [("환불은 며칠 걸리나요?", "7일 걸립니다."), ("환불은 며칠이 걸리나요", "14일 걸립니다.")],
        [("배송비는 얼마인가요?", "3,000원입니다."), ("배송료가 얼마예요?", "배송비는 무료입니다.")],
        [("주문 취소가 가능한가요?", "네, 앱에서 됩니다."), ("주문 취소 가능한가요?", "아니요, 어렵습니다.")],
        [
            ("반려동물 동승이 되나요?", "반려동물 동승은 가능합니다."),
            ("반려동물도 동승 되나요?", "반려동물 동승은 불가능합니다."),
        ],
        [("How long do refunds take?", "Five days."), ("How long does a refund take?", "About 2 weeks.")],
        [
            ("Can I return sale items?", "Sale items can be returned."),
            ("Can I return a sale item?", "Sale items cannot be returned."),
        ],
        [("What is the cancellation fee?", "It is $10."), ("What's the cancelation fee?", "It is $15.")],
        [("Сколько стоит доставка?", "300 рублей."), ("Доставка сколько стоит?", "500 рублей.")],
        [("Сколько стоит доставка?", "300 рублей."), ("сколько стоит доставка", "500 рублей.")],
    ],
)
def test_answers_that_disagree(entries):
    assert kinds(*entries) == ["conflict"]


@pytest.mark.parametrize(
    "entries",
    [
        [
            ("환불은 며칠 걸리나요?", "7일 걸립니다."),
            ("환불은 며칠이 걸리나요", "일주일 걸립니다. 문의는 1588-0000."),
        ],
        [("배송비는 얼마인가요?", "3,000원입니다."), ("제주 배송비는 얼마인가요?", "5,000원입니다.")],
        [
            ("What is the limit of the Gold card?", "$900."),
            ("What is the limit of the Silver card?", "$500."),
        ],
        [("Is there a fee for 2 bags?", "$20."), ("Is there a fee for 3 bags?", "$30.")],
        [
            ("Who can get a loan?", "Anyone over 21 years."),
            ("When can I get a loan?", "After 2 years with us."),
        ],
        [("Where are the shop's rules?", "Pets are welcome; the rest is at https://x.test/rules")],
    ],
)
def test_entries_that_only_look_alike_are_no_fault(entries):
    assert kinds(*entries) == []


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ("", "empty_answer"),
        ("준비 중", "empty_answer"),
        ("https://x.test/a", "only_link"),
        ("자세한 내용은 [여기](https://x.test)를 참고하세요.", "only_link"),
        ("Подробнее по ссылке: www.x.test", "only_link"),
        ("![map](https://x.test/m.png)", "only_image"),
        ("아래 이미지 참고 guide.png", "only_image"),
    ],
)
def test_answers_that_say_nothing(answer, kind):
    assert kinds(("Where is the shop?", answer)) == [kind]


def test_one_unclear_title_in_two_categories_is_no_conflict():
    assert (
        kinds(("신청 방법", "7일 전까지", "", "휴학"), ("신청 방법", "3일 전까지", "", "복학"))
        == ["unclear_title"] * 2
    )


@pytest.mark.parametrize(("strict", "status"), [(False, 0), (True, 1)])
def test_the_mode_prints_and_writes_its_findings(tmp_path, capsys, strict, status):
    faq = save(
        tmp_path / "faq.csv",
        delimited([("q", "a"), ENGLISH[2], ENGLISH[2], ("Is [red]red[/] in stock?", "")]),
    )
    assert check(Context(Settings(faq=faq, out=tmp_path / "out", config={"strict": strict}))) == status
    report = json.loads((tmp_path / "out/faq-check.json").read_text("utf-8"))
    found = [(fault["kind"], [entry["place"] for entry in fault["entries"]]) for fault in report["faults"]]
    assert found == [("empty_answer", ["line 4"]), ("duplicate", ["line 2", "line 3"])]
    assert "Is [red]red[/] in stock?" in capsys.readouterr().out
