// Finds the blocks of a reply that hold the bot's reasoning or its sources, open or closed.
// A block has its `part`, the elements of its `body`, and maybe a `label` over them.

const TOGGLERS = 'summary, button, [role="button"], [aria-expanded]';
const MARKDOWN = "h1, h2, h3, h4, h5, h6, p, b, strong, em";
const FILE_NAME = /^[^\n]{1,60}\.(pdf|docx?|md|txt|xlsx?|csv|pptx?|hwpx?|html?)(\W+(p|page)\W*\d+\W?)?$/i;

const elementsOf = ({ label, body }) => (label ? [label, ...body] : body);
const partCalled = (text) =>
  reads(text, "sources") ? "sources" : reads(text, "thought") || reads(text, "reasoning") ? "reasoning" : "";

const togglerIn = (label) =>
  label.matches(TOGGLERS) || startsPointer(label) ? label : label.querySelector(TOGGLERS);

const controlledBy = (toggler) => toggler.getRootNode().getElementById(toggler.getAttribute("aria-controls"));

/** Whether other words share a line with `element`. */
function standsInSentence(element) {
  const isInline = (node) =>
    node.nodeType === Node.TEXT_NODE || /^inline/.test(node.nodeType === 1 && styleOf(node).display);
  const isText = (node) =>
    node !== element &&
    isInline(node) &&
    hasWords(node.textContent) &&
    (!node.matches || node.matches("b, strong, em, i"));
  return isInline(element) && childrenOf(parentOf(element)).some(isText);
}

/** Whether `element` is drawn as an aside: slanted, small, faint or behind a rule. */
function isSetApart(element) {
  const [style, outer] = [styleOf(element), styleOf(parentOf(element))];
  const isRuled = parseFloat(style.borderLeftWidth) > 0 && !parseFloat(style.borderTopWidth);
  const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
  const isGrey =
    style.color !== outer.color && red > 95 && red < 180 && Math.abs(red - green) + Math.abs(red - blue) < 60;
  return style.fontStyle === "italic" || style.opacity < 0.9 || isRuled || isGrey || isSmaller(element);
}

function followersOf(element, scene) {
  const siblings = childElements(parentOf(element));
  return siblings
    .slice(siblings.indexOf(element) + 1)
    .filter((it) => !scene.shared.has(it) && !UNREAD.has(it.localName) && hasWords(it.textContent));
}

/** The block under `label`, if the whole text of that is "Thought for 3 s", "Sources" or the like. */
function labelledBlock(label, scene, told) {
  const text = label.textContent.length < 200 ? squeeze(label.textContent) : "";
  const part = partCalled(text);
  if (!part || label.closest("table, li > *, dl, pre") || label.matches("a[href], :has(a[href])"))
    return null;
  const [wrapper, toggler] = [parentOf(label), togglerIn(label)];
  if (!toggler && standsInSentence(label)) return null;
  const followers = followersOf(label, scene);
  const block = (body, more) => ({ part, label, toggler, body, isList: true, ...more });

  const controlled = toggler && controlledBy(toggler);
  const folded = followers.filter((it) => !scene.drawn.has(it));
  if (label.matches("summary")) return block([wrapper]);
  if (controlled) return block([controlled]);
  if (toggler?.ariaExpanded === "true") return block(followers.slice(0, 1));
  if (toggler?.ariaExpanded === "false" || (folded.length && folded[0] === followers[0]))
    return block(folded.slice(0, 1));

  // What follows a mere caption may be the answer, so something else must show where the block ends.
  const isHeading = !toggler && label.matches(MARKDOWN);
  const leads =
    !scene.shared.has(wrapper) && childElements(wrapper).find((it) => hasWords(it.textContent)) === label;
  const row = scene.around(label).at(-1);
  const sharesRow = (line) => holds(row, line.host);
  const isOwnBox = leads && (told.after(wrapper).some(sharesRow) || told.before(wrapper).some(sharesRow));
  if (isOwnBox) return block([wrapper]);
  if (part === "sources" && !isHeading && followers.length && told.before(label).length)
    return block(followers);
  const isThought = reads(text, "thought");
  if (followers.length && (isThought || !isHeading) && isSetApart(followers[0]))
    return block(followers.filter(isSetApart));
  if (isThought && leads && !toggler && told.inside(wrapper).length)
    return block([wrapper], { isUnsure: true });
  return toggler || (isThought && !isProgress(text)) ? block([]) : null;
}

/** A card beside the answer, with a file's name over an extract of it. */
function fileCard(title, scene, told) {
  const card = parentOf(title);
  if (title.textContent.length > 100 || !FILE_NAME.test(title.textContent.trim())) return null;
  if (scene.shared.has(card) || childElements(card)[0] !== title || title.matches(`${PROSE}, a, :has(a)`))
    return null;
  const quotes = followersOf(title, scene).some((it) => endsSentence(squeeze(it.textContent)));
  return quotes && !standsInSentence(title) ? { part: "sources", body: [card], isUnsure: true } : null;
}

