from dataclasses import replace

from ragcheck import Case, Context, Reply, Result, Settings
from ragcheck.core.model import Answered
from ragcheck.facts.rules.generate import generate_criteria
from ragcheck.grading.pipeline import Grading


def generated(question: str, expected: str, **fields) -> Case:
    return Case(question, question, expected, criteria=generate_criteria(question, expected), **fields)


def grade(case: Case, reply: str, others=(), **settings) -> Result:
    context = Context(replace(Settings(), **settings))
    return Grading(context, [case, *others]).grade([Answered(case, Reply(reply))])[0]
