"""Registers the built-in FAQ formats."""

from ragcheck.core.hookspecs import Register, hookimpl

ADAPTERS = {
    "faq_pairs": "structured:FaqPairs",
    "faq_by_topic": "structured:FaqByTopic",
    "json": "structured:Json",
    "yaml": "structured:Yaml",
    "zendesk": "structured:Zendesk",
    "intercom": "structured:Intercom",
    "csv": "tabular:Csv",
    "excel": "tabular:Excel",
    "channelio": "tabular:ChannelWorkbook",
    "markdown": "markdown:Markdown",
    "html": "html:Html",
    "qnamaker": "qnamaker:QnaMaker",
    "dialogflow": "intents:Dialogflow",
    "rasa": "intents:Rasa",
    "folder": "folder:Folder",
}


@hookimpl
def ragcheck_register_adapters(register: Register) -> None:
    for name, factory in ADAPTERS.items():
        register(name, f"ragcheck.faq.adapters.{factory}")
