// Finds the blocks of a reply that hold the bot's reasoning or its sources, open or closed.
// A block has its `part`, the elements of its `body`, and maybe a `label` over them.

const TOGGLERS = 'summary, button, [role="button"], [aria-expanded]';
const MARKDOWN = "h1, h2, h3, h4, h5, h6, p, b, strong, em";
const FILE_NAME = /^[^\n]{1,60}\.(pdf|docx?|md|txt|xlsx?|csv|pptx?|hwpx?|html?)(\W+(p|page)\W*\d+\W?)?$/i;
const RUN_IN_CAPTION = /^(.{2,30}?)(?::|…|\.\.\.)(.*)/;

const elementsOf = ({ label, body }) => (label ? [label, ...body] : body);
const partCalled = (text) =>
  reads(text, "sources") ? "sources" : reads(text, "thought") || reads(text, "reasoning") ? "reasoning" : "";

const togglerIn = (label) =>
  label.matches(TOGGLERS) || startsPointer(label) ? label : label.querySelector(TOGGLERS);

const controlledBy = (toggler) => toggler.getRootNode().getElementById(toggler.getAttribute("aria-controls"));

const lineAt = (element, scene) =>
  scene.lines.find((line) => line.pieces.some((piece) => piece.text.trim() && holds(element, piece.host)));

/** Whether other words share a line with `element`. */
function standsInSentence(element, scene) {
  const isOtherText = (piece) => hasWords(piece.text) && !piece.kind && !holds(element, piece.host);
  return Boolean(lineAt(element, scene)?.pieces.some(isOtherText));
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
  const part = text && partCalled(text);
  if (!part || label.closest("table, dl, pre") || label.matches("a[href], :has(a[href])")) return null;
  const [wrapper, toggler] = [parentOf(label), togglerIn(label)];
  if (!toggler && (standsInSentence(label, scene) || lineAt(label, scene)?.marker)) return null;
  const followers = followersOf(label, scene);
  const block = (body, more) => ({ part, label, toggler, body, isList: true, ...more });

  const controlled = toggler && controlledBy(toggler);
  const folded = followers.filter((it) => !scene.drawn.has(it));
  if (label.matches("summary")) return block([wrapper]);
  if (controlled) return block([controlled]);
  if (toggler?.ariaExpanded === "true") {
    const isAlike = (it) => part === "sources" && it.className && shapeOf(it) === shapeOf(followers[0]);
    return block(followers.filter((it, index) => !index || isAlike(it)));
  }
  if (toggler?.ariaExpanded === "false" || (folded.length && folded[0] === followers[0]))
    return block(folded.slice(0, 1));

  // What follows a mere caption may be the answer, so something else must show where the block ends.
  const isHeading = !toggler && label.matches(MARKDOWN);
  const leads = !scene.shared.has(wrapper) && squeeze(wrapper.textContent).startsWith(text);
  const row = scene.around(label).at(-1);
  const isTwin = (outer) => shapeOf(outer) === shapeOf(wrapper) && isPainted(outer) && !holds(outer, wrapper);
  const sharesMessage = (line) => holds(row, line.host) && !scene.around(line.host).some(isTwin);
  const beside = [...told.after(wrapper), ...(part === "sources" ? told.before(wrapper) : [])];
  const isOwnBox = leads && beside.some(sharesMessage);
  if (isOwnBox) return block([wrapper]);
  const last = told.before(label).at(-1);
  const goesOn = (follower) => toggler && told.inside(follower).some(({ look }) => look === last.look);
  if (part === "sources" && !isHeading && last && followers.length && !goesOn(followers[0]))
    return block(followers.filter((follower) => !goesOn(follower)));
  const isOverList = part === "sources" && leads && followers.length === 1 && followers[0].matches("ul, ol");
  if (isOverList) return block([wrapper], { isUnsure: true });
  const isThought = reads(text, "thought");
  if (followers.length && (isThought || !isHeading) && isSetApart(followers[0]))
    return block(followers.filter(isSetApart));
  if (isThought && leads && !toggler && told.inside(wrapper).length)
    return block([wrapper], { isUnsure: true });
  return toggler || (isThought && !isProgress(text)) ? block([]) : null;
}

