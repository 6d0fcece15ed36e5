// Citation chips: the small numbers in a sentence, which must never join the figure before them.

const CHIP_TEXT = /^[[(]?([1-9]\d?(?: ?[,–-] ?[1-9]\d?)*)[\])]?$/;
const POWERS = { 2: "²", 3: "³" };

const isRaised = (element) =>
  element.matches("sup") ||
  /^(super|top|text-top)$/.test(styleOf(element).verticalAlign) ||
  Boolean(element.querySelector("sup"));

function isSmaller(element) {
  const parent = parentOf(element);
  return fontSize(element) < fontSize(parent) * 0.88;
}

/** The piece that stands for `element`, if it is a chip or a raised number after the `pieces` of its line. */
function raisedMark(element, pieces) {
  if (!pieces.length || !element.matches("sup, a, button, span, cite, small, [role]")) return null;
  if (!/^\s*[[(]?\d/.test(element.textContent) || element.closest("pre, code")) return null;
  const text = squeeze(element.innerText);
  const [, numbers] = CHIP_TEXT.exec(text) ?? [];
  const before = pieces
    .map((piece) => piece.text)
    .join("")
    .replace(/\u200b/g, "")
    .split("\n")
    .at(-1);
  if (!numbers || !hasWords(before)) return null;

  const isControl = isClickable(element) || Boolean(element.querySelector("a, button"));
  const isCalledSo = hasMark(element, "sources") || /cit|source|출처|источник/i.test(labelOf(element));
  if (isRaised(element) && !isControl && !isCalledSo && text === numbers) {
    if (POWERS[text] && /(?<![a-zа-я])([ckm]?m|ft|[скм]?м)$/i.test(before)) return { text: POWERS[text] };
    if (/^\d\d$/.test(text) && /[$€£]\d+$/.test(before)) return { text: `.${text}` };
  }
  // "Press <button>1</button> for sales" is the answer's own number.
  const isAttached = /(\S|[.!?\]] +)$/.test(before) || text !== numbers;
  const isBadge = isSmaller(element) && (isPainted(element) || element.matches("a"));
  const isChip = isCalledSo || isRaised(element) || isBadge || (isControl && isAttached);
  return isChip ? { text: `[${numbers}]`, chip: element } : null;
}

/** What a chip says of its source: the text of its popover or title, and its address. */
function citedBy(chip) {
  const parts = [chip, ...chip.querySelectorAll("*")];
  const values = (...names) =>
    parts.flatMap((part) => names.map((name) => part.getAttribute(name))).filter(Boolean);
  const named = values("aria-describedby", "aria-controls", "popovertarget").map((id) =>
    chip.getRootNode().getElementById(id),
  );
  const beside = [...parts, chip.nextElementSibling].filter(
    (part) =>
      part?.matches('[role="tooltip"], [popover]') || (chip.contains(part) && !part.checkVisibility()),
  );
  const popover = [...named, ...beside].find((element) => element && hasWords(element.textContent));
  const title = parts.find((part) => part.title && !part.matches("img"))?.title;
  return {
    text: popover
      ? foldedLines([popover]).join("\n")
      : (title ?? values("data-tooltip", "data-snippet")[0] ?? ""),
    address: values("href").find((address) => /^https?:/.test(address)) ?? "",
  };
}
