"""Scorers and a grader as a team would write them, with exported names only."""

from dataclasses import replace

import numpy as np

import ragcheck
from ragcheck import Score


class Wrapper(ragcheck.Scorer):
    def __init__(self, context, inner: str, drop: str = ""):
        self.inner, self.drop = context.build("scorer", inner), drop

    def score(self, case, reply):
        return self.inner.score(case, reply.replace(self.drop, ""))


class Tone(ragcheck.Scorer):
    def score(self, case, reply):
        if "Read the manual" in reply:
            return Score(0.0, "The bot is <rude>.", causes=("rude_tone",), advice="Tell the bot to be kind.")
        return Score(1.0, "The bot is polite.")


class Strict(ragcheck.Scorer):
    def score(self, case, reply):
        causes = ("rude_tone", "too_long")
        return Score(0.0, "Rude and long.", causes=causes, ruling="fail", supporting=np.True_)


class Legal(ragcheck.Scorer):
    def __init__(self, context):
        self.context = context

    def score(self, case, reply):
        if "we guarantee" in reply.lower():
            return Score(None, "The bot gives a guarantee.", ruling="fail")
        if self.context.assess(case, reply).kind.declines and case.topic == "legal":
            return Score(1.0, "Declining is right on legal matters.", ruling="pass")
        return None


class Trusting(ragcheck.Grader):
    """Takes every fact as stated."""

    def __init__(self, context, broken: str = ""):
        self.rules, self.broken, self.read = context.build("grader", "rules"), broken, 0

    def assess(self, case, reply, faq):
        if self.broken in ("assess", reply):
            raise MemoryError("no room")
        if self.broken == "return":
            return None
        self.read += 1
        found = self.rules.assess(case, reply, faq)
        return replace(
            found,
            facts=tuple(replace(check, credit=1.0) for check in found.facts),
            keywords=tuple(replace(check, credit=1.0) for check in found.keywords),
        )

    def doubt(self, case, assessment, score, verdict):
        if self.broken == "doubt":
            raise MemoryError("no room")
        return ragcheck.Doubt("It takes every fact on trust.", np.float32(0.5))


class Trust(ragcheck.Scorer):
    def __init__(self, context):
        self.grader = context.grader

    def score(self, case, reply):
        return None

    def usage(self):
        return {"read": self.grader.read}


class Glossary(ragcheck.Scorer):
    """Knows that a fortnight is 14 days."""

    only_when_unsure = True

    def __init__(self, context, broken: str = ""):
        self.context, self.broken = context, broken

    def score(self, case, reply):
        return None

    def revise(self, case, reply):
        found, answer = self.context.assess(case, reply), self.context.parts(reply).answer
        if self.broken:
            return found if self.broken == "return" else 1 / 0
        credit = float("fortnight" in answer)
        facts = tuple(replace(check, credit=credit) for check in found.facts)
        return ragcheck.Revision(ragcheck.with_criteria_checked(case, answer, replace(found, facts=facts)))


class Billed(ragcheck.Scorer):
    calls = 0

    def score(self, case, reply):
        self.calls += 1
        return Score(1.0)

    def usage(self):
        return {"calls": self.calls}


@ragcheck.hookimpl
def ragcheck_register_scorers(register):
    register("glossary", Glossary)
    register("billed", Billed)
    register("my_keyword", lambda context, drop="": Wrapper(context, "keyword", drop))
    register("my_followup", lambda context: Wrapper(context, "followup"))
    register("tone", Tone)
    register("legal", Legal)
    register("strict", Strict)
    register("trust", Trust)


@ragcheck.hookimpl
def ragcheck_register_graders(register):
    register("trusting", Trusting)


class Seen(ragcheck.Target):
    async def ask(self, chat):
        return ragcheck.Reply("", handed_off=True, ended_by=302)


@ragcheck.hookimpl
def ragcheck_register_targets(register):
    register("seen", Seen)
