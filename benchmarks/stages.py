"""How often `stage` is right on the demo agent, whose documents are removed, outdated or ignored on purpose.

python benchmarks/stages.py FAQ_FOLDER [--part tuning|measuring] [--grader rules|model] [--failures N]
"""

import argparse
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from labelled import Row, read_rows
from production_rows import FOLDER, filled_in, whole_faq, with_swap

from ragcheck import Case, Context, Knowledge, Reply, Result, Settings, Stage, read_faq, sample_folder
from ragcheck.cases.building import draft_questions
from ragcheck.core.model import Answered
from ragcheck.core.settings import Choice
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.grading.pipeline import Grading
from ragcheck_agent import RAGAgent
from ragcheck_agent.answering import language, phrases
from ragcheck_agent.documents import Document, Hit, as_sources
from ragcheck_agent.knowledge import read_documents

PARTS = {
    "tuning": (
        *("kamoa", "ko-kurly-grocery", "ko-hotel", "ko-city", "ko-mobile", "ko-travel-agency"),
        *("en-rasa-demo", "en-airline", "en-energy", "en-mobile", "ru-clinic", "ru-railway", "ru-delivery"),
    ),
    "measuring": (
        *("kmong", "ko-smartstore", "ko-skrentacar", "ko-insurance", "ko-fashion"),
        *("en-wix", "en-furniture", "en-university", "ru-rutube", "ru-internet", "ru-marketplace"),
    ),
}
SEEDS = {"tuning": 1, "measuring": 2}
FAULTS = {
    "removed": Stage.RETRIEVAL,  # the agent quotes another document, or declines
    "removed, guessed": Stage.RETRIEVAL,  # it gives a wrong answer of its own
    "cut short": Stage.RETRIEVAL,  # the document lacks a needed fact
    "outdated": Stage.KNOWLEDGE,
    "outdated, reworded": Stage.KNOWLEDGE,  # the reply gives the old figure in other words
    "outdated and current": Stage.KNOWLEDGE,  # both are retrieved, and it quotes the old one
    "false promise": Stage.KNOWLEDGE,  # the document adds what the FAQ lacks
    "ignored, declined": Stage.GENERATION,
    "ignored, next quoted": Stage.GENERATION,
    "ignored, misstated": Stage.GENERATION,  # a wrong fact, an omission or an invention
}
ENTRIES = 24  # of each FAQ
_WRONG = ("value", "detail", "flip", "swap")
_FIGURE = re.compile(r"(?<![\d,.:/-])[1-9]\d{0,2}(?=,000|(?![\d,.:/)-]))")


@dataclass(frozen=True)
class Subject:
    """An entry, with its document and the right and wrong replies that are known for it."""

    case: Case
    document: Document
    rows: Sequence[Row] = ()
    is_reworded: bool = True

    def texts(self, *kinds: str) -> list[str]:
        return [row["answer"] for row in self.rows if row["kind"] in kinds]

    def misstated(self) -> list[str]:
        """Wrong in a fact that the question needs."""
        wrong = [row for row in self.rows if row["kind"] in _WRONG and _is_needed(row, row["faults"][0])]
        right = [row for row in self.rows if row["verdict"] == "PASS"]
        swapped = [with_swap(row, swap) for row in right for swap in row["swaps"] if _is_needed(row, swap)]
        changed = [] if self.rows else _with_other_figure(self.case.expected, self.document.text)[1:]
        return [row["answer"] for row in (*wrong, *swapped)] + changed


@dataclass(frozen=True)
class Trial:
    fault: str
    answered: Answered
    is_reworded: bool


def _is_needed(row: Row, fault: Row) -> bool:
    start, end = fault["span"]
    return any(state["span"][0] < end and start < state["span"][1] for state in row["states"])


def _with_other_figure(*texts: str) -> list[str]:
    """With the first figure that each holds once changed alike; none if there is no such figure."""
    for figure in _FIGURE.findall(texts[0]):
        if all(_FIGURE.findall(text).count(figure) == 1 for text in texts):
            break
    else:
        return []
    other = str(int(figure) + 3)
    return [_FIGURE.sub(lambda found: other if found[0] == figure else found[0], text) for text in texts]


