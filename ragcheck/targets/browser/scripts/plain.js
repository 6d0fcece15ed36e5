// Finds the plainest chat: a list and a box, with no name that gives either away.

const HEADINGS = "h1, h2, h3, h4, h5, h6, legend, [role='heading']";
const GREETS = new RegExp(`^(?:${WORDS.bot.greeting})$`, "i");
const ROOMY = 100; // pixels of height that a list keeps free for messages
const SHORT_TEXT = 120; // characters in a title or a caption
const LITTLE_TEXT = 400; // characters on a page that is there for its chat

const elementsIn = (outer) =>
  childrenOf(outer).filter((it) => it.nodeType === Node.ELEMENT_NODE && styleOf(it).display !== "none");

/** What comes before `field` and before each of its wrappers, nearest first; or with `after`, what follows. */
function neighboursOf(field, after = false) {
  const found = [];
  for (const inner of ancestry(field, document.body)) {
    if (styleOf(inner).position === "fixed" && boxOf(inner).height > 2 * ROOMY) break;
    const siblings = parentOf(inner) ? elementsIn(parentOf(inner)) : [];
    const at = siblings.indexOf(inner);
    found.push(...(after ? siblings.slice(at + 1) : siblings.slice(0, Math.max(at, 0)).reverse()));
  }
  return found;
}

/** The heading that `field` stands under, or nothing. */
function headingOver(field) {
  const headingOf = (it) =>
    it.matches(HEADINGS) ? it : textOf(it).length < SHORT_TEXT && it.querySelector(HEADINGS);
  const heading = neighboursOf(field).map(headingOf).find(Boolean);
  return heading ? textOf(heading) : "";
}

/** Whether `title` says that a box is there for one of these purposes, and does not speak of a chat. */
const announces = (title, ...purposes) =>
  purposes.some((list) => mentions(title, list)) && !mentions(title, "chatItself");

/** The block just over `field`, or under it, that holds nothing but rows of text. */
function rowsBeside(field, under) {
  const box = boxOf(field);
  const isRows = (element) => {
    const other = boxOf(element);
    const gap = under ? other.top - box.bottom : box.top - other.bottom;
    const isFixed = ancestry(field).some((outer) => styleOf(outer).position === "fixed");
    return (
      element.matches("div, ul, ol, dl, section, article, main, pre, table, p:empty") &&
      !hasMark(element, "error") &&
      (textOf(element) || !element.querySelector("img, svg")) && // a logo
      gap > (isFixed ? -Infinity : -2) &&
      (gap < 2 * ROOMY || isFixed) &&
      other.left < box.right &&
      other.right >= box.left &&
      !element.querySelector(`${FIELDS}, ${HEADINGS}, nav, iframe, video`)
    );
  };
  const blocks = neighboursOf(field, under).filter((it) => !it.matches("br, hr, label, span, button"));
  const lists = blocks.slice(0, 2).filter(isRows);
  return lists.find(isClearlyForMessages) ?? lists[0];
}

function isClearlyForMessages(list) {
  const isTalk = ({ text }) => text.split(/[.!?:]+/).some((sentence) => GREETS.test(bare(sentence)));
  const isRoomy =
    list.clientHeight >= ROOMY && (scrolls(list) || isPainted(list)) && textOf(list).length < LITTLE_TEXT;
  return isLog(list) || isRoomy || linesOf(list).slice(0, 3).some(isTalk);
}

/** Whether anything around `field` says that it is there to search, sign up, post or write to staff. */
function servesOtherwise(field, list, buttons) {
  const form = field.form;
  const action = form && !form.onsubmit ? (form.getAttribute("action") ?? "") : "";
  if (!/^(#|javascript:|$)/.test(action) && !mentions(action, "chatItself")) return true;
  if (ancestry(field, document.body).some((outer) => outer.matches("header, [role='banner']"))) return true;
  if (field.matches('[role="combobox"], [list], [pattern], [inputmode]:not([inputmode="text"])')) return true;
  if (mentions(`${wordsFor(field)} ${field.getAttribute("autocomplete") ?? ""}`, "particular")) return true;
  const isOwn = (button) => ["send", "notSend", "invitation"].some((it) => mentions(wordsInside(button), it));
  if (
    buttons.some((button) => (textOf(button) && !isOwn(button)) || mentions(wordsInside(button), "neverChat"))
  )
    return true;
  const isFellow = (other) =>
    other !== field &&
    other.form === form &&
    (other.type === "password" || !mentions(`${wordsFor(other)} ${other.type}`, "neverChat")) &&
    Math.abs(boxOf(other).top - boxOf(field).top) < 2 * ROOMY;
  if (textFields().some(isFellow)) return true;
  const names = [list, ...elementsIn(list).slice(0, 1), ...ancestry(field, document.body).slice(0, 4)];
  const captions = neighboursOf(field)
    .slice(0, 3)
    .filter((it) => !it.matches("header, nav, a") && (it !== list || !isClearlyForMessages(list)))
    .map(textOf)
    .filter((text) => text.length < SHORT_TEXT);
  return [headingOver(field) || document.title, ...captions, ...names.flatMap(namesOf)].some((title) =>
    announces(title, "neverChat", "otherField", "posting", "contact", "particular"),
  );
}

/** The less that the box and its list say, the less else the page may hold. */
function isPlainChat(field) {
  const label = labelOf(field);
  const invites = mentions(label, "invitation") || mentions(label, "chatItself");
  const isMute = !hasWords(label) || reads(label, "typeHere");
  if (!invites && (!isMute || /^(q|s|query|keywords?|term)$/i.test(field.name))) return false;
  const buttons = buttonsBeside(field).filter((button) => button.matches(BUTTONS));
  const onlyEnter = buttons.every((button) => mentions(wordsInside(button), "notSend"));
  const takesMessages = onlyEnter && mentions(label, "message");
  // Results and to-do lists come under their box.
  const list = rowsBeside(field, false) ?? (takesMessages && rowsBeside(field, true));
  if (!list || servesOtherwise(field, list, buttons)) return false;
  if (takesMessages || isClearlyForMessages(list)) return true;
  const isAlone = textOf(document.body).length < LITTLE_TEXT;
  const isOneLine = field.matches("input");
  return isAlone && (invites ? isOneLine || onlyEnter : onlyEnter && !textOf(list));
}