/** A card beside the answer, with a file's name or "Source: …" over an extract. */
function sourceCard(title, scene) {
  const card = parentOf(title);
  const text = title.textContent.length < 200 ? squeeze(title.textContent) : "";
  if (!FILE_NAME.test(text) && !reads(text, "oneSource")) return null;
  if (scene.shared.has(card) || childElements(card)[0] !== title || title.matches(`${PROSE}, a, :has(a)`))
    return null;
  const rest = squeeze(card.textContent);
  const quotes = rest.startsWith(text) && endsSentence(rest.slice(text.length));
  const isOwnBox = card.matches("details, aside, figure") || followersOf(title, scene).length > 0;
  return quotes && isOwnBox && !standsInSentence(title, scene)
    ? { part: "sources", body: [card], isUnsure: true }
    : null;
}

/** A block whose caption runs into its text: "Thinking: …" before the answer, or "Source: …" after it. */
function captionedBlock(element, scene, told) {
  const text = squeeze(element.textContent);
  const [, caption = "", rest = ""] = RUN_IN_CAPTION.exec(text) ?? [];
  const isOwnMessage = scene.rows.includes(element);
  const isMarkdown = element.matches(`:is(${PROSE}, ul, ol, table):not(blockquote), :is(li, table, pre) *`);
  const isThought = () => text.startsWith("💭") || (hasWords(rest) && partCalled(caption) === "reasoning");
  if (isThought()) {
    const [first, ...more] = told.inside(element);
    const isOneText =
      first &&
      !partCalled(lineAt(element, scene)?.text ?? "") &&
      more.every(({ host }) => host === first.host);
    const isApart = isOwnMessage || isSetApart(element) || (!isMarkdown && reads(caption, "thought"));
    return isOneText && isApart && told.opens(element) && !isProgress(text)
      ? { part: "reasoning", body: [element], isUnsure: true }
      : null;
  }
  const title = element.firstChild?.matches?.("cite, b, strong") ? element.firstChild.textContent : caption;
  const cites = reads(`${caption}: x`, "oneSource") || (FILE_NAME.test(title) && title !== text);
  if (!(cites || element.matches("cite") || /^\[\d\] /.test(text)) || isOwnMessage) return null;
  const previous = squeeze(element.previousSibling?.textContent ?? "");
  const isApart = isSetApart(element) || (!isMarkdown && (cites || element.className));
  const isLast = !hasWords(element.nextSibling?.data ?? "") && !element.matches("a, :has(> a:only-child)");
  return isApart &&
    isLast &&
    endsSentence(previous) &&
    (element.matches("cite") || text.length > LONGEST_LABEL / 2)
    ? { part: "sources", body: [element] }
    : null;
}

/** Whether a message that is named for its reasoning has the answer in it too. */
function wrapsAnswer(element, told) {
  const [first] = element.querySelectorAll("details");
  const isTitled = first && partCalled(squeeze(first.firstElementChild?.textContent ?? ""));
  if (
    isTitled &&
    !told.after(element).length &&
    told.inside(element).some(({ host }) => !host.closest("details"))
  )
    return true;
  return [...element.querySelectorAll("*")].some((inner) => isMarked(inner, "answer"));
}

/** The words of the answer that a source backs, or a link among them, may be named like a source. */
function isInlineText(element, text, scene) {
  if (!scene.drawn.has(element) || !/^inline/.test(styleOf(element).display)) return false;
  const isChip = isPainted(element) || isSmaller(element) || isRaised(element);
  if (!isLabelLike(text)) return !(isChip && isClickable(element));
  const followsSentence = endsSentence(squeeze(element.previousSibling?.textContent ?? ""));
  return !isChip && !followsSentence && standsInSentence(element, scene);
}

