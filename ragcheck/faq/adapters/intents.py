"""Bots made of intents: Rasa projects and Dialogflow ES agents."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ragcheck.core.errors import InputError
from ragcheck.core.model import Entry, Faq
from ragcheck.core.wording import listed, note
from ragcheck.faq.adapters.base import BuiltInAdapter
from ragcheck.faq.adapters.rasa_markdown import markdown_document
from ragcheck.faq.tables.sheets import read_tables
from ragcheck.faq.titles import asks
from ragcheck.faq.words import language_code
from ragcheck.files.source import Source

_RASA_SECTION = re.compile(r"^(nlu|responses|templates|rules|stories):", re.MULTILINE)
_OLD_INTENT = re.compile(r"^## ?intent: ?\S+ *\n+[-*+] ", re.MULTILINE)
_ENTITY = re.compile(r"\[([^\[\]]+)\](\([^()]*\)|\{[^{}]*\}|\[\{[^\[\]]*\])")
_PHRASES_FILE = re.compile(r"(.+)_usersays_([\w-]+)\.json")


class Rasa(BuiltInAdapter):
    """An intent's answer is the response `utter_{intent}`, or what a rule or a story says next."""

    def detect(self, source: Source) -> float:
        return 0.8 * any(_items(document, "nlu") for document in _rasa_documents(source))

    def read(self, source: Source) -> Faq:
        examples: dict[str, list[str]] = defaultdict(list)
        responses: dict[str, Any] = {}
        actions: dict[str, list[str]] = {}
        for document in _rasa_documents(source):
            for item in _items(document, "nlu"):
                if "intent" in item:
                    examples[str(item["intent"])] += _examples(item.get("examples"))
            for key in ("templates", "responses"):
                if isinstance(document.get(key), dict):
                    responses |= document[key]
            actions = (
                dict(_actions(_items(document, "stories")))
                | actions
                | dict(_actions(_items(document, "rules")))
            )
        if not examples or not responses:
            raise InputError(
                f"{source.path} has no Rasa {'responses' if examples else 'intents'}. "
                "Name the folder that holds both the NLU data and the responses or the domain."
            )
        entries, unanswered = [], []
        for intent, wordings in examples.items():
            names = [f"utter_{intent}"] if f"utter_{intent}" in responses else actions.get(intent, [])
            texts = [
                next((str(v["text"]) for v in _items(responses, name) if v.get("text")), "") for name in names
            ]
            if wordings and any(texts):
                topic = intent.partition("/")[0] if "/" in intent else ""
                entries.append(_entry(intent, wordings, "\n".join(filter(None, texts)), topic))
            else:
                unanswered.append(intent)
        left_out = note("Left out {} with no examples or no text response", unanswered, "intent")
        return Faq(tuple(entries), (*left_out, *_other_files(source)))


class Dialogflow(BuiltInAdapter):
    """An exported agent, zipped or not; the API's list of intents; or a knowledge base's CSV."""

    def detect(self, source: Source) -> float:
        exported = any(_PHRASES_FILE.fullmatch(member.path.name) for member in source.members)
        return 0.8 * (
            exported or any("trainingPhrases" in item for item in _items(source.document, "intents"))
        )

    def read(self, source: Source) -> Faq:
        if source.kind in ("csv", "text"):
            return read_tables(source.tables, source.path, self)
        intents = self._exported(source) if source.kind == "folder" else _listed_intents(source.document)
        entries, unanswered = [], []
        for name, wordings, answer in intents:
            if any(wordings) and answer:
                entries.append(_entry(name, wordings, answer))
            else:
                unanswered.append(name)
        left_out = note("Left out {} with no phrases or no text response", unanswered, "intent")
        return Faq(tuple(entries), (*left_out, *_other_files(source)))

    def _exported(self, source: Source) -> Iterator[tuple[str, list[str], str]]:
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
            wordings = [_joined(phrase, "data") for phrase in _items({"all": said and said.document}, "all")]
            messages = [
                message
                for response in _items(file.document, "responses")
                for message in _items(response, "messages")
                if message.get("lang", chosen[0]) == chosen[0] and message.get("speech")
            ]
            general = [message for message in messages if not message.get("platform")] or messages[:1]
            yield (
                str(file.document.get("name") or path.stem),
                wordings,
                "\n".join(_first(m["speech"]) for m in general),
            )


def _listed_intents(document: Any) -> Iterator[tuple[str, list[str], str]]:
    for intent in _items(document, "intents"):
        texts = [m["text"].get("text") for m in _items(intent, "messages") if isinstance(m.get("text"), dict)]
        wordings = [_joined(phrase, "parts") for phrase in _items(intent, "trainingPhrases")]
        yield str(intent.get("displayName", "")), wordings, "\n".join(_first(text) for text in texts if text)


def _other_files(source: Source) -> list[str]:
    names = [
        file.path.name for file in source.members if file.path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    ]
    return note("Skipped {} beside the bot's own, to be read apart", names, "file")


def _entry(intent: str, wordings: Sequence[str], answer: str, topic: str = "") -> Entry:
    """Training phrases include fragments and typos, so the first whole question leads."""
    wordings = [text for text in wordings if text.strip()]
    whole = (text for text in wordings if text.rstrip().endswith("?") and len(text.split()) > 2)
    question = next(whole, None) or next(filter(asks, wordings), wordings[0])
    return Entry(question, answer, intent, topic, tuple(wordings), place=f"intent {intent}")


def _items(parent: Any, key: str) -> list[dict[str, Any]]:
    """The objects in the list `parent[key]`; none if there is no such list."""
    items = parent.get(key) if isinstance(parent, dict) else None
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _joined(phrase: dict[str, Any], key: str) -> str:
    return "".join(str(part.get("text") or "") for part in _items(phrase, key)).strip()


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


def _actions(rules: list[dict[str, Any]]) -> Iterator[tuple[str, list[str]]]:
    for rule in rules:
        steps = _items(rule, "steps")
        if steps and "intent" in steps[0] and "condition" not in rule:
            names = []
            for step in steps[1:]:
                if "action" not in step:
                    break
                names.append(str(step["action"]))
            yield str(steps[0]["intent"]), names
