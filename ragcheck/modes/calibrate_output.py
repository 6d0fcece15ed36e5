"""Calibration's findings at the terminal."""

import json
import os
import shlex
import subprocess
from pathlib import Path

from ragcheck.calibration.agreement import Agreement
from ragcheck.calibration.files import CONFIG, as_config, disagreement_row
from ragcheck.calibration.labels import VERDICTS
from ragcheck.calibration.search import Tuning
from ragcheck.calibration.study import Fit, Study, is_ruled
from ragcheck.config.keys import ABSENT, lookup
from ragcheck.core.folders import shown
from ragcheck.core.secrets import without_secrets
from ragcheck.core.settings import Settings
from ragcheck.core.terminal import Terminal
from ragcheck.core.wording import counted, shortened
from ragcheck.modes.printing import interval_text

_MEASURES = ("Balanced accuracy", "Kappa", "Wrong replies passed", "Right replies rejected")
_GRADING_KEYS = (
    "scorers.", "grader.", "judge.", "adapter.", "knowledge", "unsupported", "plugins", "company", "faq_root",
)  # fmt: skip


def print_agreement(study: Study, terminal: Terminal) -> None:
    if study.ungraded:
        first = study.ungraded[0]
        terminal.warn(
            f"Left out, as UNKNOWN or ERROR: {counted(len(study.ungraded), 'reply')}. "
            f"The first is '{first.case.id}': {first.reason}"
        )
    terminal.say()
    terminal.say(
        f"Agreement on {counted(study.replies, 'reply')} to {counted(study.questions, 'question')}", "bold"
    )
    confusion = study.agreement.confusion
    terminal.table(
        ["", *(f"Grader: {verdict}" for verdict in VERDICTS)],
        [(f"You: {label}", *counts.values()) for label, counts in confusion.items() if any(counts.values())],
    )
    balanced, kappa, _, _ = _measures(study.agreement)
    interval = interval_text(study.interval)
    terminal.say(f"Balanced accuracy, PASS against the rest: {balanced}{interval}. Kappa: {kappa}.")
    if study.sure:
        terminal.say(
            f"The grader was sure of {study.sure / study.replies:.0%} of its verdicts, and agreed with you "
            f"on passing in {study.sure_and_agreed / study.sure:.0%} of those."
        )


def print_disagreements(study: Study, terminal: Terminal, most: int, masked: bool) -> None:
    terminal.say()
    terminal.say(counted(len(study.disagreements), "disagreement"), "bold")
    rows = [disagreement_row(item, masked) for item in study.disagreements[:most]]
    if rows:
        terminal.table(
            ["Id", "You", "Grader", "Reply", "The grader's reason"],
            [
                (
                    shortened(row["id"], 30),
                    row["human_verdict"],
                    f"{row['grader_verdict']} {row['grader_score']:.2f}",
                    shortened(row["answer"]),
                    shortened(row["reason"]),
                )
                for row in rows
            ],
        )
    if ruled := sum(is_ruled(item.result) for item in study.disagreements):
        terminal.say(
            f"In {ruled:,} of them, a contradiction, a forbidden or unsupported claim, `expect` or a "
            "scorer's ruling decided. No weight or threshold changes those: fix the question, add to "
            "knowledge=, or overrule the verdict."
        )


def print_fit(study: Study, fit: Fit, terminal: Terminal) -> None:
    terminal.say()
    terminal.say("Weights and thresholds", "bold")
    before, after = _overrides(study.present), _overrides(fit.tuning)
    terminal.table(
        ["", "Present", "Fitted"], [(key, f"{before[key]:g}", f"{after[key]:g}") for key in before]
    )
    terminal.say()
    rows = {
        "Present": study.agreement,
        f"Fitted, on held-out questions ({fit.folds} folds)": fit.held_out,
        "Fitted, on its own rows (flatters)": fit.on_own_rows,
    }
    terminal.table(["", *_MEASURES], [(name, *_measures(row)) for name, row in rows.items() if row])
    if fit.gain is not None:
        interval = interval_text(fit.gain_interval, "+.3f")
        terminal.say(f"Change in balanced accuracy on held-out questions: {fit.gain:+.3f}{interval}.")


def command(settings: Settings, tuning: Tuning, folder: Path) -> str:
    """Grades the same replies with the fitted config, and with the same scorers."""
    config_folder = shown(folder / CONFIG.parts[0])
    words = ["python", "-m", "ragcheck", "--config-dir", config_folder, "weights=calibrated"]
    if settings.run and "replies" not in settings.typed:
        # Typed, since a stored threshold would otherwise outlast a fitted one that equals the default.
        words += [f"{key}={value:g}" for key, value in _overrides(tuning).items() if "thresholds." in key]
        words += ["mode=rescore", f"run={shown(settings.run)}"]
    elif replies := settings.replies or settings.overrules:
        words.append(f"replies={shown(replies)}")
    sources = {"questions": settings.questions, "faq": settings.faq}
    words += [f"{key}={shown(path)}" for key, path in sources.items() if path and key in settings.typed]
    for group in ("scorers", "grader", "judge"):
        if choice := settings.composed.choices.get(group):
            words.append(f"{group}={choice if isinstance(choice, str) else '[' + ','.join(choice) + ']'}")
    config = without_secrets(settings.composed.config)
    for key in sorted(key for key in settings.typed if key.startswith(_GRADING_KEYS)):
        if (value := lookup(config, key)) is ABSENT:
            words.append(f"~{key}")
        else:
            words.append(
                f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
            )
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _overrides(tuning: Tuning) -> dict[str, float]:
    sections = as_config(tuning).items()
    return {f"{section}.{key}": value for section, values in sections for key, value in values.items()}


def _measures(agreement: Agreement) -> list[str]:
    figures = agreement.balanced_accuracy, agreement.kappa, agreement.wrong_passed, agreement.right_rejected
    forms = zip(figures, (".3f", ".3f", ".0%", ".0%"), strict=True)
    return ["undefined" if figure is None else format(figure, form) for figure, form in forms]