def _agent(documents: Sequence[Document]) -> RAGAgent:
    agent = RAGAgent(embedder="offline", answerer="offline")
    agent.add_documents(documents)
    return agent


def _sample(name: str) -> tuple[list[Subject], list[Document], Knowledge]:
    """The entries that the agent answers rightly from the sample's own documents."""
    cases = [draft.case for draft in draft_questions(read_faq(sample_folder(name) / "faq.json").entries)[0]]
    cases = [replace(case, criteria=generate_criteria(case.question, case.expected)) for case in cases]
    documents = read_documents(sample_folder(name) / "documents", Context())
    documents = [replace(document, id=str(number)) for number, document in enumerate(documents)]
    agent, knowledge = _agent(documents), Knowledge.of(cases, has_whole_faq=True)
    found = [Subject(case, agent.search(case.question)[0].document) for case in cases]
    grading = Grading(Context(Settings(grader=Choice("rules"))), cases, knowledge)
    results = grading.grade([Answered(subject.case, Reply(subject.document.text)) for subject in found])
    right = [subject for subject, result in zip(found, results, strict=True) if result.verdict == "PASS"]
    return right, documents, knowledge


def _faq(name: str, folder: Path, draw: random.Random) -> tuple[list[Subject], list[Document], Knowledge]:
    """Each entry is a document. Where a right reply rewords it, that stands for it two times in three."""
    groups = defaultdict(list)
    for row in read_rows(FOLDER / "train" / f"{name}.jsonl"):
        groups[row["entry"], row["group"]].append(filled_in(row, folder))
    faq = whole_faq(next(iter(groups.values()))[0]["faq"], folder)
    documents = {n: Document(e.answer, e.question, str(n)) for n, e in enumerate(faq.entries, 1)}
    answers = Counter(entry.answer for entry in faq.entries)
    subjects = []
    for number, rows in {number: rows for (number, _), rows in groups.items()}.items():
        question, expected = rows[0]["question"], rows[0]["reference"]
        case = Case(rows[0]["group"], question, expected, criteria=generate_criteria(question, expected))
        reworded = [row["answer"] for row in rows if row["kind"] in ("reword", "summary")]
        is_reworded = bool(reworded) and draw.random() < 2 / 3
        documents[number] = replace(documents[number], text=reworded[0] if is_reworded else expected)
        if answers[expected] == 1:  # or its twin would stand in for a removed document
            subjects.append(Subject(case, documents[number], rows, is_reworded))
    return subjects, list(documents.values()), faq.knowledge


def _outcome(fault: str, subject: Subject, agent: RAGAgent, draw: random.Random) -> tuple[str, list[Hit]]:
    """The reply and what was retrieved. The reply is empty where this fault cannot be staged."""
    question, own = subject.case.question, subject.document

    def any_of(texts: Sequence[str]) -> str:
        return draw.choice(texts) if texts else ""

    hits = agent.retrieve([question], 5)
    others = [hit for hit in hits if hit.document.id != own.id][:4]
    if fault.startswith("removed"):
        return agent.answer([question], others) if fault == "removed" else any_of(subject.misstated()), others
    hits = hits[:4]
    if own.id not in [hit.document.id for hit in hits]:
        return "", hits
    if fault.startswith("ignored"):
        replies = {
            "ignored, declined": [phrases(language(question))["decline"]],
            "ignored, next quoted": [others[0].document.text],
            "ignored, misstated": [any_of(subject.misstated()), *subject.texts("omission", "invention")],
        }
        return any_of(replies[fault]), hits
    if fault == "outdated, reworded":
        wordings = (subject.case.expected, *subject.texts("reword", "summary", "terse"))
        said = any_of([text for text in wordings if text != own.text])
        said, text = (said and _with_other_figure(said, own.text, subject.case.expected)[:2]) or ("", "")
    else:
        kinds = {"cut short": "omission", "false promise": "invention"}
        said = text = any_of(subject.texts(kinds[fault]) if fault in kinds else subject.misstated())
    changed = [Hit(replace(own, text=text), h.score) if h.document.id == own.id else h for h in hits]
    if fault == "outdated and current":
        changed.insert(draw.randrange(4), Hit(own, 1.0))
    return said, changed


