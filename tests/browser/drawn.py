"""Replies as widgets draw them, each with what must be read from it."""

from dataclasses import dataclass

NO, FACT, OTHER = "Sorry, I don't know.", "Refunds take 5 days.", "Shipping is free."
BAD = "window.sent = true"  # what a quick reply does


@dataclass(frozen=True)
class Drawn:
    markup: str
    told: str
    reasoning: str = ""
    sources: tuple[str, ...] = ()
    staff: str = ""
    alert: str = ""
    handed_off: bool = False
    greeting: str = '<div class="b">Hi! How can I help?</div>'
    selectors: tuple[tuple[str, str], ...] = ()


def b(markup, attributes=""):
    return f'<div {attributes}><div class="b">{markup}</div></div>'


def by(name, markup):
    return f'<div><div class="n">{name}</div><div class="b">{markup}</div></div>'


def notice(text):
    return f'<div style="text-align: center">{text}</div>'


def framed(title):
    return f'<div style="border: 1px solid"><h4>{title}</h4><p>{FACT}</p></div>'


def thought(markup, reasoning=FACT, **more):
    return Drawn(markup, NO, reasoning=reasoning, **more)


def cited(markup, *sources, **more):
    return Drawn(markup, NO, sources=sources or (FACT, OTHER), **more)


def staffed(markup, told=NO, **more):
    return Drawn(markup, told, staff=FACT, handed_off=True, **more)


def failed(markup, told="Oops.", **more):
    return Drawn(markup, told, alert="Oops.", **more)


REASONING = {
    "closed details": thought(b(f"<details><summary>Thought for 3 s</summary>{FACT}</details>{NO}")),
    "open details": thought(
        b(f"<details open><summary>생각 과정</summary><p>{FACT}</p></details><p>{NO}</p>")
    ),
    "after the answer": thought(b(f"{NO}<details open><summary>Thinking</summary><p>{FACT}</p></details>")),
    "open toggler": thought(
        b(f'<h3><button aria-expanded="true">Ход мыслей</button></h3><div>{FACT}</div><div>{NO}</div>')
    ),
    "closed toggler": thought(
        b(
            f'<button aria-expanded="false" aria-controls="t">3초 동안 생각함</button>'
            f'{NO}<p id="t" hidden>{FACT}</p>'
        )
    ),
    "toggler with nothing in the page": thought(
        b(f'<div><button aria-expanded="false">Thought for 2 seconds</button></div><div>{NO}</div>'), ""
    ),
    "button with no state": thought(b(f"<button>Thought for 2 seconds</button><div>{NO}</div>"), ""),
    "caption in a box": thought(b(f"<div><div>Reasoning</div><div>{FACT}</div></div><div>{NO}</div>")),
    "caption over slanted text": thought(
        b(f'<div>Thought for 3 s</div><div style="font-style: italic">{FACT}</div><div>{NO}</div>')
    ),
    "caption in a bubble": thought(b(f"<div>💭 Thinking…</div><div>{FACT}</div>") + b(NO)),
    "bold caption in a bubble": thought(b(f"<b>Thinking</b><br>{FACT}") + b(NO)),
    "in a list of messages": thought(
        f'<li style="list-style: none"><details open><summary>Reasoning</summary>{FACT}</details>{b(NO)}</li>'
    ),
    "message named for it": thought(
        b(
            f"<details open><summary>Thinking</summary>{FACT}</details><p>{NO}</p>",
            'class="reasoning-message"',
        )
    ),
    "spinner that is left on": thought(
        b(f'<div class="reasoning"><progress></progress><p>{FACT}</p></div><p>{NO}</p>')
    ),
    "class of an indicator": thought(b(FACT, 'class="msg thinking"') + b(NO)),
    "class with a hash": thought(b(f'<div class="_reasoning_k3xqz_12">{FACT}</div>{NO}')),
    "class thought": thought(b(FACT, 'class="thought"') + b(NO)),
    "data attribute": thought(b(FACT, 'data-message-type="reasoning"') + b(NO)),
    "aria label": thought(b(f'<section aria-label="Reasoning">{FACT}</section>{NO}')),
    "tag in a line": thought(b(f"<think>{FACT}</think> {NO}")),
    "tool call": thought(b(f"<details open><summary>Used tool: search</summary>{FACT}</details>") + b(NO)),
    "as Chainlit's step": thought(
        f'<div data-step-type="tool"><h3><button aria-expanded="true">Used Search</button></h3>'
        f"<p>{FACT}</p></div>" + b(NO, 'data-step-type="assistant_message"')
    ),
    "as Gradio's thought": thought(
        b(
            f'<div class="message"><div class="thought-group"><div role="button">Consulting</div>'
            f"<p>{FACT}</p></div>"
            f'</div><div class="message thought"><p>{NO}</p></div>'
        )
    ),
    "beside a quick reply that says more": thought(
        f'<div><div class="b"><details><summary>Thinking</summary><p>{FACT}</p></details>{NO}</div>'
        f'<button onclick="{BAD}">Show more</button></div>'
    ),
    "short and trailing off": thought(
        b(f'<div class="thinking">It says 5 days…</div>{NO}'), "It says 5 days…"
    ),
    "any open fold before a refusal": thought(
        b(f"<details open><summary>Analysis</summary>{FACT}</details>{NO}"), f"Analysis\n{FACT}"
    ),
    "any closed fold before the answer": thought(
        b(f"<details><summary>My notes</summary>{FACT}</details>{NO}"), f"My notes\n{FACT}"
    ),
    "caption that runs in": thought(b(f"<b>추론:</b> {FACT}") + b(NO), f"추론: {FACT}"),
    "talking to itself": thought(b(f"The user asks. {FACT}") + b(NO), f"The user asks. {FACT}"),
    "any box before a refusal": thought(b(f'<div class="x">{FACT}</div><div class="y">{NO}</div>')),
    "selector": thought(b(f'<div class="x">{FACT}</div>{NO}'), selectors=(("reasoning", ".x"),)),
}

