from html import escape

from shiny.express import ui

from benchmarks.widgets.script import GREETING, Script

ui.page_opts(title="Support", fillable=True, fillable_mobile=True)
chat = ui.Chat(id="chat")
chat.ui(greeting=GREETING)


async def pieces(reply):
    if reply.reasoning:
        yield "<thinking>"
        async for word in reply.thoughts():
            yield word
        yield "</thinking>"
    async for word in reply.as_one_bubble():
        yield word
    for source in reply.sources:
        yield f'<shiny-aside label="{escape(source["title"])}">{escape(source["text"])}</shiny-aside>'
    if reply.error:
        raise RuntimeError(reply.error)


@chat.on_user_submit
async def answer(question: str):
    await chat.append_message_stream(pieces(Script.read().reply_to(question)))
