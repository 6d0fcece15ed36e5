// Follows one chat: what it showed before a question, and the reply.

const chat = {
  input: null,
  selectors: null,
  question: "",
  before: [],
  askedAt: 0,
  labels: null,
  usual: null,
  pressed: new Set(),
  oldToasts: new Map(),
  idleSigns: new Set(),
  panel: null,
  reply: [],
  early: new Set(),
};

/** The input, which many widgets replace once the conversation starts. */
function currentInput() {
  if (!chat.input.isConnected || !chat.input.checkVisibility()) {
    const fields = textFields();
    const scored = fields
      .filter((field) => !isDecoy(field, fields))
      .map((field) => [chatScore(field, window !== top), field]);
    const [score, best] = scored.sort(([one], [other]) => other - one)[0] ?? [0];
    chat.input = select(chat.selectors.input) ?? (score >= SURE_INPUT ? best : chat.input);
  }
  return chat.input;
}

/** The part of the page that holds both the messages and the input. */
function panelOf(input) {
  if (!input.isConnected) return chat.panel?.isConnected ? chat.panel : document.body;
  const log = logNear(input);
  const floating = ancestry(input).findLast(
    (outer) => styleOf(outer).position === "fixed" && boxOf(outer).height > 200,
  );
  const named = ancestry(input, document.body).findLast((outer) => isNamed(outer, "chat"));
  return log ? commonAncestor(log, input) : (floating ?? named ?? document.body);
}

/** Takes up the chat that `input` belongs to. */
function attach({ element, selectors }) {
  Object.assign(chat, { input: numbered[element], selectors, panel: null, labels: null, usual: null });
}

/** What the chat shows while no question is pending. */
function readIdle() {
  const input = currentInput();
  const panel = panelOf(input);
  const lines = linesOf(panel).filter((line) => !isStatus(line.text));
  return {
    lines: lines.map((line) => spokenText(line)).filter(Boolean),
    busy: isTypingAsConfigured() || busySigns(panel).some(({ sign }) => sign !== UNFINISHED),
    usable: input.isConnected && isShown(input) && isEnabled(input),
  };
}

/** Remembers what is there, so that only what follows `question` counts. */
function beginTurn(question) {
  const panel = panelOf(currentInput());
  const before = linesOf(document.body).map((line) => ({ ...line, shape: shapeOf(line.host) }));
  const isOffer = (line) => line.pieces.some((piece) => piece.kind);
  chat.labels ??= new Set(before.filter((line) => holds(panel, line.host) && !isOffer(line)).map(labelKey));
  chat.usual ??= usualIn(logNear(chat.input) ?? panel, panel, before);
  Object.assign(chat, {
    question,
    before,
    askedAt: changes,
    echo: null,
    early: new Set(),
    pressed: new Set(),
    oldToasts: new Map(shownToasts().map((element) => [element, element.textContent])),
    panel: null,
    idleSigns: new Set(busySigns(panel).map(({ element }) => element)),
  });
}

/** Keeps what has been read in the reply, should the question yet be drawn below it. */
function keepEarlyReply() {
  if (!chat.echo) chat.early = new Set(chat.reply.map(({ host }) => host));
}

/** The elements that came with the `listed` lines. Its `rows` are the outermost of them. */
function sceneOf(listed, { lines, list, echo }) {
  const isListed = new Set(listed.map((line) => line.pieces));
  const older = lines.filter(
    (line) =>
      !isListed.has(line.pieces) && !isLabelLike(line.text) && !line.pieces.some((piece) => piece.kind),
  );
  const shared = withAncestors([list, echo?.host, chat.input, ...older.map((line) => line.host)]);
  const around = keptIn(new Map(), (element) => ancestry(element).filter((outer) => !shared.has(outer)));
  return {
    lines: listed,
    around,
    shared,
    rows: [...new Set(listed.map((line) => around(line.host).at(-1)))].filter(Boolean),
    drawn: withAncestors(listed.flatMap((line) => line.pieces.map((piece) => piece.host))),
  };
}

