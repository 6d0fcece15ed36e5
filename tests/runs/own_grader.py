"""A local plugin: a grader that checks "Fact: …" lines word for word against all that the run knows."""

import re
import threading
from dataclasses import replace

import ragcheck

prepared = []  # what `Early.prepare` was given, and whether on the main thread
started = threading.Event()
released = threading.Event()


class Literal(ragcheck.Grader):
    def __init__(self, context, version: str = "1", strict: bool = False):
        self.version, self._strict = version, strict
        self._rules, self._documents = context.build("grader", "rules"), context.knowledge.documents

    def assess(self, case, reply, faq):
        found = self._rules.assess(case, reply.partition("Fact: ")[0], faq)
        if self._strict and "maybe" in reply:
            found = replace(found, keywords=tuple(replace(check, credit=0.0) for check in found.keywords))
        return replace(found, claims=tuple(map(self._claim, re.findall(r"Fact: (.*)", reply))))

    def _claim(self, quote):
        source = next((document for document in self._documents if quote in document.text), None)
        if source is None:
            return ragcheck.Claim(quote, "unsupported")
        return ragcheck.Claim(quote, "supported", source.name, quote)

    def doubt(self, case, assessment, score, verdict):
        return ragcheck.Doubt("It hedges.") if self._strict and verdict != "PASS" else None


class Early(Literal):
    """Its first `prepare` lasts until the target is closed."""

    def prepare(self, case, reply, faq):
        started.set()
        assert released.wait(120)
        prepared.append((reply, threading.current_thread() is threading.main_thread()))
        raise RuntimeError("This must cost no reply.")

    def assess_all(self, replies, faq):
        assert not [thread for thread in threading.enumerate() if thread.name.startswith("ragcheck-grader")]
        return super().assess_all(replies, faq)


class Watching(ragcheck.Target):
    """Answers the second question only once the grader is at work on the first reply."""

    def __init__(self, interrupt: bool = False):
        self._interrupt = interrupt

    async def ask(self, chat):
        assert chat.id == "q0" or started.wait(120)
        if self._interrupt and chat.id == "q5":
            raise KeyboardInterrupt
        return ragcheck.Reply(f"alpha and beta, {chat.id}")

    async def close(self):
        threading.Timer(0.2, released.set).start()


@ragcheck.hookimpl
def ragcheck_register_graders(register):
    register("literal", Literal)
    register("early", Early)


@ragcheck.hookimpl
def ragcheck_register_targets(register):
    register("watching", Watching)
