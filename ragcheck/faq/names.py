"""What a header or a key says about its column."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ragcheck.faq.words import is_language, language_code, ranked_names, words
from ragcheck.files.names import fold_name

EXACT, PARTIAL, WEAK, FAINT = 4, 3, 2, 1  # "answer", "standard answer", "content", "article content"
_TOKEN = re.compile(r"[A-ZА-Я]+(?![a-zа-я])|[A-ZА-Я]?[^\W\d_A-ZА-Я]+|\d+")
_NOTATIONS = {"html", "md", "markdown", "raw", "rich"}


class Meaning(NamedTuple):
    """The role that a name gives its column, such as "answer", and how surely."""

    role: str = ""
    strength: int = 0
    position: int = 0  # among the role's names; of two equally strong ones, the lower wins
    number: int = 0  # as in question2
    language: str = ""  # as in question_ko

    def names(self, role: str, least: int = PARTIAL) -> bool:
        return self.role == role and self.strength >= least


@lru_cache(maxsize=4096)
def meaning(name: str) -> Meaning:
    name = unicodedata.normalize("NFKC", name).strip()
    if fold_name(name) in ranked_names("names"):
        return _named(fold_name(name), "names", EXACT)
    label = re.sub(r"(?s)\s*[(\[\n].*", "", name) or name  # without remarks such as "(required)"
    tokens = [token.lower() for token in _TOKEN.findall(label)]
    if len(label) > 50 or len(tokens) > 5 or re.search(r"[?？!]|\.$|: \S", label):
        return Meaning()
    tags = [token for token in _TOKEN.findall(name)[1:] if is_language(token) and token.lower() != "cn"]
    core = [token for token in tokens if not token.isdecimal() and token not in map(str.lower, tags)]
    found = _from_tokens(core)
    if found.role in ("question", "answer") and _NOTATIONS & set(core[1:]):
        found = found._replace(position=found.position + 100)
    numbers = [int(token) for token in tokens if token.isdecimal()]
    return found._replace(
        number=numbers[-1] if numbers else 0, language=language_code(tags[0]) if tags else ""
    )


def _named(name: str, section: str, strength: int) -> Meaning:
    role, position = ranked_names(section)[name]
    return Meaning(role, strength, position)


def _from_tokens(tokens: list[str]) -> Meaning:
    tokens = [token for token in tokens if token != "faq"] or tokens
    whole = "".join(tokens)
    for section, strength in (("names", EXACT), ("weak_names", WEAK)):
        if whole in ranked_names(section):
            return _named(whole, section, strength)
    parts = [part for token in tokens for part in _korean_parts(token)]
    named = [part for part in parts if part in ranked_names("names") and len(part) > 1]
    strong = {found.role: found for found in (_named(part, "names", PARTIAL) for part in named)}
    about = words("about_words").intersection(parts)
    for role in ("subtopic", "topic", "paraphrases", "keywords"):
        if role in strong and not about - {"유형", "тип", "type"}:
            return strong[role]._replace(role="subtopic" if role == "topic" and "sub" in parts else role)
    if about:
        return Meaning("other", PARTIAL)
    for role in ("answer", "question"):  # "ответ на вопрос" is an answer
        if role in strong:
            return strong[role]._replace(position=0)
    if len(parts) == 2 and parts[0] in ("q", "a") and parts[1] in ranked_names("weak_names"):
        return _named(parts[0], "names", PARTIAL)  # q_text
    weak = [part for part in parts if part in ranked_names("weak_names")]
    return _named(weak[0], "weak_names", FAINT) if weak and len(parts) <= 3 else Meaning()


def _korean_parts(token: str) -> list[str]:
    """Korean writes 고객질문 and 답변일자 as one word."""
    known = ranked_names("names")
    if token in known or not "가" <= token[-1] <= "힣":
        return [token]
    for cut in range(1, len(token)):
        head, tail = token[:cut], token[cut:]
        if len(head) > 1 and tail in words("plain_endings"):
            return _korean_parts(head)
        if (len(tail) > 1 and tail in known) or (head in known and tail in words("about_words")):
            return [head, tail]
    return [token]


def name_a_pair(question: int, answer: int) -> bool:
    """Whether names of these strengths leave no doubt that they stand for a question and its answer."""
    return min(question, answer) >= WEAK and max(question, answer) >= PARTIAL
