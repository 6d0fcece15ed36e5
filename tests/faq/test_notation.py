"""Markdown as editors and site builders write it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.faq.documents.notation import unescaped, without_directives
from tests.faq.reading import ENGLISH, pairs, read, save, topics


def read_each(tmp_path, template, top="# FAQ\n\n"):
    entries = (template.replace("QUESTION", q).replace("ANSWER", a) for q, a in ENGLISH)
    return read(save(tmp_path / "faq.md", top + "\n\n".join(entries)))


@pytest.mark.parametrize(
    "template",
    [
        "1. ### QUESTION\n   ANSWER",
        "- ## QUESTION\n  ANSWER",
        "## QUESTION { #anchor }\nANSWER",
        "## QUESTION {: .wide}\nANSWER\n{: .note}",
        '## QUESTION\n\n{% hint style="info" %}\nANSWER\n{% endhint %}',
        "## QUESTION\n\n{{% notice tip %}}\nANSWER\n{{% /notice %}}\n{{< top-button >}}",
        "## QUESTION\n\n<Note>\nANSWER\n</Note>\n\n<ContactForm />",
    ],
)
def test_layout_is_no_part_of_an_entry(tmp_path, template):
    assert pairs(read_each(tmp_path, template)) == ENGLISH


def test_attributes_of_a_heading_are_no_part_of_its_topic(tmp_path):
    faq = read_each(tmp_path, "Q: QUESTION\nA: ANSWER", "## Orders {team: sales}\n\n")
    assert topics(faq) == ["Orders"] * 3


@pytest.mark.parametrize("marker", ["", "Q: "])
def test_bold_words_in_a_bold_question(tmp_path, marker):
    text = f"**{marker}Can I pay by **gift card** too?**\nYes.\n\n**{marker}What is a **hold**?**\nA pause.\n"
    assert pairs(read(save(tmp_path / "faq.md", text))) == [
        ("Can I pay by gift card too?", "Yes."),
        ("What is a hold?", "A pause."),
    ]


def test_escapes_are_undone(tmp_path):
    text = "## \\[앱\\] 환불은 언제 되나요?\n\n\\[내 주문]에서 신청하면\\\n2\\~3일 걸립니다.\n"
    assert pairs(read(save(tmp_path / "faq.md", text))) == [
        ("[앱] 환불은 언제 되나요?", "[내 주문]에서 신청하면\n2~3일 걸립니다.")
    ]


@pytest.mark.parametrize(
    "answer",
    [
        r"Open C:\Shop\_old\ or %APPDATA%\_cache or \\office\_share.",
        r"Search for `\[paid\]`.",
        "```\n{% if paid %}\n<Receipt />\ngrep \\[x\n```",
        '{% embed url="https://shop.example/video" %}',
        "{% hint %}Within a week.{% endhint %}",
    ],
)
def test_code_paths_and_addresses_stay(tmp_path, answer):
    assert read_each(tmp_path, f"## QUESTION\n\n{answer}").entries[0].answer == answer


@pytest.mark.parametrize(
    "answer",
    [
        "````\n```\n## Why?\n```\n````",
        "1. Run:\n    ```\n## Why?\n    ```",
        "Run:\n```sh\n## Why?\n``` and wait.",
    ],
)
def test_code_hides_its_own_lines_and_no_later_question(tmp_path, answer):
    assert pairs(read_each(tmp_path, f"## QUESTION\n\n{answer}")) == [(q, answer) for q, _ in ENGLISH]


@given(st.text("\\`{}%<>/[~A a\n"))
def test_lines_keep_their_numbers(text):
    assert unescaped(without_directives(text)).count("\n") == text.count("\n")
