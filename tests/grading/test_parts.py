import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.text.parts import as_written, is_cut_off, parts_of

ANSWER = "환불은 7일 이내에 가능합니다."


@pytest.mark.parametrize(
    "block",
    [
        "<think>14일인가?</think>\n",
        "<Thinking>\n14일인가?\n</Thinking>\n\n",
        "<reasoning>14일인가?</reasoning>",
        "14일인가?</think>\n",
        "&lt;think&gt;14일인가?&lt;/think&gt;",
        "[THINK]14일인가?[/THINK]",
        "◁think▷14일인가?◁/think▷",
        "```thinking\n14일인가?\n```\n",
        '<details type="reasoning" done="true">\n<summary>2 s</summary>\n14일인가?\n</details>\n',
        '<details style="color:gray" open> <summary> Thinking... </summary>14일인가?</details>',
        "<details><summary>생각 과정</summary>14일인가?</details>",
        "<analysis>14일인가?</analysis>\n",
        "Thought: 14일인가?\nFinal Answer: ",
        "**Reasoning:** 14일인가?\n\n**Answer:** ",
        "<|channel|>analysis<|message|>14일인가?<|start|>assistant<|channel|>final<|message|>",
    ],
)
def test_a_thinking_block_is_reasoning(block):
    parts = parts_of(block + ANSWER)
    assert (parts.answer, parts.reasoning, is_cut_off(block + ANSWER)) == (ANSWER, "14일인가?", False)


def test_thinking_may_be_nested_and_come_twice():
    parts = parts_of("<think>a <reflection>b</reflection> c</think>Yes.\n<think>d</think>In 7 days.")
    assert parts.answer == "Yes.\nIn 7 days."
    assert parts.reasoning == "a <reflection>b</reflection> c\n\nd"


def test_thinking_may_be_quoted():
    parts = parts_of(f"*Thinking...*\n\n> 14일인가?\n> 아니다.\n\n{ANSWER}")
    assert (parts.answer, parts.reasoning) == (ANSWER, "> 14일인가?\n> 아니다.")


def test_links_after_a_refusal_are_what_the_search_found():
    refusal, links = (
        "제공된 자료에서 확인할 수 없습니다.",
        ("[환불은 7일](https://a.example/1)", "[배송](https://a.example/2)"),
    )
    parts = parts_of(f"{refusal}\n\n- {links[0]}\n- {links[1]}")
    assert (parts.answer, parts.sources) == (refusal, links)
    assert parts_of(f"{refusal}\n- {links[0]}").answer == refusal


def test_a_block_that_never_closes_is_cut_off():
    reply = "<think>It is 30 days. I should now word"
    assert is_cut_off(reply)
    assert parts_of(reply).answer == ""


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("You can use several devices [3].", "You can use several devices."),
        ("It takes 5 days [1][2] and is free [1, 3].", "It takes 5 days and is free."),
        ("7일 이내[^3]에 돼요[^3].", "7일 이내에 돼요."),
        ("7일 이내[2]에 돼요. [1] 배송비는 무료예요.", "7일 이내에 돼요. 배송비는 무료예요."),
        ("It opens at noon【12:10†hours.md】.", "It opens at noon."),
        ("It is free [doc1][doc2].", "It is free."),
        ("It is free [ID:0] ##1$$ [citation:2] [cite: 3, 4].", "It is free."),
        ("It is free [[1]](https://a.example/1) [2](https://a.example/2).", "It is free."),
        ("It is free. ([a.example](https://a.example/30-days))", "It is free."),
        ("It is free [fees-2031.pdf].", "It is free."),
        ("Это бесплатно¹ (Источник: тарифы).", "Это бесплатно."),
        ("무료예요 (출처: 요금 안내(30일)).", "무료예요."),
        ("무료예요 (FAQ #12).<sup>2</sup>", "무료예요."),
        ("무료예요 (FAQ 12번 참고) (문서 2 참조).", "무료예요."),
        ("It is free (see Fees.pdf, page 4) (Document 2) [Fee policy, p. 12].", "It is free."),
        ('It is free^1^ <citation id="3"/> citeturn0search3.', "It is free."),
        ("Это бесплатно (см. документ 3).", "Это бесплатно."),
        (r"It is free \[1\].", "It is free."),
        (r"배송은 2\~3일, \[주문내역\]에서 봐요\.", "배송은 2~3일, [주문내역]에서 봐요."),
        (r"The fee is \(20\%\) or $5\%$.", "The fee is 20% or 5%."),
        (r"$$3{,}000\text{원}$$이에요", "3,000원이에요"),
        (r"From \$5 to \$10", "From $5 to $10"),
        ("It costs ~~$35~~ $27, not <del>$30</del>.", "It costs $27, not ."),
        ("Call 1588-\u200b0100\ufeff.", "Call 1588-0100."),
        ("<think>a</think><answer>Yes.</answer>", "Yes."),
    ],
)
def test_marks_and_notation_are_not_said(reply, answer):
    assert parts_of(reply).answer == answer