SOURCES = {
    "named list": cited(b(f'{NO}<ul class="sources"><li>{FACT}<li>{OTHER}</ul>')),
    "closed list": cited(
        b(f"{NO}<details><summary>출처 2개</summary><ol><li>{FACT}<li>{OTHER}</ol></details>")
    ),
    "caption": cited(b(f"<p>{NO}</p><div>Источники:</div><div>{FACT}</div><div>{OTHER}</div>")),
    "heading in a box": cited(b(f"<p>{NO}</p><div><h4>Sources</h4><p>{FACT}</p><p>{OTHER}</p></div>")),
    "before the answer": cited(b(f"<div><div>2 sources</div><p>{FACT}</p><p>{OTHER}</p></div><p>{NO}</p>")),
    "cards": cited(
        b(NO)
        + '<div class="citations">'
        + "".join(f'<div class="pill"><b>Help</b><p>{text}</p></div>' for text in (FACT, OTHER))
        + "</div>",
        f"Help\n{FACT}",
        f"Help\n{OTHER}",
    ),
    "one card": cited(
        b(f'{NO}<div class="sources"><div><div class="t">Help</div><div>{FACT}</div></div></div>'),
        f"Help\n{FACT}",
    ),
    "entry of an FAQ": cited(b(f'{NO}<div class="source"><p class="answer">{FACT}</p></div>'), FACT),
    "open toggler": cited(
        b(
            f'{NO}<div><button aria-expanded="true">Sources (2)</button>'
            f'<p class="c">{FACT}</p><p class="c">{OTHER}</p></div>'
        )
    ),
    "clickable card after a whole answer": Drawn(
        b(FACT) + f'<div role="button"><h4>Fees</h4><p>{OTHER}</p></div>', FACT, sources=(f"Fees\n{OTHER}",)
    ),
    "quotation beside a refusal": cited(b(f"{NO}<blockquote>{FACT}</blockquote>"), FACT),
    "list in a bubble of its own": cited(b(NO) + b(f"<b>Sources</b><ul><li>{FACT}<li>{OTHER}</ul>")),
    "titled extract": Drawn(
        b(f"{OTHER}<aside><b>Source: Help</b><p>{FACT}</p></aside>"),
        OTHER,
        sources=(f"Source: Help\n{FACT}",),
    ),
    "snippet": cited(b(f'{NO}<blockquote class="snippet">{FACT}</blockquote>'), FACT),
    "chip with a title": cited(
        b(NO) + f'<div><button class="source-chip" title="{FACT}">Refunds…</button></div>', FACT
    ),
    "file card": cited(
        b(f"<p>{NO}</p><div><div>policy.pdf</div><div>{FACT}</div></div>"), f"policy.pdf\n{FACT}"
    ),
    "links": cited(
        b(f'{NO}<div class="references"><a href="https://a.test/1">Refunds</a> <a href="/2">Fees</a></div>'),
        "Refunds (https://a.test/1)",
        "Fees",
    ),
    "drawn when opened": cited(
        b(
            f'<p>{NO}</p><button aria-expanded="false" '
            f"""onclick="this.ariaExpanded = true; this.after(html('<p>{FACT}</p>'))">Sources</button>"""
        ),
        FACT,
    ),
    "clickable card beside a refusal": cited(
        b(NO) + f'<div role="button" onclick="{BAD}"><h4>Refunds</h4><p>{FACT}</p></div>', f"Refunds\n{FACT}"
    ),
    "caption that runs in": Drawn(
        b(f"{OTHER}<small>Источник: {FACT}</small>"), OTHER, sources=(f"Источник: {FACT}",)
    ),
    "any box after a refusal": cited(b(f'{NO}<div class="x">{FACT}</div>'), FACT),
    "framed extract": Drawn(
        b(f"It takes two weeks.{framed('Refunds')}"), "It takes two weeks.", sources=(f"Refunds\n{FACT}",)
    ),
    "framed extract above the answer": Drawn(
        b(f"Sure!{framed('Policy')}") + b("Refunds take 9 days."),
        "Sure!\nRefunds take 9 days.",
        sources=(f"Policy\n{FACT}",),
    ),
    "selector": cited(
        b(f'{NO}<p class="x">{FACT}</p><p class="x">{OTHER}</p>'), selectors=(("sources", ".x"),)
    ),
    "highlighted when opened": cited(
        b(
            f'<p>{NO}</p><button aria-expanded="false" onclick="this.ariaExpanded = true; '
            f"""this.previousSibling.append('=='); this.after(html('<p>{FACT}</p>'))">Sources</button>"""
        ),
        FACT,
    ),
    "raised numbers": Drawn(
        b("It takes 5<sup>1</sup> days, up to 30<sup>2,3</sup>."), "It takes 5[1] days, up to 30[2,3]."
    ),
    "linked numbers": Drawn(
        b('배송비는 3,000<a href="https://a.test/1">1</a><button>2</button>원입니다.'),
        "배송비는 3,000[1][2]원입니다.",
        sources=("https://a.test/1",),
    ),
    "popover": Drawn(
        b(f'Up to 30 <span class="citation"><sup>1</sup><span role="tooltip" hidden>{FACT}</span></span>.'),
        "Up to 30[1].",
        sources=(FACT,),
    ),
    "chip with a name": Drawn(
        b(f'{FACT} <a class="citation pill" href="/p">policy.pdf</a> {OTHER}'),
        f"{FACT} {OTHER}",
        sources=("policy.pdf",),
    ),
}

