"""Bots made of intents: Rasa projects and Dialogflow ES agents."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from ragcheck.core.errors import InputError
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import listed, noted
from ragcheck.faq.adapters.base import FITS_PRODUCT, BuiltInAdapter, objects_in
from ragcheck.faq.adapters.rasa_markdown import markdown_document
from ragcheck.faq.reading import encoding_notes
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.faq.titles import asks
from ragcheck.faq.words import language_code
from ragcheck.files.source import Source

_RASA_SECTION = re.compile(r"^(nlu|responses|templates|rules|stories):", re.MULTILINE)
_OLD_INTENT = re.compile(r"^## ?intent: ?\S+ *\n+[-*+] ", re.MULTILINE)
_ENTITY = re.compile(r"\[([^\[\]]+)\](\([^()]*\)|\{[^{}]*\}|\[\{[^\[\]]*\])")
_PHRASES_FILE = re.compile(r"(.+)_usersays_([\w-]+)\.json")


class _Intent(NamedTuple):
    name: str
    wordings: list[str]
    answer: str
    topic: str = ""


class Rasa(BuiltInAdapter):
    """An intent's answer is the response `utter_{intent}`, or what a rule or a story says next."""

    fit = FITS_PRODUCT

    def recognises(self, source: Source) -> bool:
        return any(objects_in(document, "nlu") for document in _rasa_documents(source))

    def read(self, source: Source) -> Faq:
        examples: dict[str, list[str]] = defaultdict(list)
        responses: dict[str, Any] = {}
        actions: dict[str, list[str]] = {}
        for document in _rasa_documents(source):
            for item in objects_in(document, "nlu"):
                if "intent" in item:
                    examples[str(item["intent"])] += _examples(item.get("examples"))
            for key in ("templates", "responses"):
                if isinstance(document.get(key), dict):
                    responses |= document[key]
            actions = _actions(document, "stories") | actions | _actions(document, "rules")  # a rule wins
        if not examples or not responses:
            raise InputError(
                f"{source.path} has no Rasa {'responses' if examples else 'intents'}. "
                "Name the folder that holds both the NLU data and the responses or the domain."
            )
        intents = []
        for intent, wordings in examples.items():
            names = [f"utter_{intent}"] if f"utter_{intent}" in responses else actions.get(intent, [])
            answer = "\n".join(filter(None, (_response_text(responses, name) for name in names)))
            intents.append(
                _Intent(intent, wordings, answer, intent.partition("/")[0] if "/" in intent else "")
            )
        return _as_faq(intents, source, (".md", ".yml", ".yaml"), "intents.no_examples")


class Dialogflow(BuiltInAdapter):
    """An exported agent, zipped or not; the API's list of intents; or a knowledge base's CSV."""

    fit = FITS_PRODUCT

    def recognises(self, source: Source) -> bool:
        exported = any(_PHRASES_FILE.fullmatch(member.path.name) for member in source.members)
        return exported or any("trainingPhrases" in i for i in objects_in(source.document, "intents"))

    def read(self, source: Source) -> Faq:
        if source.kind in ("csv", "text"):
            return read_tables(source.tables, source.path, self)
        intents = self._exported(source) if source.kind == "folder" else _listed_intents(source.document)
        return _as_faq(intents, source, (".json",), "intents.no_phrases")

    def _exported(self, source: Source) -> Iterator[_Intent]:
        files = {member.path: member for member in source.members if member.path.suffix == ".json"}
        phrases = {path: match for path in files if (match := _PHRASES_FILE.fullmatch(path.name))}
        languages = sorted({match[2] for match in phrases.values()})
        agent = next((file.document for path, file in files.items() if path.name == "agent.json"), None)
        wanted = self.language or (agent.get("language") if isinstance(agent, dict) else None)
        chosen = [code for code in languages if not wanted or code == wanted] or [
            code for code in languages if language_code(code) == language_code(str(wanted))
        ]
        if len(chosen) != 1:
            raise InputError(
                f"{source.path} has phrases in {listed(languages) or 'no language'}. Set adapter.language."
            )
        for path, file in files.items():
            if path in phrases or not isinstance(file.document, dict) or "responses" not in file.document:
                continue
            said = files.get(path.with_name(f"{path.stem}_usersays_{chosen[0]}.json"))
            wordings = _phrases({"phrases": said and said.document}, "phrases", "data")
            yield _Intent(
                str(file.document.get("name") or path.stem), wordings, _speech(file.document, chosen[0])
            )