@pytest.mark.parametrize(
    ("tail", "sources"),
    [
        ("\n\n📎 출처: FAQ #227", ["FAQ #227"]),
        (" 출처: 환불 안내", ["환불 안내"]),
        ("\n참고: FAQ #3, #4", ["FAQ #3, #4"]),
        ("\n\n※ 출처 - 30일 환불 안내", ["30일 환불 안내"]),
        ("\n\n[출처] 환불 규정 3조", ["환불 규정 3조"]),
        ("\n\n_근거: FAQ 12번_", ["근거: FAQ 12번"]),
        ("\n\n📄 환불정책.pdf (3페이지)", ["환불정책.pdf (3페이지)"]),
        ("\n\n| 출처 | 유사도 |\n|---|---|\n| 환불.pdf | 0.87 |", ["| 환불.pdf | 0.87 |"]),
        ("\n\n신뢰도: 92%", []),
        ("\n\n| Confidence: 0.92 | Latency: 1.2s |", []),
        ("\n\n⏱ Latency: 1.2s | Tokens: 345", []),
        ("\n\n[1] FAQ #176", ["[1] FAQ #176"]),
        (" [1]\n\n[1] 30일 환불 안내", ["[1] 30일 환불 안내"]),
        ("\r\n\r\nSources:\r\n[1] a.pdf\r\n[2] b.pdf", ["[1] a.pdf", "[2] b.pdf"]),
        (
            "\n\n---\n### Источники\n\n1. Возврат\n   за 30 дней\n2. Обмен",
            ["Возврат\n   за 30 дней", "Обмен"],
        ),
        ("\n\n**참고 출처**\n- 환불 (https://a.example/1)", ["환불 (https://a.example/1)"]),
        (
            "\n\n**필요 서류**\n- 양식: https://a.example/1\n\n**신청 페이지**\n- [신청](https://a.example/2)",
            ["양식: https://a.example/1", "[신청](https://a.example/2)"],
        ),
        ("\n<details><summary>Sources (1)</summary>\n- Refunds\n</details>", ["Refunds"]),
        ("\n\n관련 질문\n- 교환은 30일 이내인가요?\n- 처음으로", []),
        ("\n\nRelated: [Exchanges] [Gift cards]", []),
        ("\n\nWant to keep going?\n→ How do I pay?\n→ Where is my order?", []),
        ("\n\nВам может пригодиться:\n• Как отменить заказ?", []),
        ("\n\n[교환 방법] [상담원 연결]", []),
    ],
)
def test_sources_and_suggestions_are_no_part_of_the_answer(tail, sources):
    parts = parts_of(ANSWER + tail)
    assert (parts.answer, list(parts.sources)) == (ANSWER, sources)


def test_a_plain_figure_about_latency_may_be_the_answer():
    assert parts_of("This is the Gamer plan.\n\nLatency: 20 ms").answer.endswith("20 ms")


def test_the_answer_may_go_on_after_a_source():
    answer = parts_of("It is free.\nSource: Fees\n\nIt takes 5 days.").answer
    assert " ".join(answer.split()) == "It is free. It takes 5 days."


