import chainlit

from benchmarks.widgets.script import GREETING, Script


@chainlit.on_chat_start
async def greet():
    await chainlit.Message(GREETING).send()


@chainlit.on_message
async def answer(question):
    reply, bubbles = Script.read().reply_to(question.content), []
    if reply.reasoning:
        async with chainlit.Step("Thinking") as step:
            async for word in reply.thoughts():
                await step.stream_token(word)
    async for number, word in reply.words():
        if number == len(bubbles):
            if bubbles:
                await bubbles[-1].send()
            bubbles.append(chainlit.Message(""))
        await bubbles[-1].stream_token(word)
    if bubbles:
        bubbles[-1].elements = [
            chainlit.Text(name=source["title"], content=source["text"], display="inline")
            for source in reply.sources
        ]
        await bubbles[-1].send()
    if reply.error:
        await chainlit.ErrorMessage(reply.error).send()
