// What Python may call. Elements travel as numbers.

const numberOrNull = (element) => (element ? numberOf(element) : null);

/** Outlines what was found, for a screenshot. */
function mark() {
  const hostsOf = (...kinds) => chat.reply.filter(({ kind }) => kinds.includes(kind)).map(({ host }) => host);
  const parts = [
    ["input", "#2563eb", [currentInput()]],
    ["send", "#9333ea", [select(chat.selectors.send) ?? sendButtonFor(chat.input)]],
    ["question", "#d97706", [chat.echo?.host]],
    ["reply", "#16a34a", hostsOf("said", "inset", "card", "fold")],
    ["reasoning", "#64748b", hostsOf("reasoning")],
    ["sources", "#0891b2", hostsOf("sources")],
  ];
  for (const [name, colour, elements] of parts) {
    [...new Set(elements)].filter(Boolean).forEach((element, index) => {
      element.style.outline = `2px solid ${colour}`;
      if (index) return;
      const tag = Object.assign(document.createElement("div"), { textContent: name, popover: "manual" });
      const { right, top } = boxOf(element);
      tag.style.cssText = `position:fixed;inset:${Math.max(top - 17, 0)}px ${Math.max(innerWidth - right - 2, 0)}px auto auto;
        margin:0;border:0;padding:0 4px;font:bold 11px/15px sans-serif;color:white;background:${colour}`;
      document.documentElement.appendChild(tag).showPopover();
    });
  }
}

/** A selector for the bot's messages, if one takes this reply, leaves out the echo, and is named like a message. */
function messageSelector() {
  const read = () => readTurn() && chat.reply.map(({ kind, text }) => `${kind} ${text}`).join("\n");
  const expected = read();
  const { selectors, reply, echo, panel } = chat;
  const first = reply.find(({ kind }) => kind === "said");
  const candidates = first ? ancestry(first.host, panel).flatMap(namingsOf) : [];
  return (
    candidates.find((selector) => {
      if (
        !/bot|assistant|agent|incoming|received|\bai\b/i.test(selector) ||
        /first|last|#|aria-label/.test(selector)
      )
        return false;
      if (echo && selectAll([selector]).some((element) => holds(element, echo.host))) return false;
      chat.selectors = { ...selectors, message: [selector] };
      const same = read() === expected;
      chat.selectors = selectors;
      readTurn();
      return same;
    }) ?? ""
  );
}

/** Selectors for the parts of a finished chat that config does not name, or names wrongly. */
function replySelectors(sentByButton) {
  const send = sentByButton && !select(chat.selectors.send) && sendButtonFor(currentInput());
  return {
    send: send ? selectorFor(send) : "",
    message: selectAll(chat.selectors.message).length ? "" : messageSelector(),
  };
}

let lastRead = { at: 0 };

/** Waits a while for a change, and reads the chat. Styles change unobserved, so a reading is soon too old. */
async function watchTurn(milliseconds) {
  const stale =
    (await nextChange(milliseconds)) ||
    performance.now() - lastRead.at > 1000 ||
    lastRead.before !== chat.before;
  if (stale) lastRead = { at: performance.now(), before: chat.before, view: readTurn() };
  const draft = chat.input.isConnected ? valueOf(chat.input) : "";
  return { ...lastRead.view, draft, timers: timers.size };
}

const api = {
  survey,
  attach,
  readIdle,
  beginTurn,
  keepEarlyReply,
  mark,
  replySelectors,
  inputSelector: () => (select(chat.selectors.input) ? "" : selectorFor(currentInput())),
  watchTurn,
  invalid: (selectors) => selectors.filter((selector) => !isSelector(selector)),
  find: (selectors) => numberOrNull(select(selectors)),
  findButton: (wanted) => numberOrNull(buttonFor(wanted)),
  findField: (key) => numberOrNull(fieldFor(key)),
  findSubmit: (field) => numberOrNull(submitButtonFor(numbered[field])),
  findSend: () => numberOrNull(select(chat.selectors.send) ?? sendButtonFor(currentInput())),
  input: () => numberOf(currentInput()),
  element: (element) => numbered[element],
  click: (element) => click(numbered[element]),
  focus: (element) => focus(numbered[element]),
  refocus: (element) => numbered[element].focus(),
  value: (element) => valueOf(numbered[element]),
  kind: (element) => numbered[element].type ?? "",
  selectorFor: (element) => selectorFor(numbered[element]),
  sureSelector: (element) => sureSelector(numbered[element]),
  likelyLaunchers,
  describeFrame: (frame) => (isShown(frame) ? wordsFor(frame) : null),
};
Object.defineProperty(window, "__ragcheck", { value: api });