/** The block that `element` is, going by what the page calls it. */
function namedBlock(element, scene, told) {
  const called = element.ariaLabel && partCalled(element.ariaLabel);
  const isSure =
    isMarked(element, "reasoning", "sources") ||
    element.className === "thought" ||
    (called && !element.matches(TOGGLERS));
  if (!isSure && !isMarked(element, "maybeReasoning", "maybeSources")) return null;
  const inner = [...element.querySelectorAll("*")];
  const text = squeeze(element.textContent);
  const thinks = called === "reasoning" || isMarked(element, "reasoning", "maybeReasoning");
  if (!hasWords(text) || CHIP_TEXT.test(text) || (thinks && wrapsAnswer(element, told))) return null;
  const mayIndicate = () => text.length < 60 && /(…|\.\.\.)$/.test(text) && !told.after(element).length;
  if (thinks && (isProgress(text) || mayIndicate())) return null;
  if (!isSure && inner.some((it) => it.matches("pre, code") || isMarked(it, "reasoning", "sources")))
    return null;
  if (!thinks && isInlineText(element, text, scene)) return null;
  const openers = inner.filter((it) => hasWords(it.textContent) && text.startsWith(squeeze(it.textContent)));
  const caption = openers.find((it) => partCalled(squeeze(it.textContent)));
  const head = openers.find((it) => it.matches(TOGGLERS) && squeeze(it.textContent).length < 80);
  const label = caption ?? (thinks ? head : null);
  return {
    part: (caption && partCalled(squeeze(caption.textContent))) || (thinks ? "reasoning" : "sources"),
    label,
    toggler: label && togglerIn(label),
    body: [element],
    isList: Boolean(caption || called) || hasMark(element, "many"),
    isUnsure: !isSure && !(thinks && told.opens(element)),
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
    opens: (element) => !blocks.length && !side(element, -1).length,
    inside: (element) => free().filter((line) => holds(element, line.host)),
  };
}

/** The `blocks` of a reply in which the bot would otherwise have `said` these lines. */
function findBlocks(scene, said) {
  const blocks = [];
  const told = toldAround(scene.lines, said, blocks);
  const selected = ["reasoning", "sources"].map((part) => [part, new Set(selectAll(chat.selectors[part]))]);
  const visit = (element) => {
    if (UNREAD.has(element.localName) || blocks.some(({ body }) => body.some((it) => holds(it, element))))
      return;
    const [part] = selected.find(([, elements]) => elements.has(element)) ?? [];
    const found =
      !part &&
      (labelledBlock(element, scene, told) ??
        namedBlock(element, scene, told) ??
        sourceCard(element, scene) ??
        captionedBlock(element, scene, told));
    const isOffer = (child) =>
      hasMark(element, "offers") && child.matches(BUTTONS) && !hasMark(child, "sources");
    if (part) blocks.push({ part, body: [element], isList: element.matches(":has(li)") });
    else if (found && !chat.selectors[found.part].length) blocks.push(found);
    else
      childElements(element)
        .filter((child) => !isOffer(child))
        .forEach(visit);
  };
  scene.rows.forEach(visit);

  // Reasoning comes before an answer, and a source stands beside one that does not point at it.
  const holdsUp = ({ part, body: [element] }) => {
    const [before, after] = [told.before(element), told.after(element)];
    if (part === "reasoning") return after.length > 0;
    return before.length + after.length > 0 && !before.at(-1)?.said.endsWith(":");
  };
  // "Our FAQ says:" over one quotation leaves no other answer.
  const isQuoted = ({ part, isNamed, isList, body: [element] }) => {
    const rest = [...told.before(element), ...told.after(element)];
    return part === "sources" && isNamed && !isList && rest.length === 1 && /^[^.!?]+:$/.test(rest[0].said);
  };
  const failed = blocks.filter((block) => (block.isUnsure && !holdsUp(block)) || isQuoted(block));
  return {
    blocks: blocks.filter((block) => !failed.includes(block)),
    mayBeReasoning: failed.some(({ part, isNamed }) => part === "reasoning" && !isNamed),
  };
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
