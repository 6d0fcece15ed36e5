"""Lets the jobs of one sweep share replies, so that each question is asked once."""

import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from ragcheck.core.context import Context
from ragcheck.core.folders import CHATS
from ragcheck.core.model import Answered, Case, Reply
from ragcheck.core.settings import Settings
from ragcheck.grading.capture import Captures
from ragcheck.store.chatlog import ChatLog, Logged
from ragcheck.store.manifest import Manifest, read_manifest

Asked = tuple[str, tuple[str, ...], int, int]


def is_built_from_faq(context: Context) -> bool:
    """Whether the target is a stand-in that answers from the run's own FAQ."""
    name = context.settings.target.name
    return name != "auto" and getattr(context.registry.load("target", name), "built_from_faq", False)


def bot_key(context: Context) -> str:
    """The same for two jobs only if they ask the same bot in the same way."""
    settings = context.settings
    parts: list[Any] = [
        settings.url,
        settings.replies,
        settings.target.name,
        settings.composed.config["target"],
    ]
    if is_built_from_faq(context):  # then another company is another bot
        parts += [settings.company, settings.faq, settings.faq_root, settings.questions]
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def slots(manifest: Manifest) -> Iterator[tuple[Case, int, Asked]]:
    """Each chat of a run, with what identifies it across jobs, where ids may differ."""
    for repeat in range(manifest.info.repeats):
        seen: Counter[tuple[str, tuple[str, ...]]] = Counter()
        for case in manifest.cases:
            seen[case.question, case.turns] += 1
            yield case, repeat, (case.question, case.turns, seen[case.question, case.turns], repeat)


def turn_with_bot(folder: Path, manifest: Manifest) -> AbstractContextManager[object]:
    """Jobs that share a bot take turns, so a later one finds the earlier one's replies."""
    return FileLock(folder.parent / f".{manifest.bot}.lock") if manifest.siblings else nullcontext()


def logged_replies(manifest: Manifest, log: ChatLog) -> list[Answered]:
    return [
        Answered(case, logged.reply, repeat)
        for case in manifest.cases
        for repeat in range(manifest.info.repeats)
        if (logged := log.replies.get((case.id, repeat)))
    ]


def unanswered(manifest: Manifest, log: ChatLog, attempt: str, settings: Settings) -> list[tuple[Case, int]]:
    """What has waited longest comes first, or a few questions that always fail would stop every resume."""
    settles = _settling(manifest, log, attempt, settings)
    asked_at = {slot: logged.reply.asked_at for slot, logged in log.replies.items()}
    todo = [
        (case, repeat)
        for case, repeat, _ in slots(manifest)
        if not settles(case, log.replies.get((case.id, repeat)))
    ]
    return sorted(todo, key=lambda chat: asked_at.get((chat[0].id, chat[1]), ""))


def note_shared_notices(manifest: Manifest, log: ChatLog, settings: Settings) -> None:
    """A resume, a selection or a baseline may later see only some of the replies that show an outage."""
    answered = logged_replies(manifest, log)
    captures = Captures(settings.notices, answered)
    noted = {
        (item.case.id, item.repeat): replace(item.reply, shared_by=count)
        for item in answered
        if (count := captures.shared_by(item.case, item.reply)) > item.reply.shared_by
    }
    log.store((slot, replace(log.replies[slot], reply=reply)) for slot, reply in noted.items())


def take_from_siblings(manifest: Manifest, log: ChatLog, attempt: str, settings: Settings) -> None:
    for name in manifest.siblings:
        wanted = {(case.id, repeat) for case, repeat in unanswered(manifest, log, attempt, settings)}
        sibling = log.folder.parent / name
        if not wanted or not (sibling / CHATS).exists():
            continue
        their_manifest, their_log = read_manifest(sibling), ChatLog(sibling)
        theirs = {asked: their_log.replies.get((case.id, n)) for case, n, asked in slots(their_manifest)}
        settles = _settling(their_manifest, their_log, attempt, settings)
        taken = [
            ((case.id, repeat), logged)
            for case, repeat, asked in slots(manifest)
            if (case.id, repeat) in wanted and (logged := theirs.get(asked)) and settles(case, logged)
        ]
        copy_captures([logged.reply for _, logged in taken], sibling, log.folder)
        log.store(taken)


def copy_captures(replies: Sequence[Reply], source: Path, destination: Path) -> None:
    for name in (name for reply in replies for name in (reply.screenshot, reply.trace) if name):
        if (source / name).is_file() and source.resolve() in (source / name).resolve().parents:
            (destination / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / name, destination / name)


def _settling(
    manifest: Manifest, log: ChatLog, attempt: str, settings: Settings
) -> Callable[[Case, Logged | None], bool]:
    """Tells which replies of `log` need no new chat."""
    captures = Captures(settings.notices, logged_replies(manifest, log))

    def settles(case: Case, logged: Logged | None) -> bool:
        if logged is None:
            return False
        # An ERROR stands for the rest of its command, unless this job would wait longer.
        stands = logged.attempt == attempt and logged.timeout >= settings.timeout
        return stands or captures.of(case, logged.reply).error is None

    return settles
