// The texts of a reply's blocks: its reasoning, and each of its sources.

/** The elements that are one source each. */
function itemsOf(elements, label) {
  const filled = elements.filter(
    (it) => it !== label && !UNREAD.has(it.localName) && hasWords(it.textContent),
  );
  if (filled.length === 1) {
    const [only] = filled;
    const hasOwnText = childrenOf(only).some((it) => it.nodeType === Node.TEXT_NODE && hasWords(it.data));
    const isItem =
      only.matches('li, tr, a, button, [role="listitem"]') || hasMark(only, "sources", "maybeSources");
    const isHolder = hasMark(only, "many") || (label && holds(only, label)) || only.matches("ul, ol");
    const repeats =
      childElements(only).length > 1 &&
      childElements(only).every((it) => it.matches("li, a") || it.children.length);
    return hasOwnText || (!isHolder && (isItem || (isPainted(only) && !repeats)))
      ? filled
      : itemsOf(childElements(only), label);
  }
  // A title with its extract is one source.
  const [first, second] = filled.map((it) => it.matches(`${MARKDOWN}, a, cite`) + shapeOf(it));
  const isPair =
    filled.length === 2 && first !== second && filled[0].textContent.trim().length < LONGEST_LABEL;
  if (isPair && !filled.some((it) => it.matches("li, ul, ol, button, :has(li)"))) return [filled];
  return filled.flatMap((it) => (it.matches("ul, ol") || hasMark(it, "many") ? itemsOf([it], label) : [it]));
}

function sourceText(item, label) {
  const elements = [item].flat();
  const lines = foldedLines(elements, (it) => it === label).filter((line) => !CHIP_TEXT.test(line));
  const text = lines.join("\n").replace(/^(- |\d+\. |\[\d+\] ?)/, "");
  // A chip shows the start of its text, and keeps the whole in its title.
  const title = squeeze(elements[0].title ?? "");
  return !title || text.includes(title) ? text : title.startsWith(bare(text)) ? title : `${text}\n${title}`;
}

/** The `reasoning` and the `sources` of a reply, with what is folded away. `thinks`: it has a block for reasoning. */
function partsOf(blocks, lines) {
  const [thoughts, lists] = ["reasoning", "sources"].map((part) => blocks.filter((it) => it.part === part));
  const listed = lists.flatMap(({ body, label, isList }) =>
    (isList ? itemsOf(body, label) : body).map((item) => sourceText(item, label)),
  );
  const cited = lines
    .flatMap((line) => line.pieces.filter((piece) => piece.chip))
    .map(({ chip }) => citedBy(chip));
  const unlisted = cited
    .map(({ text, address }) => text || (listed.length ? "" : address))
    .filter((text) => !listed.some((other) => other.includes(text)));
  return {
    thinks: thoughts.length > 0,
    reasoning: thoughts
      .flatMap(({ body, label }) => foldedLines(body, (it) => it === label || it.matches("button")))
      .join("\n"),
    sources: [...new Set([...listed, ...unlisted])].filter(Boolean),
  };
}
