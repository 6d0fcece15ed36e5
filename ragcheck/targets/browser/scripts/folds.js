// The answer where it is not plain text: in a clickable card, in an accordion, or behind "Show more".

const MOST_PRESSES = 6; // a widget may redraw a message closed again and again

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
    if (control.matches("summary, form, label, [aria-expanded]") || isOffered(control)) return false;
    if (own.length > 1) return own.slice(1).some(({ text }) => isStatement(text) || /\d/.test(text));
    const [{ text, host }] = own;
    if (said.length && fontSize(host) < fontSize(said[0].host) * 0.85) return false; // small print
    const isAlone = ![...controls.keys()].some((it) => it !== control && parentOf(it) === parentOf(control));
    return isAlone && isStatement(text) && (!said.length || text.length > LONGEST_LABEL || /\d/.test(text));
  };
  const isOwnText = (line) =>
    [null, controlOf(line)].includes(line.host.closest(BUTTONS)) &&
    !["action", "more"].some((list) => reads(line.text, list)) &&
    !isStatus(line.text);
  const cards = [...controls].map(([control, own]) => [control, own.filter(isOwnText)]);
  return new Set(cards.flatMap(([control, own]) => (own.length && isCard(control, own) ? own : [])));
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

/** The boxes that set some of a reply's text apart: quotations and open accordions. */
function insetsIn(scene) {
  const togglers = new Set(scene.lines.map(controlOf).filter(isAccordion));
  const isOpen = (toggler) => toggler.ariaExpanded === "true" || parentOf(toggler).open;
  const isTitled = (toggler) => !["more", "less"].some((list) => reads(squeeze(toggler.textContent), list));
  const panels = [...togglers].filter((it) => isOpen(it) && isTitled(it)).map((it) => panelUnder(it, scene));
  const quotations = scene.rows.flatMap((row) => [...row.querySelectorAll("blockquote, aside, figure")]);
  return [...panels, ...quotations].filter(Boolean);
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
  const hasSiblings = childElements(parentOf(control)).some(
    (it) => it !== control && shapeOf(it) === shapeOf(control) && isClickable(it),
  );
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
  // Quick replies come in a box of their own.
  const standsInText = bubble && holds(bubble, control) && holds(parentOf(control), last.host);
  return !hasSiblings && (hasMark(control, "expander") || standsInText || hidesText || (isAttached && isCut));
}

/** Opens one thing whose text is not in the page until it is opened. It never presses a link or a quick reply. */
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
  control.click();
}
