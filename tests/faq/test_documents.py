import contextlib
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck import InputError
from tests.faq.reading import ENGLISH, KOREAN, delimited, pairs, read, said, save, topics

QA = [{"question": q, "answer": a} for q, a in ENGLISH]
SHAPES = {
    "bare list": QA,
    "nested": {"ok": True, "title": "Help", "description": "All about us", "data": {"page": {"items": QA}}},
    "mixed keys": [
        QA[0],
        {"q": ENGLISH[1][0], "a": ENGLISH[1][1]},
        {"Question": ENGLISH[2][0], "Answer": ENGLISH[2][1]},
    ],
    "by id": {f"faq{n}": item for n, item in enumerate(QA)},
    "by question": dict(ENGLISH),
    "single pairs": [{q: a} for q, a in ENGLISH],
    "pairs": {"categories": ["shop"], "conversations": [list(pair) for pair in ENGLISH]},
    "rows": {"values": [["question", "answer"], *map(list, ENGLISH)]},
    "columns": {key: {str(n): item[key] for n, item in enumerate(QA)} for key in ("question", "answer")},
    "numbered keys": {
        "faq": {"title": "FAQ", **{f"{k[0]}{n}": v for n, item in enumerate(QA) for k, v in item.items()}}
    },
    "titles": {
        "menu": [{"title": "Home", "url": "/"}],
        "faq": [{"title": q, "content": a} for q, a in ENGLISH],
    },
    "wrapped": {"data": [{"attributes": item} for item in QA]},
    "rendered": [{"title": {"rendered": q}, "content": {"rendered": f"<p>{a}</p>"}} for q, a in ENGLISH],
    "unknown keys": [{"k1": q, "k2": a, "k3": "2025-01-01"} for q, a in ENGLISH],
    "intents": {"intents": [{"tag": "t", "patterns": [q], "responses": [a]} for q, a in ENGLISH]},
    "chats": [
        {"messages": [{"role": "user", "content": q}, {"role": "assistant", "content": a}]}
        for q, a in ENGLISH
    ],
    "instructions": [{"instruction": q, "input": "", "output": a} for q, a in ENGLISH],
    "text and html": [
        {"answer_html": "<p>Other</p>", "question_html": "<b>Other?</b>", **item} for item in QA
    ],
    "schema.org": {
        "@type": "FAQPage",
        "name": "Help",
        "mainEntity": [{"name": q, "acceptedAnswer": {"@type": "Answer", "text": a}} for q, a in ENGLISH],
    },
    "qna maker": {"qnaDocuments": [{"answer": a, "questions": [q], "metadata": []} for q, a in ENGLISH]},
    "dialogflow": {
        "intents": [
            {
                "displayName": q,
                "trainingPhrases": [{"parts": [{"text": q}]}],
                "messages": [{"text": {"text": [a]}}],
            }
            for q, a in ENGLISH
        ]
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json_shapes(tmp_path, shape):
    assert pairs(read(save(tmp_path / "faq.json", SHAPES[shape]))) == ENGLISH


@pytest.mark.parametrize(
    "document",
    [
        {"faq_by_topic": {"Pay": QA[:2], "Post": QA[2:]}},
        {"faq_by_topic": {"Pay": {"description": "Money", "items": QA[:2]}, "Post": {"items": QA[2:]}}},
        {"Pay": dict(ENGLISH[:2]), "Post": dict(ENGLISH[2:])},
        {
            "title": "Shop",
            "sections": [
                {"title": "Pay", "text": "Money", "faqs": QA[:2]},
                {"title": "Post", "faqs": QA[2:]},
            ],
        },
        [{"category": "Pay", "questions": QA[:2]}, {"category": "Post", "questions": QA[2:]}],
        [
            {**item, "category": {"id": 1, "name": name}}
            for item, name in zip(QA, ["Pay", "Pay", "Post"], strict=True)
        ],
    ],
)
def test_topics_come_from_the_nesting(tmp_path, document):
    faq = read(save(tmp_path / "faq.json", document))
    assert (pairs(faq), topics(faq)) == (ENGLISH, ["Pay", "Pay", "Post"])


def test_faq_pairs_with_extra_and_missing_fields(tmp_path):
    entries = [
        {
            "faq_id": "f1",
            **QA[0],
            "keywords": ["card", "1,000"],
            "frequency": "high",
            "cluster_label": "Pay",
            "x": {},
        },
        {**QA[1], "frequency": 12, "keywords": None, "cluster_id": 3},
        {"question": "Why?"},
        {"answer": "Lost."},
    ]
    faq = read(
        save(tmp_path / "faq.json", {"metadata": {"title": "T", "description": "D"}, "faq_pairs": entries})
    )
    first, second, third = faq.entries
    assert (first.id, first.topic, first.keywords, first.frequency) == (
        "f1",
        "Pay",
        ("card", "1,000"),
        "high",
    )
    assert (second.frequency, second.topic, third.answer) == (12, "", "")
    assert "no question: faq_pairs[3]" in said(faq)


def test_the_keys_of_faq_by_topic_are_the_topics_whatever_else_names_one(tmp_path):
    by_topic = {
        "TS_APP": {"name": "App", "faqs": [{**QA[0], "category": "x"}]},
        "data": QA[1:2],
        "en": QA[2:],
    }
    assert topics(read(save(tmp_path / "faq.json", {"faq_by_topic": by_topic}))) == list(by_topic)


def test_titles_as_keys(tmp_path):
    titled = {"환불 방법": "앱에서 신청합니다.", "배송": "사흘 걸립니다."}
    for document in (titled, {title: {"answer": text} for title, text in titled.items()}):
        assert pairs(read(save(tmp_path / "faq.json", document))) == list(titled.items())


def test_faq_pairs_are_validated(tmp_path):
    with pytest.raises(InputError, match=r"faq_pairs\[1\]"):
        read(save(tmp_path / "faq.json", {"faq_pairs": [QA[0], 5]}))


@pytest.mark.parametrize(
    "content", ["", "[]", "{}", '{"faq_pairs": []}', "question,answer\n", "Just a sentence."]
)
def test_an_empty_faq_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"faq\.txt"):
        read(save(tmp_path / "faq.txt", content))


def test_an_answer_in_parts_keeps_them_all(tmp_path):
    answer = {"summary": "Use the app.", "steps": ["Open it.", "Tap Pay."], "fee": "2%"}
    [entry] = read(save(tmp_path / "faq.json", [{"question": "How?", "answer": answer}])).entries
    assert entry.answer == "Use the app.\nOpen it.\nTap Pay.\nfee: 2%"


@pytest.mark.parametrize(
    "document",
    [
        {"en": QA[:1], "ko": [{"q": KOREAN[0][0], "a": KOREAN[0][1]}]},
        [
            {
                "question": {"en": ENGLISH[0][0], "ko": KOREAN[0][0]},
                "answer": {"en": ENGLISH[0][1], "ko": KOREAN[0][1]},
            }
        ],
    ],
)
def test_one_language_can_be_chosen(tmp_path, document):
    faq = read(save(tmp_path / "faq.json", document), language="ko")
    assert (pairs(faq), topics(faq)) == (KOREAN[:1], [""])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_json_lines_in_any_encoding(tmp_path, encoding):
    text = "\r\n\r\n".join(json.dumps({"질문": q, "답변": a}, ensure_ascii=False) for q, a in KOREAN)
    faq = read(save(tmp_path / "faq.jsonl", text, encoding))
    assert (pairs(faq), faq.entries[1].place) == (KOREAN, "line 3")


def test_json_as_a_language_model_writes_it(tmp_path):
    text = '```json\n[\n // first\n {"q": "Where?", "a": "At https://x.test/a,]",},\n]\n```'
    assert pairs(read(save(tmp_path / "faq.json", text))) == [("Where?", "At https://x.test/a,]")]


def test_broken_json_names_line_and_column(tmp_path):
    with pytest.raises(InputError, match="line 2, column 9"):
        read(save(tmp_path / "x.json", '{"a": 1,\n "b": 2 "c": 3}'))


def test_a_repeated_key_loses_nothing(tmp_path):
    lists = f'{{"faq_by_topic": {{"T": {json.dumps(QA[:1])}, "T": {json.dumps(QA[1:])}}}}}'
    assert pairs(read(save(tmp_path / "faq.json", lists))) == ENGLISH
    with pytest.raises(InputError, match="'q' stands twice"):
        read(save(tmp_path / "faq.yaml", "q: One?\na: x\nq: Two?\na: y"))


def test_yaml_scalars_stay_text(tmp_path):
    text = "\ufefffaq:\n- q: Is it free?\n  a: No\n- q: When?\n  a: &t 10:30\n- q: And on Sunday?\n  a: *t\n"
    assert [e.answer for e in read(save(tmp_path / "faq.yml", text)).entries] == ["No", "10:30", "10:30"]


def test_zendesk(tmp_path):
    articles = [
        {
            "id": 1,
            "name": "Fees",
            "title": "Fees",
            "body": "<p>Two:</p><ul><li>Card</li></ul>",
            "draft": False,
            "section_id": 7,
        },
        {"id": 2, "title": "Soon", "body": "<p>Later.</p>", "draft": True, "section_id": 7},
    ]
    document = {
        "articles": articles,
        "sections": [{"id": 7, "name": "Pay", "description": "x"}],
        "next_page": "2",
    }
    faq = read(save(tmp_path / "export.json", document))
    assert (pairs(faq), topics(faq)) == ([("Fees", "Two:\n- Card")], ["Pay"])
    assert all(text in said(faq) for text in ("as zendesk", "1 entry marked as a draft", "further page"))


def test_intercom(tmp_path):
    data = [
        {
            "id": "1",
            "title": "Fees",
            "description": "Teaser",
            "body": "<p>None.</p><p>Really.</p>",
            "state": "published",
        },
        {"id": "2", "title": "Blank", "description": "Teaser", "body": None, "state": "published"},
        {"id": "3", "title": "Soon", "body": "<p>Later.</p>", "state": "draft"},
    ]
    faq = read(save(tmp_path / "export.json", {"type": "list", "data": data}))
    assert pairs(faq) == [("Fees", "None.\nReally."), ("Blank", "")]


def test_rasa_project(tmp_path):
    nlu = "nlu:\n- intent: faq/pay\n  examples: |\n    - pay\n    - Can I pay by [card](method)?\n"
    save(
        tmp_path / "data/nlu.yml",
        nlu + "- intent: hours\n  examples: |\n    - When?\n- intent: bye\n  examples: |\n    - bye\n",
    )
    save(tmp_path / "data/rules.yml", "rules:\n- steps:\n  - intent: hours\n  - action: utter_open\n")
    save(
        tmp_path / "domain.yml",
        "responses:\n  utter_faq/pay:\n  - text: Yes.\n  utter_open:\n  - text: At 9.\n",
    )
    faq = read(tmp_path)
    assert pairs(faq) == [("Can I pay by card?", "Yes."), ("When?", "At 9.")]
    assert faq.entries[0].paraphrases == ("pay",)
    assert "no text response: bye" in said(faq)
    with pytest.raises(InputError, match="Name the folder"):
        read(tmp_path / "data/nlu.yml")


def test_zipped_dialogflow_agent(tmp_path):
    messages = [{"lang": "en", "speech": ["By card.", "Card."]}, {"lang": "ko", "speech": "카드"}]
    files = {
        "agent.json": {"language": "en"},
        "intents/pay.json": {"name": "pay", "responses": [{"messages": messages}]},
        "intents/pay_usersays_en.json": [{"data": [{"text": "How do I "}, {"text": "pay?"}]}],
        "intents/pay_usersays_ko.json": [{"data": [{"text": "결제?"}]}],
    }
    with zipfile.ZipFile(tmp_path / "agent.zip", "w") as archive:
        for name, document in files.items():
            archive.writestr(name, json.dumps(document))
    assert pairs(read(tmp_path / "agent.zip")) == [("How do I pay?", "By card.")]
    assert pairs(read(tmp_path / "agent.zip", language="ko")) == [("결제?", "카드")]


def test_a_folder_of_several_formats(tmp_path):
    save(tmp_path / "Pay.csv", delimited([("q", "a"), *ENGLISH[:2]]))
    save(tmp_path / "Post/parcel.md", "# {}\n\n{}\n".format(*ENGLISH[2]))
    save(
        tmp_path / "Post/returns.md", "# Returns\n\nSend it back.\n\n## Costs\n\nNone.\n\n## Time\n\nA week."
    )
    save(tmp_path / "README.md", "# About\n\nOur help files.")
    save(
        tmp_path / "package.json",
        {"name": "site", "description": "The site of our little shop", "version": "1.0"},
    )
    save(tmp_path / "logo.png", b"\x89PNG\0\0")
    faq = read(tmp_path)
    assert pairs(faq)[:3] == ENGLISH
    assert topics(faq) == ["Pay", "Pay", "Post", "Post"]
    assert "README.md, logo.png, package.json" in said(faq)
    save(tmp_path / "broken.json", '[{"q": "Why?" "a": "So."}]')
    with pytest.raises(InputError, match=r"broken\.json, line 1"):
        read(tmp_path)


NAMES = (
    "q a question answer questions title body id category data en faq_pairs faq_by_topic articles state "
    "intents role content columns attributes q1 a1 How? qnaList draft"
)
KEYS = st.sampled_from(NAMES.split())
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "Why?", "So.", "user"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=15,
)


@given(DOCUMENTS)
def test_any_document_is_read_or_refused_as_bad_input(tmp_path_factory, document):
    with contextlib.suppress(InputError):
        faq = read(save(tmp_path_factory.getbasetemp() / "any.json", json.dumps(document)))
        assert all(entry.question for entry in faq.entries)
