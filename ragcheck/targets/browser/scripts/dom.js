// The page as it is drawn: through shadow roots and slots.

const compiled = new Map();
function pattern(section, name) {
  const key = `${section}.${name}`;
  if (!compiled.has(key)) {
    const source = WORDS[section][name];
    compiled.set(
      key,
      new RegExp(section === "whole" ? `^(?:${source})$` : `(?<![a-zа-яё])(?:${source})`, "i"),
    );
  }
  return compiled.get(key);
}

const squeeze = (text) =>
  text
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim();
const bare = (text) => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");
const hasWords = (text) => /[\p{L}\p{N}]/u.test(text);
const mentions = (text, list) => pattern("within", list).test(text);
const reads = (text, list) => text.length < 80 && pattern("whole", list).test(bare(text));

const styleOf = (element) => getComputedStyle(element);
const boxOf = (element) => element.getBoundingClientRect();
const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;

function childrenOf(element) {
  const assigned = element.localName === "slot" ? element.assignedNodes() : [];
  return assigned.length ? assigned : [...(element.shadowRoot ?? element).childNodes];
}

/** `element` and what holds it, innermost first, up to but without `limit`. */
function ancestry(element, limit = null) {
  const chain = [];
  for (let at = element; at && at !== limit; at = parentOf(at)) chain.push(at);
  return chain;
}

function holds(outer, inner) {
  let at = inner;
  while (at && at !== outer) at = parentOf(at);
  return Boolean(at);
}

const isPage = (element) => element === document.body || element === document.documentElement;

function commonAncestor(one, other) {
  const chain = new Set(ancestry(one));
  return ancestry(other).find((element) => chain.has(element));
}

function withAncestors(elements) {
  const all = new Set();
  for (const element of elements) for (let at = element; at && !all.has(at); at = parentOf(at)) all.add(at);
  return all;
}

const bornAt = (element) => Math.max(...ancestry(element).map((outer) => births.get(outer) ?? 0));
const childElements = (element) =>
  childrenOf(element).filter((child) => child.nodeType === Node.ELEMENT_NODE);

/** The elements under `root` that are laid out. A drawing counts as one. */
function descendants(root, found = []) {
  for (const child of childrenOf(root)) {
    if (child.nodeType !== Node.ELEMENT_NODE || styleOf(child).display === "none") continue;
    found.push(child);
    if (child.localName !== "svg") descendants(child, found);
  }
  return found;
}

const NAMING_ATTRIBUTE = /^(id|class|name|part|data-.*(test|qa|cy|role|slot|icon).*)$/;

/** `read`, with its result for each element kept in `kept`. One reading asks the same many times. */
const keptIn = (kept, read) => (element) =>
  kept.get(element) ?? kept.set(element, read(element)).get(element);

const spellOut = (names) =>
  names
    .split(/\s+/)
    .filter((name) => name && !/[:[]/.test(name)) // "hover:x" describes another state
    .map((name) => squeeze(name.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[\W_\d]+/g, " ")).toLowerCase());

const spelledOut = new Map();

/** What the page's author called an element: "chatMessage--typing" gives "chat message typing". */
function namesOf(element) {
  const attributes = element.getAttributeNames().filter((name) => NAMING_ATTRIBUTE.test(name));
  const raw = [
    element.localName.includes("-") ? element.localName : "",
    ...attributes.map((name) => element.getAttribute(name)),
  ].join(" ");
  if (!spelledOut.has(raw)) spelledOut.set(raw, spellOut(raw));
  return spelledOut.get(raw);
}

function isNamed(element, list) {
  const negation = pattern("names", "negation");
  return namesOf(element).some((name) => pattern("names", list).test(name) && !negation.test(name));
}

const shapeOf = (element) => `${element.localName}.${element.getAttribute("class") ?? ""}`;
const scrolls = (element) => /auto|scroll/.test(styleOf(element).overflowY);

function isPainted(element) {
  const style = styleOf(element);
  const bordered = parseFloat(style.borderTopWidth) > 0 && parseFloat(style.borderLeftWidth) > 0;
  return (
    bordered || style.backgroundImage !== "none" || !/^rgba\(.*, 0\)$|\/ 0\)$/.test(style.backgroundColor)
  );
}

/** Whether a visitor could see `element`, after scrolling if need be. */
function isShown(element) {
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  let box = boxOf(element);
  if (box.width < 2 || box.height < 2) return false;
  const meets = (other) =>
    Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
    Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 1;
  let escapes = false;
  for (const outer of ancestry(element, document.body)) {
    const style = styleOf(outer);
    const clips =
      outer !== element && style.display !== "contents" && !(escapes && style.position === "static");
    if (clips && scrolls(outer)) box = boxOf(outer);
    if (clips && style.overflowY !== "visible" && !meets(boxOf(outer))) return false;
    if (style.position === "fixed") return meets({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    if (style.position !== "static") escapes = style.position === "absolute";
  }
  return box.right + scrollX > 0 && box.bottom + scrollY > 0;
}

function textOf(element) {
  if (element.matches("input")) return /button|submit/.test(element.type) ? element.value : "";
  return squeeze(element.innerText || element.shadowRoot?.textContent || "");
}

/** Everything that describes a control to a visitor or a screen reader. */
function labelOf(element) {
  const described = [
    element,
    ...element.querySelectorAll("img, svg, [aria-label], [title], [data-placeholder]"),
  ];
  const attributes = ["aria-label", "title", "alt", "placeholder", "data-placeholder", "aria-placeholder"];
  const labelledBy = element.getRootNode().getElementById(element.getAttribute("aria-labelledby"));
  return squeeze(
    [
      ...described.slice(0, 5).flatMap((part) => attributes.map((name) => part.getAttribute(name) ?? "")),
      ...[...(element.labels ?? []), labelledBy, element.querySelector("svg title")].map(
        (by) => by?.textContent ?? "",
      ),
    ].join(" "),
  );
}

// Python refers to elements by number.
const numbered = [];
function numberOf(element) {
  if (!numbered.includes(element)) numbered.push(element);
  return numbered.indexOf(element);
}