/** The lines as Python gets them, which shown.py describes. */
function entriesOf(listed, said, { scene, echo, list, isMessage }) {
  const spoken = new Map(said.map((line) => [line.pieces, line]));
  const cards = cardsAmong(listed.filter(isMessage), said);
  const extracts = new Map(extractsAmong(listed.filter(isMessage), said, scene));
  const insets = insetsIn(scene);
  const senderOf = sendersAmong(listed, spoken, scene, echo);
  const listOf = ({ host }) => host.closest("li")?.parentElement;
  return listed.flatMap((line) => {
    const own = spoken.get(line.pieces);
    const group =
      (cards.has(line) && controlOf(line)) || (bubbleOf(line, list) ?? scene.around(line.host).at(-1));
    const entry = (kind, text, more) => (text ? [{ host: line.host, group, kind, text, ...more }] : []);
    if (line.block) return entry(line.block.part, !line.isLabel && spokenText(line, echo));
    const alert = alertOn(line, said, scene, list);
    const more = { alert, ...senderOf(line) };
    // Where the question is an item of the same list, the bullet is the widget's and not the bot's.
    const isRow = echo && listOf(echo) && listOf(line) === listOf(echo);
    const isInset = insets.some((inset) => holds(inset, line.host));
    if (extracts.has(line) && !controlOf(line))
      return entry("card", spokenText(line, echo), { ...more, group: extracts.get(line) });
    const text = own && (isRow ? "" : line.marker) + own.said;
    if (own) return entry(isInset ? "inset" : "said", text, { ...more, ...placeOf(line, scene) });
    if (cards.has(line)) return entry("card", line.marker + line.text, more);
    const folded = isMessage(line) ? foldAt(line, scene) : [];
    if (folded.length) return folded.flatMap(({ kind, text }) => entry(kind, text, more));
    const isPlain = line.pieces.some((piece) => !piece.kind && hasWords(piece.text));
    const words = isPlain && squeeze(line.pieces.map((piece) => (piece.kind ? "" : piece.text)).join(""));
    if (isProgress(words || "")) return [];
    return alert || more.isStaff
      ? entry("said", alert ? words : spokenText(line), more)
      : entry("note", words, more);
  });
}

function inBubbles(entries) {
  const bubbles = [];
  entries.forEach(({ host, group, ...entry }, index) => {
    if (!index || group !== entries[index - 1].group) bubbles.push([]);
    bubbles.at(-1).push(entry);
  });
  return bubbles;
}

function readTurn() {
  marksNow.clear();
  const input = currentInput();
  const { lines, fresh, echo, panel, list, after } = locate(input);
  chat.echo = echo;
  const composer = list === panel && input.isConnected ? ancestry(input, panel).at(-1) : null;
  const inList = (line) => holds(list, line.host) && !(composer && holds(composer, line.host));
  const within = (elements) => (line) => elements.some((element) => holds(element, line.host));

  const messages = selectAll(chat.selectors.message);
  const trusted = messages.length > 0;
  const isMessage = trusted ? within(messages) : () => true;
  const drawn = trusted
    ? (echo ? after : fresh).filter((line) => isMessage(line) || (inList(line) && after.includes(line)))
    : after.filter(inList);
  const whole = drawn.flatMap(splitAtError);
  const setting = {
    echo,
    lines,
    list,
    trusted,
    input: input.isConnected ? input : panel,
    labels: chat.labels,
  };
  const scene = sceneOf(whole, setting);

  const allSigns = busySigns(panel).filter(({ element }) => !chat.idleSigns.has(element));
  const indicators = allSigns.filter(({ sign }) => sign === INDICATOR).map(({ element }) => element);
  const inIndicator = within([...selectAll(chat.selectors.typing), ...indicators]);
  const spokenAmong = (some) =>
    withoutFurniture(
      some.filter((line) => !line.block && isMessage(line) && !inIndicator(line)),
      setting,
    );
  const atFirst = spokenAmong(whole);
  const { blocks, mayBeReasoning } = findBlocks(scene, atFirst);
  const listed = splitByBlocks(whole, blocks).filter((line) => line.block || !inIndicator(line));
  const spoken = blocks.length ? spokenAmong(listed) : atFirst;
  const said = spoken.filter((line) => !isProgress(line.said));
  const entries = entriesOf(listed, said, { scene, echo, list, isMessage });
  chat.reply = entries.filter(({ kind }) => kind !== "note");

  // Progress text above the reply's last line is only left over.
  const lastSaid = fresh.findLastIndex((line) => line.host === (said.at(-1) ?? echo?.last)?.host);
  const inBlock = within(blocks.flatMap(elementsOf));
  const isCurrent = (line, index) => holds(panel, line.host) && (index > lastSaid || !inList(line));
  const progresses = fresh.some(
    (line, index) => reads(line.text, "progress") && isCurrent(line, index) && !inBlock(line),
  );
  const signs = signsBeside(allSigns, blocks, said);
  const sure = isTypingAsConfigured() ? INDICATOR : signs.find(({ sign }) => sign !== UNFINISHED)?.sign;
  const busy = sure ?? (progresses || isProgress(spoken.at(-1)?.said ?? "") ? "progress text" : "");
  const view = {
    bubbles: inBubbles(entries),
    ...partsOf(blocks, listed),
    toasts: newToasts(panel, scene),
    usual: { text: chat.usual.text, marksBot: chat.usual.marksBot },
    echoed: Boolean(echo),
    pressed: chat.pressed.size > 0,
    selected: trusted,
    busy,
    doubt: signs[0]?.sign ?? (mayBeReasoning ? UNFINISHED : ""),
    locked: !input.isConnected || !isEnabled(input),
    open: Boolean(echo) || (input.isConnected && isShown(input)),
  };
  if (!busy) expand(listed, said, blocks, { scene, list });
  return view;
}