/** The block that `element` is, going by what the page calls it. */
function namedBlock(element, scene, told) {
  const called = partCalled(element.ariaLabel ?? "");
  const isSure = isMarked(element, "reasoning", "sources") || (called && !element.matches(TOGGLERS));
  if (!isSure && !isMarked(element, "maybeReasoning", "maybeSources")) return null;
  const inner = [...element.querySelectorAll("*")];
  const text = squeeze(element.textContent);
  const thinks = called === "reasoning" || isMarked(element, "reasoning", "maybeReasoning");
  if (!hasWords(text) || inner.some((it) => isMarked(it, "answer")) || CHIP_TEXT.test(text)) return null;
  if (thinks && (isProgress(text) || (text.length < 60 && /(…|\.\.\.)$/.test(text)))) return null;
  if (!isSure && inner.some((it) => it.matches("pre, code") || isMarked(it, "reasoning", "sources")))
    return null;
  if (!thinks && scene.drawn.has(element) && /^inline/.test(styleOf(element).display)) {
    // The words of the answer that a source backs, or a link in it, may be named so too.
    const isChip = isPainted(element) || isSmaller(element) || isRaised(element);
    const followsSentence = endsSentence(squeeze(element.previousSibling?.textContent ?? ""));
    const isName = isLabelLike(text) && (followsSentence || !standsInSentence(element));
    if (!(isName || (isChip && (isClickable(element) || isLabelLike(text))))) return null;
  }
  const first = inner.find(
    (it) =>
      hasWords(it.textContent) &&
      text.startsWith(squeeze(it.textContent)) &&
      squeeze(it.textContent) !== text,
  );
  const caption = inner.find(
    (it) => partCalled(squeeze(it.textContent)) && text.startsWith(squeeze(it.textContent)),
  );
  const label = caption ?? (thinks && first && togglerIn(first) ? first : null);
  const part = (caption && partCalled(squeeze(caption.textContent))) || (thinks ? "reasoning" : "sources");
  const isFirst = thinks && !scene.isPast;
  return {
    part,
    label,
    toggler: label && togglerIn(label),
    body: [element],
    isList: Boolean(caption || called) || hasMark(element, "many"),
    isUnsure: !isSure && !(isFirst && !told.before(element).length),
    isNamed: true,
  };
}

/** The spoken lines by where they stand to an element, without those of the `blocks` found so far. */
function toldAround(lines, said, blocks) {
  const places = new Map(lines.map((line, index) => [line.pieces, index]));
  const free = () =>
    said.filter(
      (line) => !isProgress(line.said) && !blocks.flatMap(elementsOf).some((it) => holds(it, line.host)),
    );
  const side = (element, sign) => {
    const at = lines.findIndex((line) => line.pieces.some((piece) => holds(element, piece.host)));
    return free().filter((line) => !holds(element, line.host) && sign * (places.get(line.pieces) - at) > 0);
  };
  return {
    before: (element) => side(element, -1),
    after: (element) => side(element, 1),
    inside: (element) => free().filter((line) => holds(element, line.host)),
  };
}

/** The blocks among the reply's `lines`, of which the bot would otherwise have `said` some. */
function findBlocks(scene, lines, said) {
  const blocks = [];
  const told = toldAround(lines, said, blocks);
  const selected = ["reasoning", "sources"].map((part) => [part, new Set(selectAll(chat.selectors[part]))]);
  const visit = (element) => {
    if (UNREAD.has(element.localName) || blocks.some(({ body }) => body.some((it) => holds(it, element))))
      return;
    const [part] = selected.find(([, elements]) => elements.has(element)) ?? [];
    const found =
      !part &&
      (labelledBlock(element, scene, told) ??
        namedBlock(element, scene, told) ??
        fileCard(element, scene, told));
    if (part)
      blocks.push({
        part,
        body: [element],
        isList: part === "sources" && element.matches("ul, ol, :has(li)"),
      });
    else if (found && !chat.selectors[found.part].length) blocks.push(found);
    else if (!hasMark(element, "offers")) childElements(element).forEach(visit);
    else
      childElements(element)
        .filter((it) => !it.matches(BUTTONS) || hasMark(it, "sources"))
        .forEach(visit);
    scene.isPast ||= blocks.length > 0;
  };
  scene.rows.forEach(visit);

  // Reasoning comes before an answer, and a source stands beside one that does not point at it.
  const holdsUp = ({ part, body: [element] }) => {
    const [before, after] = [told.before(element), told.after(element)];
    if (part === "sources") return before.length + after.length > 0 && !before.at(-1)?.said.endsWith(":");
    scene.mayBeReasoning ||=
      !before.length && !after.length && element === blocks[0].body[0] && !blocks[0].isNamed;
    return after.length > 0;
  };
  return blocks.filter((block) => !block.isUnsure || holdsUp(block));
}

/** `lines`, each with its `block`. A block inside a sentence gets a line of its own. */
function splitByBlocks(lines, blocks) {
  if (!blocks.length) return lines;
  const blockOf = ({ host }) => blocks.find((block) => elementsOf(block).some((it) => holds(it, host)));
  return lines.flatMap((line) => {
    const shares = [...Map.groupBy(line.pieces, blockOf)].filter(([, pieces]) =>
      pieces.some((it) => it.text.trim()),
    );
    return shares.map(([block, pieces]) => {
      const share = shares.length > 1 ? lineOf(pieces, block ? "" : line.marker) : line;
      return block
        ? { ...share, block, isLabel: Boolean(block.label) && holds(block.label, share.host) }
        : share;
    });
  });
}
