import sys

import gradio

from benchmarks.widgets.script import GREETING, Script


async def answer(question, _history):
    reply, thoughts, bubbles = Script.read().reply_to(question), [], {}
    async for word in reply.thoughts():
        thoughts = thoughts or [gradio.ChatMessage("", metadata={"title": "Thinking", "status": "pending"})]
        thoughts[0].content += word
        yield thoughts
    for thought in thoughts:
        thought.metadata["status"] = "done"
    async for number, word in reply.words():
        bubbles[number] = bubbles.get(number, "") + word
        yield [*thoughts, *bubbles.values()]
    if reply.sources:
        # Gradio has one kind of titled panel, for thoughts and citations alike.
        cited = "\n".join(f"- {source['title']}: {source['text']}" for source in reply.sources)
        yield [*thoughts, *bubbles.values(), gradio.ChatMessage(cited, metadata={"title": "📚 Citations"})]
    if reply.error:
        raise gradio.Error(reply.error, print_exception=False)


log = gradio.Chatbot(value=[{"role": "assistant", "content": GREETING}])
chat = gradio.ChatInterface(answer, chatbot=log, analytics_enabled=False, concurrency_limit=None)
chat.launch(server_name="127.0.0.1", server_port=int(sys.argv[1]), ssr_mode=False)
