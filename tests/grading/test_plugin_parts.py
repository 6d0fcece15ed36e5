"""What a plugin's scorer sees of a reply whose target told its parts apart."""

from ragcheck import Context, Parts, Reply, Score, Scorer, Settings
from ragcheck.core.model import Answered
from ragcheck.grading.pipeline import Grading
from tests.grading.helpers import generated


def test_a_scorer_gets_the_whole_text_and_each_replys_own_parts(monkeypatch):
    class Watcher(Scorer):
        def __init__(self, context):
            self.context = context

        def score(self, case, reply):
            seen.append((str(reply), self.context.parts(reply)))
            return Score(1.0)

    seen, create = [], Context.create
    monkeypatch.setattr(
        Context,
        "create",
        lambda own, kind, *rest: Watcher(own) if kind == "scorer" else create(own, kind, *rest),
    )
    case, answer = generated("How long is the trial?", "14 days."), "It lasts 14 days."
    thinking, on_page = f"<think>Check.</think>{answer}", f"Searching\n{answer}\nHi, this is Mina."
    replies = [
        Reply(thinking, sources=("First.",)),
        Reply(thinking, sources=("Second.",)),
        Reply(on_page, reasoning="Searching", staff="Hi, this is Mina.", told=answer),
    ]
    context = Context(Settings(scorers={"watcher": {}}, weights={"watcher": 1}))
    Grading(context, [case]).grade([Answered(case, reply, n) for n, reply in enumerate(replies)])
    assert seen == [
        (thinking, Parts(answer, "Check.", ("First.",))),
        (thinking, Parts(answer, "Check.", ("Second.",))),
        (on_page, Parts(answer, "Searching", (), "Hi, this is Mina.")),
    ]