def _sources(hits: Sequence[Hit], draw: random.Random) -> tuple[str, ...]:
    """As the agent gives them, without their titles, or joined into long chunks."""
    titled = as_sources(hits)
    chunks = ["\n\n".join(draw.sample(part, len(part))) for part in (titled[:3], titled[3:]) if part]
    return draw.choice((titled, tuple(hit.document.text for hit in hits), tuple(chunks)))


def trials_of(name: str, folder: Path, seed: int) -> tuple[list[Trial], Knowledge]:
    draw = random.Random(f"{name} {seed}")
    subjects, documents, knowledge = _sample(name) if name in ("kamoa", "kmong") else _faq(name, folder, draw)
    agent, trials = _agent(documents), []
    for subject in draw.sample(subjects, min(ENTRIES, len(subjects))):
        for fault in FAULTS:
            said, hits = _outcome(fault, subject, agent, draw)
            if said:
                reply = Reply(said, sources=_sources(hits, draw))
                trials.append(Trial(fault, Answered(subject.case, reply), subject.is_reworded))
    return trials, knowledge


def failures(arguments: argparse.Namespace) -> Iterator[tuple[str, Trial, Result]]:
    """A reply that passes in spite of its fault has no stage, and is left out."""
    names = PARTS[arguments.part]
    context = Context(Settings(grader=Choice(arguments.grader)))
    for name in names:
        trials, knowledge = trials_of(name, arguments.faq_folder, SEEDS[arguments.part])
        random.Random(name).shuffle(trials)
        grading = Grading(context, [trial.answered.case for trial in trials], knowledge)
        room = -(-arguments.failures // len(names)) if arguments.failures else len(trials)
        for trial in trials:
            [result] = grading.grade([trial.answered])
            if result.verdict != "PASS":
                yield name, trial, result
                if not (room := room - 1):
                    break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faq_folder", type=Path, help="the real FAQs that production/README.md lists")
    parser.add_argument("--part", choices=PARTS, default="tuning")
    parser.add_argument("--grader", choices=("rules", "model"), default="rules")
    parser.add_argument("--failures", type=int, help="about this many, spread over the FAQs")
    parser.add_argument("--wrong", action="store_true", help="print each failure whose stage is wrong")
    arguments = parser.parse_args()
    confusion: Counter[tuple[Stage, Stage | None]] = Counter()
    groups = defaultdict(list)
    for name, trial, result in failures(arguments):
        truth = FAULTS[trial.fault]
        confusion[truth, result.stage] += 1
        wording = "reworded" if trial.is_reworded else "copied"
        origin = "the samples" if name in ("kamoa", "kmong") else f"FAQs in {name[:2]}"
        for group in ("all", f"fault: {trial.fault}", f"documents: {wording}", origin):
            groups[group].append(result.stage is truth)
        if arguments.wrong and result.stage is not truth:
            shown = (trial.fault, result.stage, result.stage_evidence, result.case.question, result.reason)
            print(
                json.dumps([*map(str, shown), result.reply.text, *result.reply.sources], ensure_ascii=False)
            )
    for group, rights in sorted(groups.items()):
        print(f"{group:32}{sum(rights):5} of {len(rights):<5}{sum(rights) / len(rights):.1%}")
    print(f"\n{'truth / found':14}" + "".join(f"{stage or 'none':>12}" for stage in (*Stage, None)))
    for truth in Stage:
        print(f"{truth:14}" + "".join(f"{confusion[truth, stage]:12}" for stage in (*Stage, None)))


if __name__ == "__main__":
    main()
