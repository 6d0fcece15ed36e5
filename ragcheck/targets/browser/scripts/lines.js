// Turns what is drawn into lines of text, in reading order. A line is made of pieces, one for each text node.

const UNREAD = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "svg",
  "textarea",
  "select",
  "input",
  "iframe",
  "video",
  "audio",
  "canvas",
]);
const PROSE = "p, li, td, th, pre, code, blockquote, h1, h2, h3, h4, h5, h6, dt, dd";
const LONGEST_LABEL = 48;

const isIconFont = (style) => /^[^,]*(icon|symbols|awesome)/i.test(style.fontFamily);

function isUnread(element, style) {
  if (UNREAD.has(element.localName) || element.isContentEditable || style.display === "none") return true;
  if (style.display === "contents") return false;
  if (style.opacity === "0" && !element.getAnimations().length) return true;
  if (!element.checkVisibility() || isIconFont(style)) return true;
  if (style.position === "static" && style.overflowY === "visible") return false;
  const box = boxOf(element);
  const clipped = style.overflowY !== "visible" && (box.width <= 1 || box.height <= 1);
  return clipped || /^rect\((0|1)px,? (0|1)px/.test(style.clip) || box.right < -500;
}

/** Children as the eye meets them: some lists keep the newest message first and draw it last. */
function inReadingOrder(element) {
  const children = childrenOf(element);
  if (element.localName === "details" && !element.open)
    return children.filter((it) => it.localName === "summary");
  const flowing = children.filter(
    (it) =>
      it.nodeType === Node.ELEMENT_NODE && it.offsetHeight && /static|relative/.test(styleOf(it).position),
  );
  const upsideDown = flowing.length > 1 && boxOf(flowing[0]).top >= boxOf(flowing.at(-1)).bottom - 1;
  return upsideDown ? children.reverse() : children;
}

function markerOf(item, style) {
  if (!item.matches('li, [role="listitem"]') || !item.parentElement) return "";
  const list = item.parentElement;
  const isCounted = getComputedStyle(item, "::before").content.includes("counter(");
  const isNative = style.display === "list-item" && style.listStyleType !== "none";
  if (!isCounted && !isNative) return "";
  const drawnIn = item.assignedSlot?.parentElement ?? list;
  if (!isCounted && drawnIn.localName !== "ol") return "- ";
  const items = [...list.children].filter((it) => it.localName === item.localName);
  return `${item.value || (list.start ?? 1) + items.indexOf(item)}. `;
}

function controlKind(element) {
  if (isRealLink(element)) return "";
  if (element.matches(`${BUTTONS}, label:has(input)`)) return "button";
  if (element.matches("form:has(input, select)") && !holds(element, chat.input)) return "button";
  if (element.onclick && reads(element.textContent.trim(), "more")) return "pointer";
  return element.matches("a") || (startsPointer(element) && element.textContent.length < 80) ? "pointer" : "";
}

function isAside(element) {
  const length = element.textContent.trim().length;
  if (element.matches(PROSE) && !element.attributes.length) return false;
  if (isNamed(element, "toolbar") && !element.querySelector("p")) return true;
  if (length > LONGEST_LABEL) return false;
  const decorates = element.matches('[role="img"], [aria-hidden="true"]') && !hasWords(element.textContent);
  const inSentence = element.matches(":is(p, li, td, pre, code) *") && styleOf(element).display === "inline";
  if (inSentence && element.parentElement.textContent.trim().length > length && !isNamed(element, "label"))
    return false;
  if (
    element.matches(":is(pre, code) *") ||
    (/[\p{L}\p{N}][.!?。]$/u.test(element.textContent.trim()) && !/\d:\d\d/.test(element.textContent))
  )
    return false;
  return (
    decorates ||
    element.matches('time, [class*="material-icons"], [class*="material-symbols"]') ||
    isNamed(element, "label")
  );
}

/** Where a link leads, if that is a full address which its text does not show. */
function addressOf(element) {
  const address = element.localName === "a" && element.getAttribute("href");
  const isFull = /^https?:\/\//.test(address) && hasWords(element.textContent);
  return isFull && !address.includes(bare(element.textContent)) ? address : "";
}

function lineOf(pieces, marker) {
  const longest = pieces.reduce((best, piece) =>
    piece.text.trim().length > best.text.trim().length ? piece : best,
  );
  return { text: squeeze(pieces.map((piece) => piece.text).join("")), pieces, marker, host: longest.host };
}

function linesOf(root) {
  const lines = [];
  let pieces = [];
  let marker = "";
  const endLine = () => {
    const line = pieces.length && lineOf(pieces, marker);
    if (line.text) {
      lines.push(line);
      marker = "";
    }
    pieces = [];
  };
  const visit = (element, outer) => {
    if (element.localName === "br") return endLine();
    const style = styleOf(element);
    if (isUnread(element, style)) return;
    const isCell = style.display === "table-cell" && element.matches("td, th");
    const inline = isCell || outer.inCell || /^(inline|contents|ruby|math)/.test(style.display);
    const mark = inline && raisedMark(element, pieces);
    if (mark?.chip) pieces.at(-1).text = pieces.at(-1).text.trimEnd(); // "5 [1] days" would not read as a mark
    if (mark) return pieces.push({ ...outer, ...mark });
    if (!inline) endLine();
    const place = {
      ...outer,
      host: element,
      inCell: outer.inCell || (isCell && element.closest("table").querySelector("th")),
    };
    if (isCell && pieces.some((piece) => piece.text.trim())) pieces.push({ ...outer, text: " | " });
    marker = markerOf(element, style) || marker;
    if (element.textContent || element.shadowRoot) {
      const kind = controlKind(element);
      if (kind && outer.kind !== "button") Object.assign(place, { kind, control: element });
      if (!outer.aside && element !== root && isAside(element)) place.aside = element;
    }
    for (const child of inReadingOrder(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child, place);
      if (child.nodeType !== Node.TEXT_NODE || style.visibility !== "visible" || style.fontSize === "0px")
        continue;
      const parts = /^(pre|break)/.test(style.whiteSpace) ? child.data.split("\n") : [child.data];
      parts.forEach((text, index) => {
        if (index) endLine();
        pieces.push({ ...place, text });
      });
    }
    const address = addressOf(element);
    if (address) pieces.push({ ...place, text: "", address });
    if (!inline) endLine();
  };
  visit(root, { host: root });
  endLine();
  return lines;
}

/** The text of `elements`, whether it is drawn or folded away, without what `isSkipped`. */
function foldedLines(elements, isSkipped = () => false) {
  const pieces = [];
  const visit = (element) => {
    const style = styleOf(element);
    if (UNREAD.has(element.localName) || isIconFont(style) || isSkipped(element)) return;
    const mark = raisedMark(element, pieces);
    if (mark) return pieces.push(mark);
    const isCell = element.matches("td, th");
    const gap =
      isCell || (/^(inline|contents)/.test(style.display) && element.localName !== "br") ? "" : "\n";
    const previous = element.previousSibling;
    const isNextField = previous?.nodeType === Node.ELEMENT_NODE && shapeOf(previous) !== shapeOf(element);
    const parting = isCell && element.cellIndex ? " | " : isNextField ? " " : "";
    pieces.push({ text: gap + parting + markerOf(element, style) });
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child);
      if (child.nodeType === Node.TEXT_NODE)
        pieces.push({
          text: /^(pre|break)/.test(style.whiteSpace) ? child.data : child.data.replace(/\s+/g, " "),
        });
    }
    const address = addressOf(element);
    pieces.push({ text: (address ? ` (${address})` : "") + gap });
  };
  elements.forEach(visit);
  const text = pieces.map((piece) => piece.text).join("");
  return text.split("\n").map(squeeze).filter(hasWords);
}

/** The lines that were not there before. A widget may redraw old messages with new elements. */
function newLines(lines, before) {
  const unmatched = new Map();
  for (const line of before) unmatched.set(line.text, [...(unmatched.get(line.text) ?? []), line]);
  const claims = (isSame) => (line) => {
    const candidates = unmatched.get(line.text) ?? [];
    const index = candidates.findIndex((old) => isSame(old, line));
    return index >= 0 && candidates.splice(index, 1);
  };
  const kept = claims((old, line) => old.host === line.host);
  const redrawn = claims((old, line) => old.shape === shapeOf(line.host));
  return lines.filter((line) => !kept(line)).filter((line) => !redrawn(line));
}
