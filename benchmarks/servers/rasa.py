"""Rasa Open Source, with a bot of rules. It calls no model, so a custom action fails in a model's place."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from benchmarks.servers.model import ANSWER, PLAIN, RECALL, REFUSE, recalled
from benchmarks.servers.scenarios import CONVERSATION, FAILS_BEFORE, TWO_MESSAGES, Endpoint
from benchmarks.servers.software import Software, free_port

ENV = {"RASA_TELEMETRY_ENABLED": "false"}
# Rasa splits a text at a blank line, and its REST channel checks no key.
SHOWN = TWO_MESSAGES, CONVERSATION, FAILS_BEFORE
INTENTS = {  # an example, and the action that answers it
    "refund": (PLAIN, "utter_refund"),
    "order": ("I have a question about", "utter_noted"),
    "recall": (RECALL, "utter_orders"),
    "parcel": (REFUSE, "action_find_parcel"),
}
CONFIG = {
    "recipe": "default.v1",
    "assistant_id": "shop",
    "language": "en",
    "pipeline": [{"name": "KeywordIntentClassifier"}, {"name": "RegexEntityExtractor"}],
    "policies": [{"name": "RulePolicy"}],
}
DOMAIN = {
    "intents": list(INTENTS),
    "entities": ["order"],
    "slots": {
        "order": {
            "type": "text",
            "initial_value": "no order",
            "influence_conversation": False,
            "mappings": [{"type": "from_entity", "entity": "order"}],
        }
    },
    "actions": ["action_find_parcel"],
    "responses": {
        "utter_refund": [{"text": ANSWER}],
        "utter_noted": [{"text": "Noted."}],
        "utter_orders": [{"text": recalled("{order}")}],
    },
}
DATA = {
    "nlu": [
        *({"intent": intent, "examples": f"- {example}\n"} for intent, (example, _) in INTENTS.items()),
        {"intent": "order", "examples": "- [ORDER-1](order)\n"},
        {"regex": "order", "examples": "- ORDER-[0-9]+\n"},
    ],
    "rules": [
        {"rule": intent, "steps": [{"intent": intent}, {"action": action}]}
        for intent, (_, action) in INTENTS.items()
    ],
}


@contextmanager
def serve(software: Software, home: Path, model: str) -> Iterator[list[Endpoint]]:
    endpoints = {"action_endpoint": {"url": f"{model}/no-such-action"}}
    for name, content in {"config": CONFIG, "domain": DOMAIN, "bot": DATA, "endpoints": endpoints}.items():
        text = yaml.safe_dump({"version": "3.1"} | content, allow_unicode=True)
        (home / f"{name}.yml").write_text(text, encoding="utf-8")
    (home / "credentials.yml").write_text("rest:\n")
    software.run("rasa", "train", "--data", "bot.yml", home=home, env=ENV)
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = "rasa", "run", "--interface", "127.0.0.1", "--port", port
    with software.running(*command, home=home, env=ENV, ready=url):
        yield [
            Endpoint("REST channel", "rasa", url, SHOWN),
            Endpoint("REST channel, streamed", "rasa", f"{url}/webhooks/rest/webhook?stream=true", SHOWN),
        ]
