"""A pipeline whose grader finds what a test tells it to, such as a false contradiction."""

from dataclasses import replace

from ragcheck import Context, Grader, Knowledge, Settings
from ragcheck.core.registry import Registration
from ragcheck.core.settings import Choice
from ragcheck.grading.pipeline import Grading


class Told(Grader):
    """The rules, with some of their findings replaced."""

    def __init__(self, context, findings, doubt):
        self.rules, self.findings, self.given = context.build("grader", "rules"), findings, doubt
        self.prepared = []

    def prepare(self, case, reply, faq):
        self.prepared.append(reply)
        raise MemoryError

    def assess(self, case, reply, faq):
        return replace(
            self.rules.assess(case, reply, faq), **{"claims": (), "conflicts": (), **self.findings}
        )

    def doubt(self, case, assessment, score, verdict):
        return self.given


def grading_told(case, findings, doubt=None, whole_faq=True, others=None, documents=(), **changes):
    """`others` are further scorers' factories by name, and `changes` are settings."""
    scorers = {**Settings().scorers, **{name: {} for name in others or {}}}
    context = Context(replace(Settings(), scorers=scorers, grader=Choice("told"), **changes))
    registered = context.registry._registered
    registered["grader"]["told"] = Registration(
        "grader", "told", "test", lambda context: Told(context, findings, doubt)
    )
    for name, factory in (others or {}).items():
        registered["scorer"][name] = Registration("scorer", name, "test", factory)
    return Grading(context, [case], Knowledge((*Knowledge.of([case]).documents, *documents), whole_faq))
