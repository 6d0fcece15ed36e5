"""A scripted bot, and the real targets in front of it."""

import asyncio
from pathlib import Path

from benchmarks.widgets.asking import LOOPBACK_ONLY, ask_all
from benchmarks.widgets.script import Script
from benchmarks.widgets.server import Server
from ragcheck import Context, Settings

PAGES = Path(__file__).with_name("pages")
QUICK = {"startup": 30, "greeting": 0.4, "quiet": 0.7, "pause": 8, "late": 0.7}

QUESTION, ANSWER = "How long does shipping take?", "Shipping takes 3 to 5 days."
REPLIES = {
    QUESTION: ANSWER,
    "배송비는 얼마인가요?": ["배송비는 3,000원입니다.", "5만원 이상 무료"],
    "When do you open?": "09:00",
    "Do you ship abroad?": ["Do you ship abroad?", "Yes"],
    "Есть ли доставка?": "Да",
    "silence": {"bubbles": []},
}


def serving(replies=None):
    """Unless a reply says otherwise it comes at once, so that a loaded machine cannot split it."""
    replies = {
        question: {"delay": 0.05, "gap": 0, "word": 0}
        | (reply if isinstance(reply, dict) else {"bubbles": [reply] if isinstance(reply, str) else reply})
        for question, reply in (REPLIES | (replies or {})).items()
    }
    return Server(Script.of(replies), PAGES).running()


def build(url, kind="web", *, concurrency=3, wait=None, **options):
    context = Context(Settings(url=url, concurrency=concurrency))
    return context.build("target", kind, LOOPBACK_ONLY | {"wait": QUICK | (wait or {})} | options)


def ask(target, questions, folder, timeout=30, concurrency=3, **chat_options):
    return asyncio.run(ask_all(target, questions, folder, concurrency, timeout=timeout, **chat_options))


def texts(replies):
    return [f"{reply.error}: {reply.detail}" if reply.error else reply.text for reply in replies]


def decoys_touched(server):
    return [event for event in server.events if "decoy" in event]
