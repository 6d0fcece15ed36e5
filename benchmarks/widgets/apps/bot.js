// The scripted bot, for widgets that leave the wire to their host.

export const GREETING = "Hello! How can I help you today?";
export const AVATAR = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">
  <circle cx="1" cy="1" r="1" fill="teal"/></svg>`;
export const clock = () => new Date().toTimeString().slice(0, 5);

/** Calls `take(event)` for each event of the reply. A socket gives the driver no sign of the end. */
function listen(q, take) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => socket.send(JSON.stringify({ q }));
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const event = JSON.parse(data);
      take(event);
      if (event.done) resolve();
    };
  });
}

/** Calls `draw(bubble, text so far, isNew)` for each word. */
export async function ask(q, draw) {
  const texts = [];
  await listen(q, ({ bubble, text }) => {
    if (!text) return;
    const isNew = !(bubble in texts);
    texts[bubble] = (texts[bubble] ?? "") + text;
    draw(bubble, texts[bubble], isNew);
  });
  return texts;
}

/** Calls `draw({ reasoning, text, sources, error, done })` at once and whenever the reply grows. */
export function follow(q, draw) {
  let reply = { reasoning: "", text: "", sources: [], error: "", done: false };
  let current = 0;
  draw(reply);
  return listen(q, ({ thought = "", bubble = current, text = "", ...ending }) => {
    const added = (bubble === current ? "" : "\n\n") + text;
    current = bubble;
    reply = { ...reply, reasoning: reply.reasoning + thought, text: reply.text + added, ...ending };
    draw(reply);
  });
}
