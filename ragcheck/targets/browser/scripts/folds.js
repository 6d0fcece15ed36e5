// The answer where it is not plain text: in a clickable card, in an accordion, or behind "Show more".

const MOST_PRESSES = 6; // a widget may redraw a message closed again and again
const LONGEST_LEAD = 80;

/** The one control that holds all the words of `line`. */
function controlOf(line) {
  const controls = new Set(line.pieces.filter((piece) => hasWords(piece.text)).map((piece) => piece.control));
  return controls.size === 1 ? [...controls][0] : undefined;
}

const isOffered = (control) =>
  ancestry(control)
    .slice(0, 3)
    .some((outer) => hasMark(outer, "offers"));
const isStatement = (text) => endsSentence(text) && !/[?？]\W*$|[까나가]요\W*$/.test(text);

/** The lines of clickable cards. A quick reply is short or a question, and mostly one of several. */
function cardsAmong(lines, said) {
  const spoken = new Set(said.map((line) => line.pieces));
  const pressable = lines.filter((line) => !line.block && !spoken.has(line.pieces) && controlOf(line));
  const controls = Map.groupBy(pressable, controlOf);
  const isCard = (control, own) => {
    if (control.matches("summary, form, label, [aria-expanded]")) return false;
    if (isOffered(control) && (said.length || own.length === 1 || controls.size > 1)) return false;
    if (own.length > 1) return own.slice(1).some(({ text }) => isStatement(text) || /\d/.test(text));
    const [{ text, host }] = own;
    if (said.length && fontSize(host) < fontSize(said[0].host) * 0.85) return false; // small print
    const isAlone = ![...controls.keys()].some((it) => it !== control && parentOf(it) === parentOf(control));
    if (!said.length) return isAlone && (isStatement(text) || (/\d/.test(text) && !text.endsWith("?")));
    return isAlone && isStatement(text) && (text.length > LONGEST_LABEL || /\d/.test(text));
  };
  const isOwnText = (line) =>
    [null, controlOf(line)].includes(line.host.closest(BUTTONS)) &&
    !["action", "more"].some((list) => reads(line.text, list)) &&
    !isStatus(line.text);
  const cards = [...controls].map(([control, own]) => [control, own.filter(isOwnText)]);
  return new Set(cards.flatMap(([control, own]) => (own.length && isCard(control, own) ? own : [])));
}

/** Each line, with its frame, of the cards under the bot's words that hold only a title and plain sentences. */
function extractsAmong(lines, said, scene) {
  const isFramed = (it) =>
    ["Top", "Right"].every((side) => parseFloat(styleOf(it)[`border${side}Width`]) > 0);
  const frameOf = (line) => scene.around(line.host).find(isFramed);
  const standsUnder = (frame, line) =>
    holds(scene.around(line.host).at(-1), frame) &&
    !(frameOf(line) && shapeOf(frameOf(line)) === shapeOf(frame));
  const wordsAbove = (frame) =>
    said
      .slice(
        0,
        Math.max(
          said.findIndex((line) => holds(frame, line.host)),
          0,
        ),
      )
      .filter((line) => standsUnder(frame, line));
  const isExtract = (frame, [title, ...body]) =>
    wordsAbove(frame).length &&
    !frame.querySelector("li, table, pre, img") &&
    !hasMark(frame, "callout", "warning", "danger", "error", "alert", "answer") &&
    isLabelLike(title.text) &&
    !reads(title.text, "callout") &&
    !chat.labels.has(labelKey(title)) &&
    body.length &&
    body.every((line) => /[.!?。…]$/.test(line.text) && lookOf(line.host) !== lookOf(title.host));
  const frames = Map.groupBy(
    lines.filter((line) => !line.block),
    frameOf,
  );
  const extracts = [...frames].filter(([frame, own]) => frame && isExtract(frame, own));
  return extracts.flatMap(([frame, own]) => own.map((line) => [line, frame]));
}

/** What an accordion's `toggler` opens and closes. */
function panelUnder(toggler, scene) {
  if (toggler.matches("summary")) return parentOf(toggler);
  const head = scene
    .around(toggler)
    .findLast((outer) => outer.textContent.trim() === toggler.textContent.trim());
  return controlledBy(toggler) ?? (head && followersOf(head, scene)[0]);
}

const isAccordion = (control) =>
  control?.matches('summary, [aria-expanded]:not([aria-haspopup]:not([aria-haspopup="false"]))');

/** If `line` is the title of an accordion: that title, and the text that is folded away under it. */
function foldAt(line, scene) {
  const toggler = controlOf(line);
  const panel =
    isAccordion(toggler) && !line.pieces.some((piece) => piece.aside) && panelUnder(toggler, scene);
  if (!panel || !toggler.textContent.trim().endsWith(line.pieces.at(-1).text.trim())) return [];
  const title = ["more", "less", "action"].some((list) => reads(line.text, list)) ? [] : [line.text];
  const isOpen = toggler.matches("summary") ? panel.open : toggler.ariaExpanded === "true";
  if (isOpen) return title.map((text) => ({ kind: "inset", text }));
  if (!toggler.matches("summary") && (scene.drawn.has(panel) || !title.length)) return [];
  const folded = foldedLines([panel], (it) => it === toggler || it.matches("button, form"));
  return folded.length ? [...title, ...folded].map((text) => ({ kind: "fold", text })) : [];
}

