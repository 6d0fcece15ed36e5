// A page's text boxes and buttons: what stands near them, and how they are worked.

const FIELDS = 'textarea, input, select, [contenteditable]:not([contenteditable="false"]), [role="textbox"]';
const BUTTONS =
  'button, summary, [role="button"], [role="option"], [role="menuitem"], input[type="submit"], input[type="button"]';

const isEnabled = (element) =>
  !element.disabled && !element.readOnly && element.getAttribute("aria-disabled") !== "true";
const takesText = (field) =>
  !field.matches("select") &&
  (!field.matches("input") || /^(text|search|email|tel|password|number|url)$/.test(field.type));
const valueOf = (field) => (field.matches("input, textarea") ? field.value : field.innerText);
const wordsFor = (element) => `${labelOf(element)} ${namesOf(element).join(" ")}`;
const wordsInside = (button) =>
  [textOf(button), wordsFor(button), ...[...button.querySelectorAll("*")].slice(0, 4).flatMap(namesOf)].join(
    " ",
  );

function startsPointer(element) {
  const parent = parentOf(element);
  return styleOf(element).cursor === "pointer" && !(parent && styleOf(parent).cursor === "pointer");
}

const isClickable = (element) => element.matches(`${BUTTONS}, a, [onclick]`) || startsPointer(element);
const isRealLink = (element) =>
  element.matches("a[href]") && !/^(#|javascript:|$)/.test(element.getAttribute("href"));

function textFields() {
  const fields = queryAll(FIELDS).filter(
    (field) => takesText(field) && !field.parentElement?.isContentEditable && isShown(field),
  );
  return fields.filter((outer) => !fields.some((inner) => inner !== outer && holds(outer, inner)));
}

const inWidget = (element) =>
  window !== top ||
  ancestry(element, document.body).some(
    (outer) => isNamed(outer, "chat") || isLog(outer) || styleOf(outer).position === "fixed",
  );

function isLog(element) {
  if (element.matches('[role="log"], [role="feed"]')) return true;
  return isNamed(element, "log") && !element.matches(`${FIELDS}, ${BUTTONS}, a, svg`);
}

/** The list of messages that `input` writes to: in its column, and close to it. */
function logNear(input) {
  const box = boxOf(input);
  const adjoins = (element) => {
    const other = boxOf(element);
    const overlap = Math.min(box.right, other.right) - Math.max(box.left, other.left);
    return (
      overlap > Math.min(box.width, other.width) / 2 && other.top <= box.top && box.top - other.bottom < 200
    );
  };
  const isScroller = (element) => scrolls(element) && element.clientHeight >= 100 && !element.matches(FIELDS);
  let searched = input;
  for (const outer of ancestry(parentOf(input), document.documentElement)) {
    const others = childrenOf(outer).filter(
      (child) => child !== searched && child.nodeType === Node.ELEMENT_NODE,
    );
    const nearby = others.flatMap((child) => [child, ...descendants(child)]);
    const log = nearby.find(
      (it) => (isLog(it) || isScroller(it) || it.matches("[aria-live]")) && adjoins(it),
    );
    if (log || styleOf(outer).position === "fixed") return log;
    searched = outer;
  }
}

/** The buttons that belong to `field`, nearest first. */
function buttonsBeside(field) {
  const box = boxOf(field);
  const distance = (button) => {
    const other = boxOf(button);
    return Math.max(
      other.left - box.right,
      box.left - other.right,
      other.top - box.bottom,
      box.top - other.bottom,
      0,
    );
  };
  const around = ancestry(field, document.documentElement).slice(0, 7).at(-1);
  const fields = textFields().filter((other) => other !== field);
  const isOwn = (button) => !fields.some((other) => !holds(commonAncestor(other, button), field));
  return descendants(around)
    .filter((it) => isClickable(it) && !holds(it, field) && distance(it) < 140 && boxOf(it).bottom > box.top)
    .filter((button) => isShown(button) && isOwn(button))
    .sort((one, other) => distance(one) - distance(other));
}

/** The button that is named like sending; else the last one of the input's own row. */
function sendButtonFor(input) {
  const buttons = buttonsBeside(input).filter((button) => !isRealLink(button));
  const depth = (button) => ancestry(commonAncestor(button, input)).length;
  const follows = (button) =>
    boxOf(button).left > boxOf(input).left &&
    (boxOf(button).top < boxOf(input).bottom || !hasWords(textOf(button)));
  const unnamed = buttons.filter(
    (button) => !mentions(wordsInside(button), "notSend") && follows(button) && !floatsInCorner(button),
  );
  unnamed.sort((one, other) => depth(other) - depth(one) || boxOf(other).right - boxOf(one).right);
  return buttons.find((button) => mentions(wordsInside(button), "send")) ?? unnamed[0];
}

function floatsInCorner(element) {
  const small = (box) => box.width <= 360 && box.height <= 200;
  if (window !== top && small({ width: innerWidth, height: innerHeight })) return true;
  const anchor = ancestry(element).find((outer) => styleOf(outer).position === "fixed");
  const box = boxOf(element);
  const inCorner = innerHeight - box.bottom < 160 && Math.min(box.left, innerWidth - box.right) < 120;
  const alone = () => small(boxOf(anchor)) || styleOf(anchor).pointerEvents === "none" || !isPainted(anchor);
  return Boolean(anchor) && inCorner && small(box) && box.height >= 28 && alone();
}

/** Clicks as a mouse would, whatever lies on top. */
function click(element) {
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = boxOf(element);
  const at = { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
  const hit = element.getRootNode().elementFromPoint(at.clientX, at.clientY);
  const target = hit && element.contains(hit) ? hit : element;
  const options = {
    ...at,
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    pointerType: "mouse",
    isPrimary: true,
  };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    target.dispatchEvent(new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, options));
  }
}

