"use strict";

const { greeting, greetingDelay, failed } = document.body.dataset;
const BULLET = /^\s*[-*•]\s+(?=\S)/;
const BOLD = /\*\*(?=\S)([^*]+)\*\*/;
let nodeCount = 0;

const fromTemplate = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);

/** As a real messenger does, it draws Markdown's bold. Any other markup stays text. */
const withBold = (line) =>
  line.split(BOLD).map((text, n) => (n % 2 ? Object.assign(document.createElement("b"), { textContent: text }) : text));

/** Each line is a node of its own: an empty one is a spacer, and a bullet is `li > div`. */
function drawLines(bubble, text) {
  const nodes = bubble.querySelectorAll("div");
  text.split(/\r?\n/).forEach((line, index) => {
    const node = nodes[index] ?? bubble.appendChild(document.createElement("div"));
    node.id ||= `node-${++nodeCount}`;
    if (BULLET.test(line) && node.parentElement === bubble) {
      if (node.previousElementSibling?.tagName !== "UL") node.before(document.createElement("ul"));
      node.previousElementSibling.appendChild(document.createElement("li")).append(node);
    }
    const shown = line.replace(BULLET, "");
    if (node.drawn !== shown) node.replaceChildren(...withBold(shown).filter(Boolean));
    node.drawn = shown;
  });
}

async function* replyPieces(chat, text) {
  const response = await fetch("/messages", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ chat, text }),
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const events = (unread + read.value).split("\n\n");
    unread = events.pop();
    for (const data of events.map((event) => event.slice("data: ".length))) {
      if (data === "[DONE]") return;
      yield JSON.parse(data).delta;
    }
  }
  throw new Error("The reply was cut off.");
}

function openChat() {
  const chat = crypto.randomUUID();
  const screen = fromTemplate("chat");
  const [scroller, log, typing, failure, form, input] = [
    ".scroller", "section", "[class*=Typing]", ".failure", "form", "textarea",
  ].map((selector) => screen.querySelector(selector));

  const addMessage = (kind) => log.appendChild(fromTemplate(kind)).querySelector(".bubble");
  const show = (bubble, text) => {
    drawLines(bubble, text);
    scroller.scrollTop = scroller.scrollHeight;
  };

  // The greeting comes late, after the input is there. The bot says one thing at a time.
  let botTurn = new Promise((resolve) => setTimeout(resolve, greetingDelay * 1000)).then(() =>
    show(addMessage("bot-message"), greeting),
  );

  async function answer(question) {
    typing.replaceChildren(fromTemplate("typing"));
    scroller.scrollTop = scroller.scrollHeight;
    let bubble;
    let text = "";
    try {
      for await (const piece of replyPieces(chat, question)) {
        bubble ??= addMessage("bot-message");
        show(bubble, (text += piece));
      }
      typing.replaceChildren();
    } catch {
      // The typing sign stays, so that half a reply is not taken for a whole one.
      failure.textContent = failed;
      failure.hidden = false;
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const question = input.value.trim();
    if (!question) return;
    input.value = "";
    failure.hidden = true;
    addMessage("user-message").textContent = question;
    botTurn = botTurn.then(() => answer(question));
  });
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });

  document.querySelector("[data-ch-testid=lounge]").replaceWith(screen);
  input.focus();
}

document.querySelector(".start").addEventListener("click", openChat);