def _speech(intent: dict[str, Any], language: str) -> str:
    """What an exported intent says on every platform, or else on its first."""
    messages = [m for response in objects_in(intent, "responses") for m in objects_in(response, "messages")]
    spoken = [m for m in messages if m.get("lang", language) == language and m.get("speech")]
    general = [m for m in spoken if not m.get("platform")] or spoken[:1]
    return "\n".join(_first(m["speech"]) for m in general)


def _listed_intents(document: Any) -> Iterator[_Intent]:
    for intent in objects_in(document, "intents"):
        texts = [
            m["text"].get("text") for m in objects_in(intent, "messages") if isinstance(m.get("text"), dict)
        ]
        answer = "\n".join(_first(text) for text in texts if text)
        yield _Intent(
            str(intent.get("displayName", "")), _phrases(intent, "trainingPhrases", "parts"), answer
        )


def _as_faq(intents: Iterable[_Intent], source: Source, suffixes: tuple[str, ...], left_out: str) -> Faq:
    """`suffixes` are those of the bot's files. `left_out` is the message about incomplete intents."""
    entries, lacking = [], []
    for name, said, answer, topic in intents:
        wordings = tuple(text for text in said if text.strip())
        if not (wordings and answer):
            lacking.append(name)
            continue
        # Training phrases include fragments and typos, so the first whole question leads.
        whole = (text for text in wordings if text.rstrip().endswith("?") and len(text.split()) > 2)
        question = next(whole, None) or next(filter(asks, wordings), wordings[0])
        entries.append(Entry(question, answer, name, topic, wordings, place=f"intent {name}"))
    tables = [f.path.name for f in source.members if f.path.suffix.lower() in (".csv", ".tsv", ".xlsx")]
    notes = noted(left_out, lacking, "count.intent") + noted("intents.other_files", tables, "count.file")
    encodings = {f.path.name: f.unusual_encoding for f in source.members if f.path.suffix.lower() in suffixes}
    return Faq(tuple(entries), (*notes, *encoding_notes(encodings)))


def _phrases(parent: dict[str, Any], key: str, parts_key: str) -> list[str]:
    """Dialogflow cuts each phrase into parts, at its entities."""
    phrases = (objects_in(phrase, parts_key) for phrase in objects_in(parent, key))
    return ["".join(str(part.get("text") or "") for part in parts).strip() for parts in phrases]


def _first(variants: Any) -> str:
    return str(variants[0] if isinstance(variants, list) else variants)


def _rasa_documents(source: Source) -> Iterator[dict[str, Any]]:
    files = source.members or [source]
    # A page with code in it is about Rasa, and not its data.
    pages = [file.text for file in files if file.path.suffix.lower() == ".md" and "```" not in file.text]
    if any(map(_OLD_INTENT.search, pages)):
        yield from map(markdown_document, pages)
    for file in files:
        is_yaml = file.path.suffix.lower() in (".yml", ".yaml")
        if is_yaml and _RASA_SECTION.search(file.text) and isinstance(file.document, dict):
            yield file.document


def _examples(examples: Any) -> list[str]:
    if isinstance(examples, list):
        lines = [str(item.get("text", "") if isinstance(item, dict) else item) for item in examples]
    else:
        lines = [line.strip().removeprefix("-") for line in str(examples or "").split("\n")]
    return [_ENTITY.sub(r"\1", line).strip() for line in lines if line.strip()]


def _response_text(responses: dict[str, Any], name: str) -> str:
    return next((str(variant["text"]) for variant in objects_in(responses, name) if variant.get("text")), "")


def _actions(document: dict[str, Any], key: str) -> dict[str, list[str]]:
    """What the rules or the stories do straight after each intent."""
    actions = {}
    for rule in objects_in(document, key):
        steps = objects_in(rule, "steps")
        if steps and "intent" in steps[0] and "condition" not in rule:
            following = takewhile(lambda step: "action" in step, steps[1:])
            actions[str(steps[0]["intent"])] = [str(step["action"]) for step in following]
    return actions