/** Gives `field` the keyboard, with its text selected. False if something else keeps the focus. */
function focus(field) {
  field.focus();
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  return field.getRootNode().activeElement === field;
}

/** The form field that `key` names: by selector, or else by a part of its label. */
function fieldFor(key) {
  const visible = (field) => isShown(field) || [...(field.labels ?? [])].some(isShown);
  const bySelector = isSelector(key) ? selectAll([key]).filter((field) => field.matches(FIELDS)) : [];
  const caption = (field) =>
    `${wordsFor(field)} ${field.type} ${field.previousElementSibling?.textContent.slice(0, 40) ?? ""}`;
  const byLabel = queryAll(FIELDS).filter((field) =>
    caption(field).toLowerCase().includes(key.toLowerCase()),
  );
  // The page around the chat may have a newsletter box with the same label.
  const innocent = (field) => !mentions(ancestry(field).slice(0, 3).map(wordsFor).join(" "), "neverChat");
  return (
    bySelector.find(visible) ?? byLabel.find((field) => visible(field) && inWidget(field) && innocent(field))
  );
}

/** The workflow button with this label. The page around the chat may have one too, so that comes last. */
function buttonFor({ label, anywhere }) {
  const buttons = selectByText(label).filter(
    (button) => isShown(button) && !ancestry(button).some(isRealLink),
  );
  return buttons.findLast(inWidget) ?? (anywhere ? buttons.at(-1) : undefined);
}

function submitButtonFor(field) {
  for (const outer of ancestry(field, document.documentElement)) {
    const buttons = descendants(outer).filter(
      (it) => it.matches(BUTTONS) && isShown(it) && boxOf(it).bottom > boxOf(field).top,
    );
    const usable = buttons.filter((it) => !mentions(wordsInside(it), "notSend") && hasWords(textOf(it)));
    if (usable.length)
      return usable.find((button) => button.form && button.type === "submit") ?? usable.at(-1);
  }
}