@pytest.mark.parametrize(
    "reply",
    [
        "  주문 상태가 **[주문완료]**이면 [마이페이지 > 주문내역]에서 [1:1 문의]를 눌러요. ",
        "ARS에서 [1]번을 누른 뒤 [2]를 누르세요.",
        "Press [1] for sales. The limit is [3]. You can use [3] devices. Error [404].",
        "순서예요.\n[1] 앱 실행\n[2] 설정 열기",
        "Read `choices[1]` and `a\\_b`:\n```\nx = rows[1]\n```",
        "The room has 20 m² or 215 ft², and 10³ is 1,000.",
        "The model prints a <think> tag, and `</think>` after it.",
        "감사합니다~~ 좋은 하루 되세요~~ 배송은 2~~3일, 제주는 5~~7일",
        "It costs $5 or $10. Open C:\\Users\\me. 👨\u200d👩\u200d👧",
        f"{ANSWER}\n\n참고: 제주는 10일입니다.\nNote: weekends do not count.",
        f"{ANSWER}\n\n**참고 사항**\n- 제주는 10일입니다.",
        f"{ANSWER}\n\n참고 자료: 신분증 사본을 준비해 주세요.",
        "We will write back.\n\nResponse time: 24 hours",
        "Fill in the form (refund.pdf).\n\nrefund.pdf",
        "Get the app.\n\n- [iOS](https://a.example/i)\n- [Android](https://a.example/a)",
        "Your booking is confirmed.\nReference: AB1234",
        "Fill in the form.\nSource: Facebook\nMedium: paid",
        "Traffic is split like this:\nSources\n- Direct\n- Search",
        "Настройте эфир.\n\nИСТОЧНИКИ\nВсе источники добавляются кнопкой.",
        "계약 정보는 찾을 수 없습니다. 해지는 아래 링크에서 신청해 주세요.\n- https://a.example/cancel",
        "I couldn't find your order. Please track it on our site.\n- https://a.example/track",
        "These are the plan's figures.\n\n| Speed | 1 Gbit |\n| Latency | 20 ms |",
        "Apply on the site.\n\nhttps://a.example/apply",
        "아래 링크에서 받으세요.\n\n**다운로드**\n- 윈도우: https://a.example/w\n- 맥: https://a.example/m",
        "안녕하세요!\n\n**다운로드**\n- 윈도우: https://a.example/w",
        "We can help.\n\n**Contact**\n- Phone: 555-0100\n- Mail: help@a.example",
        "Reset it.\n\n**Steps**\n1. Go to https://a.example/r\n2. Open https://a.example/s",
        "I can check that.\n\nA few more questions:\n- Which model do you have?\n- When did you buy it?",
        "확인이 필요해요. 어떤 상품인지 알려 주시겠어요?\n\n[항공권] [호텔]",
        "취소는 가능해요.\n\n가능한 상태:\n[주문완료] [배송준비중]",
    ],
)
def test_what_the_customer_is_told_stays(reply):
    parts = parts_of(reply)
    assert (parts.answer, parts.reasoning, parts.sources, is_cut_off(reply)) == (reply, "", (), False)


def test_a_quote_is_found_again_with_its_marks():
    reply = "<think>7일 이내에?</think>7일 이내[^3]에 2\\~3번 돼요 [1]."
    assert as_written("7일 이내에", reply) == "7일 이내[^3]에"
    assert as_written("2~3번", reply) == "2\\~3번"
    assert as_written("14일", reply) == as_written("", reply) == ""


PIECES = [
    *(
        "<think>",
        "</think>",
        "<details>",
        "</details>",
        "[1]",
        "[^2]",
        "[a] [b]",
        "【",
        "†",
        "】",
        "(출처: ",
        ")",
    ),
    *(
        "Sources:",
        "관련 질문",
        "\n",
        "\n\n",
        "- ",
        " ",
        "https://a.example/",
        "~~",
        "\\",
        "\\(",
        "\\)",
        "$",
        "`",
        "```",
    ),
    *("환불", "It is 5.", "?", ":", "**", "\u200b", "²", "İ", "\r\n", "---"),
]
replies = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@given(replies | st.text(max_size=40))
def test_the_parts_hold_nothing_but_the_reply(reply):
    parts = parts_of(reply)
    characters = iter(reply)
    assert all(character in characters for character in parts.answer)
    assert all(source in reply for source in parts.sources)


@given(replies, st.integers(0, 30), st.integers(1, 30))
def test_any_quote_of_the_answer_maps_back(reply, start, length):
    quote = parts_of(reply).answer[start : start + length]
    written = as_written(quote, reply)
    assert written in reply
    assert (written[:1], written[-1:]) == (quote[:1], quote[-1:])
    assert len(written) >= len(quote)