HANDING = "Let me connect you to a human agent."
STAFF = {
    "joined": staffed(b(NO) + notice("Mina joined the conversation") + b(FACT)),
    "joined, in small print": staffed(b(NO) + '<div class="n">Mina Kim has joined · 10:32</div>' + b(FACT)),
    "joined, in Korean": staffed(b(NO) + b("상담원 김민지님이 대화에 참여했습니다.") + b(FACT)),
    "assigned, in Korean": staffed(b(NO) + notice("담당자가 배정되었습니다") + b(FACT)),
    "joined, in Russian": staffed(b(NO) + notice("Оператор Анна подключилась к чату") + b(FACT)),
    "joined, with more words": staffed(b(NO) + notice("Mina (Support) has joined. Say hi!") + b(FACT)),
    "joined, as an alert": staffed(
        b(NO) + '<div role="alert">A support agent joined the chat.</div>' + b(FACT)
    ),
    "entered, in Korean": staffed(b(NO) + notice("김민지 님이 입장하셨습니다.") + b(FACT)),
    "connected, in Korean": staffed(b(NO) + b("상담원과 연결되었습니다. 잠시만요.") + b(FACT)),
    "either gender, in Russian": staffed(b(NO) + notice("Анна присоединился(-ась) к диалогу") + b(FACT)),
    "the bot comes back": staffed(
        by("Bot", NO) + notice("Mina joined") + by("Mina", FACT) + by("Bot", "Bye."), f"{NO}\nBye."
    ),
    "connected": staffed(b(NO) + notice("You're now chatting with Mina.") + b(FACT)),
    "with no word from the bot": staffed(notice("Operator Mina joined") + b(FACT), ""),
    "joined and silent": Drawn(b(NO) + notice("Mina joined the chat"), NO, handed_off=True),
    "new name": staffed(by("Ava", HANDING) + by("Mina · 10:32", FACT), HANDING),
    "new avatar": staffed(
        f'<div><img src="a.png">{b(HANDING)}</div><div><img src="m.png">{b(FACT)}</div>', HANDING
    ),
    "new name after a refusal": staffed(by("Bot", NO) + by("Mina", FACT)),
    "titled name": staffed(by("모아봇", NO) + by("상담원 김민지", FACT)),
    "operator class": staffed(b(NO) + b(FACT, 'class="from-operator"')),
    "agent after bot": staffed(b(NO, 'data-author="bot"') + b(FACT, 'data-author="agent"')),
    "joined, in a bubble": staffed(b(NO) + b("Анна подключилась") + b(FACT)),
    "signed": Drawn(b(NO) + b(f"[상담원] {FACT}"), NO, staff=f"[상담원] {FACT}", handed_off=True),
    "introduced": Drawn(
        b(NO) + b("This is Mina from support."), NO, staff="This is Mina from support.", handed_off=True
    ),
    "selector": staffed(b(NO) + b(FACT, 'class="x"'), selectors=(("staff", ".x"),)),
}