/** The boxes that set some of a reply's text apart: quotations, open accordions and related reading. */
function insetsIn(scene) {
  const togglers = new Set(scene.lines.map(controlOf).filter(isAccordion));
  const isOpen = (toggler) => toggler.ariaExpanded === "true" || parentOf(toggler).open;
  const isTitled = (toggler) => !["more", "less"].some((list) => reads(squeeze(toggler.textContent), list));
  const panels = [...togglers].filter((it) => isOpen(it) && isTitled(it)).map((it) => panelUnder(it, scene));
  const all = (selector) => scene.rows.flatMap((row) => [...row.querySelectorAll(selector)]);
  const related = all(MARKDOWN)
    .filter((it) => it.nextElementSibling?.matches("ul, ol") && reads(squeeze(it.textContent), "sources"))
    .flatMap((heading) => [heading, heading.nextElementSibling]);
  return [...panels, ...all("blockquote, aside, figure"), ...related].filter(Boolean);
}

/** The `message` that a line stands in, and what kind of `box` holds it there. Markdown makes no boxes. */
function placeOf(line, scene) {
  const chain = scene.around(line.host);
  const message = chain.findLast((it) => styleOf(it).backgroundColor !== "rgba(0, 0, 0, 0)") ?? chain.at(-1);
  const isBox = (it) =>
    !it.matches(`${PROSE}, ul, ol`) &&
    !/^inline/.test(styleOf(it).display) &&
    (it.className || isPainted(it) || isSetApart(it));
  const box = ancestry(line.host, message).find(isBox) ?? message;
  const isMarkdown = line.marker || line.host.closest("table, pre");
  return message && !isMarkdown ? { message: numberOf(message), box: `${box.classList[0]}` } : {};
}

/** Whether `control` shows the rest of a message. A quick reply may say "Show more" too, and would be sent. */
function showsMore(control, said, blocks, { scene, list }) {
  if (!reads(squeeze(control.textContent), "more") || control.matches("summary")) return false;
  if (control.ariaExpanded) return control.ariaExpanded === "false";
  const message = scene
    .around(parentOf(control))
    .find((outer) => said.some((line) => holds(outer, line.host)));
  if (!message || isOffered(control)) return false;
  const last = said.findLast((line) => holds(message, line.host));
  const bubble = bubbleOf(last, list);
  const isAttached = (bubble && holds(bubble, control)) || !isPainted(control);
  const isOtherOffer = (it) =>
    it.matches(BUTTONS) && hasWords(it.textContent) && !reads(squeeze(it.textContent), "action");
  const others = childElements(parentOf(control)).filter((it) => it !== control && !isRealLink(it));
  const hasTwin = others.some((it) => shapeOf(it) === shapeOf(control) && isClickable(it));
  const isFolded = (it) =>
    !it.checkVisibility() || (styleOf(it).position !== "absolute" && boxOf(it).height <= 1);
  const isRest = (it) =>
    !scene.drawn.has(it) &&
    !UNREAD.has(it.localName) &&
    /\S\s+\S/.test(it.textContent) &&
    isFolded(it) &&
    !it.closest(`details, [role="tooltip"], ${BUTTONS}`) &&
    !blocks.flatMap(elementsOf).some((outer) => holds(outer, it));
  const hidesText = [...(bubble ?? message).querySelectorAll("*")].some(isRest);
  const isCut = /(…|\.\.\.)$/.test(last.said);
  // Quick replies are drawn as buttons, mostly several in a box of their own, and follow a whole answer.
  const standsInText = holds(bubble ?? message, control) && holds(parentOf(control), last.host);
  const isLead = said.length === 1 && last.said.length <= LONGEST_LEAD && !/\d/.test(last.said);
  const mayGoOn = !isPainted(control) || !endsSentence(last.said) || isLead;
  const endsText = standsInText && mayGoOn && !others.some(isOtherOffer);
  return !hasTwin && (hasMark(control, "expander") || hidesText || (isAttached && isCut) || endsText);
}

/** Clicks `control`, but lets its script neither leave the page nor open a window. */
function pressInPlace(control) {
  const [open, stay] = [window.open, (event) => event.preventDefault()];
  window.open = () => null;
  window.navigation?.addEventListener("navigate", stay);
  control.click();
  window.open = open;
  unwatchedTimeout(() => window.navigation?.removeEventListener("navigate", stay), 500);
}

/** Opens one thing whose text is not in the page until it is opened. It never presses a link. */
function expand(lines, said, blocks, setting) {
  if (chat.pressed.size >= MOST_PRESSES) return;
  const controls = new Set(
    lines.flatMap((line) => (line.block ? [] : line.pieces.map((piece) => piece.control))),
  );
  const closed = [...controls].filter((it) => it?.ariaExpanded === "false" && hasWords(it.textContent));
  const isEmpty = (toggler) => !hasWords(panelUnder(toggler, setting.scene)?.textContent ?? "");
  const isWholeReply =
    !said.length && !blocks.length && closed.length === 1 && isAccordion(closed[0]) && isEmpty(closed[0]);
  const isInBlock = (toggler) =>
    setting.scene.around(parentOf(toggler)).some((outer) => hasMark(outer, "reasoning", "sources"));
  const sourceLists = blocks.filter(
    ({ part, toggler, label, body }) =>
      part === "sources" &&
      toggler &&
      (toggler.ariaExpanded ? toggler.ariaExpanded === "false" : isInBlock(toggler)) &&
      !foldedLines(body, (it) => it === label).length,
  );
  const control = [
    ...[...controls].filter((it) => it && showsMore(it, said, blocks, setting)),
    ...(isWholeReply ? closed : []),
    ...sourceLists.map(({ toggler }) => toggler),
  ].find(
    (it) => !chat.pressed.has(it) && !ancestry(it).some(isRealLink) && !(it.form && it.type === "submit"),
  );
  if (!control) return;
  chat.pressed.add(control);
  pressInPlace(control);
}
