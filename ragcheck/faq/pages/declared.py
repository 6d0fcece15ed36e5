"""The entries that a web page declares for search engines, with schema.org's vocabulary."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from ragcheck.core.errors import InputError, describe
from ragcheck.core.messages import message
from ragcheck.core.model import Entry, Faq
from ragcheck.faq.cleaning import clean_question
from ragcheck.faq.markup import one_line, render
from ragcheck.files.documents import parse_json
from ragcheck.files.names import squeeze

Pair = tuple[str, str]


def declared_entries(page: LexborHTMLParser) -> Faq:
    """Those of its JSON-LD or of its microdata, whichever has more."""
    pairs: list[Pair] = []
    notes = []
    for script in page.css('script[type*="ld+json" i]'):
        try:
            pairs += _json_ld(parse_json(script.text(), "A JSON-LD block"))
        except InputError as error:
            notes.append(message("web_page.broken_data", error=describe(error)))
    pairs = max(pairs, list(_microdata(page)), key=len)
    entries = (Entry(q, a, place=f"question {number}") for number, (q, a) in enumerate(pairs, 1))
    return Faq(tuple(entries), tuple(notes))


def combined(declared: Faq, shown: Faq) -> Faq:
    """Pages often declare only some of their questions."""
    known = {_key(entry) for entry in declared.entries}
    answered = [entry for entry in shown.entries if entry.answer]
    overlap = sum(_key(entry) in known for entry in answered)
    if len(answered) > len(known) and overlap > len(known) / 2:
        on_page = {_key(entry) for entry in shown.entries}
        hidden = [entry for entry in declared.entries if _key(entry) not in on_page]
        both = message("web_page.partly_declared", declared=len(known), hidden=len(hidden))
        return Faq((*shown.entries, *hidden), (*declared.notes, *shown.notes, both))
    topics = {_key(entry): entry.topic for entry in answered}
    entries = tuple(replace(entry, topic=topics.get(_key(entry), "")) for entry in declared.entries)
    notes = [*declared.notes, message("web_page.declared")]
    if others := len(answered) - overlap:
        notes.append(message("web_page.undeclared", count=message("count.title", n=others)))
    return Faq(entries, tuple(notes))


def _key(entry: Entry) -> str:
    return squeeze(clean_question(entry.question))


def _json_ld(value: Any) -> Iterator[Pair]:
    if isinstance(value, dict):
        question = value.get("name") or value.get("text")
        if question and "Question" in str(value.get("@type")):
            yield (
                str(question),
                _answer_text(value.get("acceptedAnswer") or value.get("suggestedAnswer") or ""),
            )
        else:
            yield from _json_ld(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _json_ld(item)


def _answer_text(answers: Any) -> str:
    answer = answers[0] if isinstance(answers, list) else answers
    text = (answer.get("text") or "") if isinstance(answer, dict) else answer
    return "\n".join(map(str, text)) if isinstance(text, list) else str(text)


def _microdata(page: LexborHTMLParser) -> Iterator[Pair]:
    for node in page.css('[itemtype$="/Question"], [typeof="Question"]'):
        name = node.css_first('[itemprop="name"], [property="name"]')
        answer = node.css_first('[itemprop~="acceptedAnswer"], [property~="acceptedAnswer"]')
        if name:
            text = (answer.css_first('[itemprop="text"], [property="text"]') or answer) if answer else None
            reply = (text.attributes.get("content") or render([text])) if text else ""
            yield name.attributes.get("content") or one_line(name), reply