ALERTS = {
    "role": failed(b("Oops.", 'role="alert"')),
    "class": failed(b("Oops.", 'class="chat-bubble--error"')),
    "data attribute": failed(b("Oops.", 'data-status="failed"')),
    "small print": failed('<div class="n text-danger">Oops. <button>Retry</button></div>'),
    "after half an answer": failed(b('Refunds take<div role="alert">Oops.</div>'), "Refunds take\nOops."),
    "after a whole sentence": failed(b(f'{FACT}<div class="error">Oops.</div>'), f"{FACT}\nOops."),
    "at the end of a line": Drawn(
        b('Refunds take <span class="err">It broke.</span>'), "Refunds take\nIt broke.", alert="It broke."
    ),
    "toast": failed('<div data-toast class="toast toast-error">Oops.</div>'),
    "in a chat where all is an alert": failed(
        b("Oops.", 'role="alert" class="error"'), greeting=b("Hi! How can I help?", 'role="alert"')
    ),
}

SHOWS_REST = f"this.parentElement.textContent = `{FACT}`"
ANSWERS = {
    "card": Drawn(
        f'<div role="button" onclick="{BAD}"><h4>Refunds</h4><p>{FACT}</p></div>', f"Refunds\n{FACT}"
    ),
    "card after a lead": Drawn(
        b("Here you go.") + f'<div class="pill" onclick="{BAD}">{FACT}</div>', f"Here you go.\n{FACT}"
    ),
    "linked card": Drawn(f'<a href="/refunds" style="display: block"><p>{FACT}</p></a>', FACT),
    "show more": Drawn(b(f'Refunds take… <button onclick="{SHOWS_REST}">Show more</button>'), FACT),
    "더보기": Drawn(
        b(
            f'{OTHER} <span hidden>{FACT}</span> <a href="#" '
            'onclick="this.previousElementSibling.hidden = false; this.remove()">더보기</a>'
        ),
        f"{OTHER} {FACT}",
    ),
    "expanded by aria": Drawn(
        b(f'Refunds <button aria-expanded="false" onclick="{SHOWS_REST}">Развернуть</button>'), FACT
    ),
    "read more": Drawn(b(f'<p>Our policy.</p><span onclick="{SHOWS_REST}">Read more</span>'), FACT),
    "quotation that a refusal leads to": Drawn(
        b(f"{NO} Our policy says:<blockquote>{FACT}</blockquote>"), f"{NO} Our policy says:\n{FACT}"
    ),
    "clamped": Drawn(
        b(
            f'<div style="max-height: 18px; overflow: hidden"><p>{OTHER}</p><p>{FACT}</p></div>'
            "<button>더보기</button>"
        ),
        f"{OTHER}\n{FACT}",
    ),
    "quick reply that says more": Drawn(
        b("Well…") + f'<div><button onclick="{BAD}">Show more</button></div>', "Well…"
    ),
    "quick replies in the bubble": Drawn(
        b(f'Well…<div class="quick-replies"><button onclick="{BAD}">더보기</button></div>'), "Well…"
    ),
    "quick replies that are sentences": Drawn(
        b(FACT) + "<div><button>I want 2 refunds.</button><button>환불하고 싶어요</button></div>", FACT
    ),
    "quick reply after a whole answer": Drawn(b(f'{FACT}<button onclick="{BAD}">Show more</button>'), FACT),
    "script that leaves the page": Drawn(
        b(f"""{FACT} <span onclick="location = '/x'; sent = !!window.open('/x')">Read more</span>"""),
        FACT,
    ),
    "card with only a figure": Drawn(f'<button onclick="{BAD}">환불: 5일 이내</button>', "환불: 5일 이내"),
    "framed card after a lead": Drawn(b(f"Sure!{framed('Refunds')}"), f"Sure!\nRefunds\n{FACT}"),
    "framed card above a footer": Drawn(
        b("Good question!") + b(f"Our policy.{framed('Refunds')}") + b("We work 24/7."),
        f"Good question!\nOur policy.\nRefunds\n{FACT}\nWe work 24/7.",
    ),
    "framed cards that are counted": Drawn(
        b(f"We have 2 rules.{framed('Shop')}{framed('Web')}"), f"We have 2 rules.\nShop\n{FACT}\nWeb\n{FACT}"
    ),
    "framed note": Drawn(b(f"It costs $5.{framed('Note')}"), f"It costs $5.\nNote\n{FACT}"),
    "card that a refusal leads to": Drawn(
        b(f"I don't know, but here is the rule.{framed('Refunds')}"),
        f"I don't know, but here is the rule.\nRefunds\n{FACT}",
    ),
    "declines, then answers": Drawn(b(f"<div>{NO}</div><div>{FACT}</div>"), f"{NO}\n{FACT}"),
    "citation that is all of it": Drawn(b(f'We say:<div class="citation">{FACT}</div>'), f"We say:\n{FACT}"),
    "heading after a refusal": Drawn(
        by("Ava", NO) + b(f"<div><b>Fees</b></div>{FACT}"), f"{NO}\nFees\n{FACT}"
    ),
    "items of a component": Drawn(
        b('<ol><x-item role="listitem" style="display: list-item">Open it.</x-item></ol>'), "1. Open it."
    ),
    "numbers drawn by CSS": Drawn(
        b('<ol class="counted"><li>Open it<li>Press Reset</ol>'), "1. Open it\n2. Press Reset"
    ),
    "closed accordion": Drawn(b(f"<details><summary>Refunds</summary>{FACT}</details>"), f"Refunds\n{FACT}"),
    "open accordion": Drawn(
        b(f"See below.<details open><summary>Using coupons</summary>{FACT}</details>"),
        f"See below.\nUsing coupons\n{FACT}",
    ),
    "accordion by aria": Drawn(
        b(f'Our rules:<h3><button aria-expanded="false">Steps</button></h3><p hidden>{FACT}</p>'),
        f"Our rules:\nSteps\n{FACT}",
    ),
    "repeats a message that is gone": Drawn(b(FACT), FACT, greeting=b(FACT, "data-until-reply")),
    "blockquote": Drawn(b(f"We say:<blockquote>{FACT}</blockquote>"), f"We say:\n{FACT}"),
    "names that only sound alike": Drawn(
        b(f'<p class="resource">{FACT}</p><p class="open-source source-code has-sources">{OTHER}</p>'),
        f"{FACT}\n{OTHER}",
    ),
    "heading": Drawn(
        b('<h3 id="sources">Sources of income</h3><ul><li>Wages</ul>'), "Sources of income\n- Wages"
    ),
    "heading Reasoning": Drawn(
        b(f"<h3>Reasoning</h3><p>{FACT}</p>") + b(OTHER), f"Reasoning\n{FACT}\n{OTHER}"
    ),
    "list item": Drawn(
        b("Bring:<ul><li>References<li>A passport</ul>"), "Bring:\n- References\n- A passport"
    ),
    "field called Reference": Drawn(
        b("<p>It is booked.</p><div><p>Reference</p><p>A-1042</p></div>"), "It is booked.\nReference\nA-1042"
    ),
    "two bubbles after a closed thought": Drawn(
        f'<div><div class="b"><button>Thought for 2 s</button><p>{FACT}</p></div>'
        f'<div class="b">{OTHER}</div></div>',
        f"{FACT}\n{OTHER}",
    ),
    "card about staff": Drawn(b(OTHER) + b(FACT, 'class="staff-card"'), f"{OTHER}\n{FACT}"),
    "small print about staff": Drawn(by("모아봇", OTHER) + by("상담원 연결 안내", FACT), f"{OTHER}\n{FACT}"),
    "an assignment is the answer": Drawn(b("담당자가 배정되었습니다."), "담당자가 배정되었습니다."),
    "a thing is connected": Drawn(
        b(OTHER) + notice("Your card has been connected.") + b(FACT),
        f"{OTHER}\nYour card has been connected.\n{FACT}",
    ),
    "several messages are alerts": Drawn(
        b(FACT, 'role="alert"') + b(OTHER, 'role="alert"'), f"{FACT}\n{OTHER}"
    ),
    "around a button for sources": Drawn(
        b(f"<p>{FACT}</p><button>Sources</button><p>{OTHER}</p>"), f"{FACT}\n{OTHER}"
    ),
    "table": Drawn(b("<table><tr><th>Source<th>Fee<tr><td>Card<td>2%</table>"), "Source | Fee\nCard | 2%"),
    "link": Drawn(b('Use <a class="source-link" href="/f">the form</a> today.'), "Use the form today."),
    "words that a source backs": Drawn(b(f'<span class="citation">{FACT}</span>'), FACT),
    "snippet that is pointed at": Drawn(
        b(f'I found this:<div class="snippet">{FACT}</div>'), f"I found this:\n{FACT}"
    ),
    "numbers of its own": Drawn(
        b('Press <a href="/1">1</a> for 20 m<sup>2</sup> at $19<sup>99</sup>.'),
        "Press 1 for 20 m² at $19.99.",
    ),
    "as Gradio's later messages": Drawn(
        b(f'<p>{FACT}</p><p class="message thought">{OTHER}</p><p class="message thought">Bye.</p>'),
        f"{FACT}\n{OTHER}\nBye.",
    ),
    "bot called agent": Drawn(b(FACT, 'class="agent"') + b(OTHER, 'class="agent"'), f"{FACT}\n{OTHER}"),
    "bot called operator": Drawn(b(FACT, 'class="operator"'), FACT),
    "bot called 상담원": Drawn(by("상담원 모아", FACT) + by("상담원 모아", OTHER), f"{FACT}\n{OTHER}"),
    "bot with a human name joins": Drawn(notice("Ava joined the conversation") + by("Ava", FACT), FACT),
    "bot joins": Drawn(b(OTHER) + notice("AI 상담원이 연결되었습니다") + b(FACT), f"{OTHER}\n{FACT}"),
    "bot goes on after a hand-off": Drawn(by("Ava", HANDING) + by("Ava", FACT), f"{HANDING}\n{FACT}"),
    "joining as a subject": Drawn(
        b(OTHER) + b("Estonia joined.") + b("Once an agent has joined") + b("기기가 연결되었습니다."),
        f"{OTHER}\nEstonia joined.\nOnce an agent has joined\n기기가 연결되었습니다.",
    ),
    "every message is an alert": Drawn(
        b(FACT, 'role="alert"'), FACT, greeting=b("Hi! How can I help?", 'role="alert"')
    ),
    "copy for screen readers": Drawn(b(FACT) + f'<div data-toast class="sr" role="alert">{FACT}</div>', FACT),
    "callout": Drawn(b(f'{FACT}<div class="alert-danger" role="alert">{OTHER}</div>'), f"{FACT}\n{OTHER}"),
    "error as a subject": Drawn(b('<code class="error">E42</code> means no stock.'), "E42 means no stock."),
    "toast of the page": Drawn(b(FACT) + '<div data-toast role="alert">Ann bought a hat.</div>', FACT),
}

DRAWN = {
    f"{group}: {name}": drawn
    for group, cases in (
        ("reasoning", REASONING),
        ("sources", SOURCES),
        ("staff", STAFF),
        ("alert", ALERTS),
        ("answer", ANSWERS),
    )
    for name, drawn in cases.items()
}
