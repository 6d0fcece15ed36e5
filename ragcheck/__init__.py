"""ragcheck asks a support chatbot its own FAQ and grades the replies. Only these names are public."""

from ragcheck.api import embed, load_run, read_faq, run
from ragcheck.core.assessment import Assessment, Conflict, CriterionCheck, Doubt, FactCheck, ReplyKind
from ragcheck.core.components import (
    Aggregator,
    Chat,
    Check,
    Generator,
    Grader,
    Reporter,
    Revision,
    Scorer,
    Target,
)
from ragcheck.core.context import Context
from ragcheck.core.criteria import Condition, Criteria, Keyword
from ragcheck.core.errors import ExitStatus, InputError, PluginError, RagcheckError, StopRun, missing_extra
from ragcheck.core.hookspecs import Register, hookimpl
from ragcheck.core.judges import Judge, JudgeError, Judgement, schema_fault
from ragcheck.core.knowledge import Document, Knowledge
from ragcheck.core.messages import message
from ragcheck.core.model import (
    Case,
    Cause,
    Claim,
    Entry,
    Evidence,
    Faq,
    Parts,
    Reply,
    Result,
    Score,
    Stage,
    StageEvidence,
    Verdict,
)
from ragcheck.core.outcome import Comparison, Run, Summary
from ragcheck.core.paths import sample_folder
from ragcheck.core.retries import Backoff
from ragcheck.core.secrets import hide_secrets
from ragcheck.core.settings import Settings
from ragcheck.core.urls import is_loopback
from ragcheck.facts.rules.criteria import with_criteria_checked
from ragcheck.faq.adapter import Adapter
from ragcheck.files.source import Source
from ragcheck.files.writing import write_bytes, write_json, write_text
from ragcheck.targets.browser.channel import Channel
from ragcheck.text.layout import sentences_in

__all__ = [
    "Adapter",
    "Aggregator",
    "Assessment",
    "Backoff",
    "Case",
    "Cause",
    "Channel",
    "Chat",
    "Check",
    "Claim",
    "Comparison",
    "Condition",
    "Conflict",
    "Context",
    "Criteria",
    "CriterionCheck",
    "Document",
    "Doubt",
    "Entry",
    "Evidence",
    "ExitStatus",
    "FactCheck",
    "Faq",
    "Generator",
    "Grader",
    "InputError",
    "Judge",
    "JudgeError",
    "Judgement",
    "Keyword",
    "Knowledge",
    "Parts",
    "PluginError",
    "RagcheckError",
    "Register",
    "Reply",
    "ReplyKind",
    "Reporter",
    "Result",
    "Revision",
    "Run",
    "Score",
    "Scorer",
    "Settings",
    "Source",
    "Stage",
    "StageEvidence",
    "StopRun",
    "Summary",
    "Target",
    "Verdict",
    "embed",
    "hide_secrets",
    "hookimpl",
    "is_loopback",
    "load_run",
    "message",
    "missing_extra",
    "read_faq",
    "run",
    "sample_folder",
    "schema_fault",
    "sentences_in",
    "with_criteria_checked",
    "write_bytes",
    "write_json",
    "write_text",
]
