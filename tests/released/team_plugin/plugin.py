"""A team's plugin, written against the release. It must keep working without an edit."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import ragcheck


class ArrowFaq(ragcheck.Adapter):
    def detect(self, source):
        return 1.0 if source.path.suffix == ".arrows" and source.content else 0.0

    def read(self, source):
        pairs = (line.split(" ~> ") for line in source.text.splitlines())
        return ragcheck.Faq(tuple(ragcheck.Entry(*pair) for pair in pairs), ("Read by the team's adapter.",))


class Topic(ragcheck.Generator):
    def __init__(self, topic: str = "general"):
        self.topic = topic

    def refine(self, cases):
        return [replace(case, topic=self.topic) for case in cases]


class Parrot(ragcheck.Target):
    """Answers with the expected answer, but for three questions that go wrong."""

    def __init__(self, context):
        self.answers = {case.question: case.expected for case in context.cases}

    async def ask(self, chat):
        if chat.question == "Crash?":
            raise ValueError("The parrot crashed.")
        if chat.question == "Stop?":
            raise ragcheck.StopRun("The parrot is over its quota.")
        if chat.question == "Silent?":
            return ragcheck.Reply(error=ragcheck.Cause.NO_REPLY, detail="The parrot said nothing.")
        return ragcheck.Reply(self.answers[chat.question], ended_by="parroted", total_seconds=0.5)


class Signed(ragcheck.Target):
    """Wraps another target, and writes down what it was given."""

    url = "http://127.0.0.1/signed"

    def __init__(self, context, signature: str, inner: Literal["parrot", "agent"] = "parrot"):
        self.inner = context.build("target", inner, {})
        self.signature = signature
        self.seen = {"cases": len(context.cases), "sample": context.sample and context.sample.name}

    async def open(self, chats):
        self.seen["chats"] = chats
        await self.inner.open(chats)

    async def ask(self, chat):
        self.seen["chat"] = {"id": chat.id, "timeout": chat.timeout, "turns": chat.turns}
        self.seen["folder"] = chat.folder.name
        reply = await self.inner.ask(chat)
        return replace(reply, text=f"{reply.text} {self.signature}")

    async def close(self):
        await self.inner.close()
        ragcheck.write_json(Path("seen.json"), self.seen)

    async def diagnose(self):
        return [ragcheck.Check("The pen has ink", ok=bool(self.signature), detail="Give a signature.")]


class Late(ragcheck.Target):
    async def ask(self, chat):
        self.chat = chat
        return ragcheck.Reply("One part.")

    async def close(self):
        self.chat.amend(ragcheck.Reply("One part. And the rest."))


class Polite(ragcheck.Scorer):
    def __init__(self, word: str):
        self.word = word
        self.prepared = []

    def prepare(self, replies):
        self.prepared += [case.id for case, _ in replies]

    def score(self, case, reply):
        if self.word not in reply:
            missed = ragcheck.Evidence("missed", self.word)
            return ragcheck.Score(0.0, "Not polite.", (missed,), (ragcheck.Cause.MISSING_KEYWORD,))
        found = ragcheck.Evidence("found", self.word, reply_quote=self.word)
        return ragcheck.Score(1.0, "Polite.", (found,), details={"prepared": case.id in self.prepared})

    def usage(self):
        return {"prepared": len(self.prepared)}


class SecondLook(ragcheck.Scorer):
    only_when_unsure = True

    def score(self, case, reply):
        return ragcheck.Score(0.5, "Looked again.")


class Short:
    """Not derived from `Scorer`, and with no config file."""

    def score(self, case, reply):
        if case.question == "Unscorable?":
            raise ValueError("The ruler broke.")
        return None if case.should_ask else ragcheck.Score(float(len(reply) < 80))


class Lenient(ragcheck.Judge):
    model = "lenient-1"
    concurrency = 2

    def __init__(self, mark: int):
        self.mark = mark

    def ask(self, instructions, data, schema):
        if not data:
            raise ragcheck.JudgeError("There is nothing to judge.", raw="?")
        return ragcheck.Judgement({"reason": "Fine.", "score": self.mark})


class Longest(ragcheck.Aggregator):
    def aggregate(self, results):
        return {"characters": max(len(result.reply.text) for result in results)}


class Verdicts(ragcheck.Reporter):
    def __init__(self, file: str):
        self.file = file

    def write(self, run, folder):
        lines = [f"{run.info.name} {run.summary.counts[ragcheck.Verdict.PASS]}"]
        lines += [f"{result.case.id} {result.verdict}" for result in run.results]
        return ragcheck.write_text(folder / self.file, "\n".join(lines))


def survey(context):
    settings, terminal = context.settings, context.terminal
    if not settings.judge:
        raise ragcheck.InputError("The survey needs a judge.")
    judge = context.build("judge", settings.judge.name, settings.judge.options)
    terminal.say(f"{settings.config['greeting']} [bold]team")
    terminal.say("In colour", "cyan")
    terminal.warn("Only a survey.")
    terminal.table(["Judge", "At once"], [(judge.model, judge.concurrency)])
    with terminal.progress("Surveying", 2) as advance:
        judgement, error = judge.ask_each("Rate it.", [{"reply": "Hi."}, {}], {"type": "object"}, advance)
    findings = {
        "score": judgement.data["score"],
        "raw": error.raw,
        "cache": str(context.cache_folder),
        "interactive": terminal.interactive,
        "entries": len(ragcheck.read_faq(settings.faq, context).entries),
    }
    ragcheck.write_json(context.output_folder() / "survey.json", findings)
    return ragcheck.ExitStatus.GATE_MISSED


@ragcheck.hookimpl
def ragcheck_register_adapters(register: ragcheck.Register):
    register("team_arrows", ArrowFaq)


@ragcheck.hookimpl
def ragcheck_register_generators(register):
    register("topic", Topic)


@ragcheck.hookimpl
def ragcheck_register_targets(register):
    register("parrot", Parrot)
    register("signed", Signed)
    register("late", Late)


@ragcheck.hookimpl
def ragcheck_register_scorers(register):
    register("polite", Polite)
    register("second_look", SecondLook)
    register("short", lambda: Short())


@ragcheck.hookimpl
def ragcheck_register_judges(register):
    register("lenient", Lenient)


@ragcheck.hookimpl
def ragcheck_register_aggregators(register):
    register("longest", Longest)


@ragcheck.hookimpl
def ragcheck_register_reporters(register):
    register("verdicts", Verdicts)


@ragcheck.hookimpl
def ragcheck_register_modes(register):
    register("survey", survey)


@ragcheck.hookimpl
def ragcheck_register_config(register):
    register(Path(__file__).parent / "conf")
