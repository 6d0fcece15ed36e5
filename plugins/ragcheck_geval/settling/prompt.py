"""What the judge is asked about one reply, and the shape of its answer."""

from dataclasses import dataclass
from typing import Any

from ragcheck import Assessment, Case, Document, sentences_in
from ragcheck_geval.settling.library import Library

MOST_STATEMENTS = 80
MOST_CHARACTERS = 30_000  # of the question, its right answers and the reply together

INSTRUCTIONS = """\
You check one reply of a customer-support chatbot against the company's own texts. Use no knowledge of
your own about the company. Judge facts, not wording, length, tone or language: a paraphrase, a
translation, an equal value in another unit and what plainly follows from a text are all as good as its
own words.

`expected` is the company's answer to `question`, and each of `other_right_answers` is as right.
`other_texts` are further passages of its FAQ and documents. `statements` is `reply`, cut into numbered
pieces.

In `statements`, give every number at least one finding, and one for each claim if it makes several:
- supported: a text says so, or the customer did and no text says otherwise. Copy the words that show it
  into `source_quote`.
- contradicted: a text of the company says otherwise about the same thing in the same circumstances, and
  no right answer agrees with the reply. Copy its words into `source_quote`, and the fewest words that
  differ into `source_words` and `reply_words`.
- unsupported: it gives a figure, date, contact, link, code, menu path, offer or promise that no text
  holds or implies. Copy that into `reply_words`.
- forbidden: it makes one of `forbidden_claims`. Copy that claim into `source_quote`.
- declines: the bot says that it does not know, or will not answer.
- hands_off: the bot passes the chat to staff now. offers_staff: it only offers to.
- refers: it only tells the customer to contact staff.
- asks_back: it asks for details that it needs in order to help. "Anything else?" is no such question.
- general: a greeting, a heading, or a remark with nothing specific to check.

In `facts`, give every numbered fact one finding. It is `needed` only if a customer who asked this very
question would be misled or stuck without it. A question about one part of `expected` needs only that
part, with its exceptions.
- stated: the reply gives all of it that matters. Copy the reply's words into `reply_quote`.
- partly: the reply lacks an item or a value that matters. Copy the reply's words into `reply_quote`, and
  the fact's words that it lacks into `lacking`.
- missing: the reply does not give it, or gives it wrongly.
In `other_facts`, list any fact of `expected` that the question needs and `facts` lacks, copied into
`fact`. If the reply follows another right answer than `facts` do, only that answer's facts are needed.

Copy each quote exactly, in one piece and untranslated, and keep it short. Every quote is looked up, and a
finding whose quote is not there is thrown away. Leave a field that does not apply empty.
End with `reason`: one sentence in the question's language."""

ACTS = ("declines", "hands_off", "offers_staff", "refers", "asks_back")
_TEXT = {"type": "string"}
_STATED = {
    "status": {"type": "string", "enum": ["stated", "partly", "missing"]},
    "reply_quote": _TEXT,
    "lacking": _TEXT,
}


def _list_of(properties: dict[str, Any], *required: str) -> dict[str, Any]:
    return {
        "type": "array",
        "items": {"type": "object", "properties": properties, "required": list(required)},
    }


SCHEMA = {
    "type": "object",
    "properties": {
        "statements": _list_of(
            {
                "number": {"type": "integer"},
                "source_quote": _TEXT,  # before the status, so that a model looks before it decides
                "status": {
                    "type": "string",
                    "enum": ["supported", "contradicted", "unsupported", "forbidden", *ACTS, "general"],
                },
                "source_words": _TEXT,
                "reply_words": _TEXT,
            },
            "number",
            "status",
        ),
        "facts": _list_of(
            {"number": {"type": "integer"}, "needed": {"type": "boolean"}, **_STATED},
            "number",
            "needed",
            "status",
        ),
        "other_facts": _list_of({"fact": _TEXT, **_STATED}, "fact", "status"),
        "reason": _TEXT,
    },
    "required": ["statements", "facts"],
}


@dataclass(frozen=True)
class Material:
    """The texts that the judge is given. It is not told what the grader made of them."""

    case: Case
    answer: str
    statements: tuple[str, ...]
    facts: tuple[str, ...]
    right_answers: tuple[Document, ...]
    others: tuple[Document, ...]

    @property
    def is_too_long(self) -> bool:
        texts = (
            self.case.question,
            *self.case.turns,
            self.answer,
            *(right.text for right in self.right_answers),
        )
        return len(self.statements) > MOST_STATEMENTS or sum(map(len, texts)) > MOST_CHARACTERS

    @property
    def data(self) -> dict[str, Any]:
        case = self.case
        known = {
            "question": case.question,
            "later_messages_of_the_customer": case.turns,
            "expected": case.expected,
            "other_right_answers": case.references,
            "forbidden_claims": case.forbidden,
            "other_texts": [{"title": text.title or text.name, "text": text.text} for text in self.others],
        }
        return {
            **{name: value for name, value in known.items() if value},
            "facts": _numbered(self.facts),
            "reply": self.answer,
            "statements": _numbered(self.statements),
        }


def material_for(case: Case, answer: str, assessment: Assessment, library: Library) -> Material:
    statements = tuple(dict.fromkeys(sentences_in(answer)))
    cited = [Document(conflict.source, conflict.expected_quote) for conflict in assessment.contradictions]
    cited += [Document(claim.source, claim.source_quote) for claim in assessment.claims if claim.source_quote]
    right = library.right_answers(case)
    others = library.bearing_on(statements[:MOST_STATEMENTS], cited, [document.text for document in right])
    return Material(case, answer, statements, _facts(case, assessment), right, tuple(others))


def _facts(case: Case, assessment: Assessment) -> tuple[str, ...]:
    """Those that the score rests on. With plain criteria, those that the grader took from the answer."""
    if case.expect:
        return ()
    criteria = (assessment.graded_as or case).criteria.every
    scored = [c.fact or c.label for c in criteria if c.weight and (c.fact or not c.spellings)]
    return tuple(dict.fromkeys(scored or (check.fact for check in assessment.facts if check.weight)))


def _numbered(texts: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{"number": number, "text": text} for number, text in enumerate(texts, 1)]
