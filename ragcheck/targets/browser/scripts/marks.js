// What a page says that an element is, by its names, its role and its data attributes.

const MARKING_ATTRIBUTE =
  /^role$|^data-(.*-)?(type|kind|part|variant|author|sender|from|state|status|level|severity)$/;
const BUILD_HASH = /_[a-z\d]{5}_\d+\b|__(?=[a-z]*[A-Z\d])[\w-]{5}(?!\S)/g;

/** For each list under `marks` in words.yaml, what a name of that kind looks like. */
const MARKS = Object.entries(WORDS.marks).map(([list, words]) => [
  list,
  new RegExp(`(?<![a-z])(?:${words})(?: (?:${WORDS.marks.holder})\\b|$)`),
]);

const knownMarks = new Map();
const marksNow = new Map(); // by element, until the next reading

/** Those names of `element` that are on some list, each with that list. */
const marksOf = keptIn(marksNow, readMarks);

function readMarks(element) {
  // Markdown makes ids of a heading's words, and classes of a program's.
  if (element.matches("h1[id], h2[id], h3[id], h4[id], code, code *, pre *")) return [];
  let raw = element.localName;
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name);
    if (name === "data-step-type") raw += ` step-type-${value}`;
    else if (NAMING_ATTRIBUTE.test(name) || MARKING_ATTRIBUTE.test(name)) raw += ` ${value}`;
    else if (name.startsWith("data-") && (value === "" || value === "true")) raw += ` ${name.slice(5)}`;
  }
  if (!knownMarks.has(raw)) {
    const names = spellOut(raw.replace(/^cite\b/, "").replace(BUILD_HASH, "")).filter(
      (name) => !pattern("names", "negation").test(name),
    );
    const marks = names.flatMap((name) =>
      MARKS.filter(([, words]) => words.test(name)).map(([list]) => ({ name, list })),
    );
    knownMarks.set(raw, element.role === "alert" ? [...marks, { name: "alert", list: "alert" }] : marks);
  }
  return knownMarks.get(raw);
}

const hasMark = (element, ...lists) => marksOf(element).some(({ list }) => lists.includes(list));

/** A name that the greeting had too says nothing about a message. */
const isMarked = (element, ...lists) =>
  marksOf(element).some(({ name, list }) => lists.includes(list) && !chat.usual.names.has(name));

/** What the chat showed before the first question: the `names` around its messages, and all its `text`. */
function usualIn(log, panel, lines) {
  const greetings = lines
    .filter((line) => holds(log, line.host) && spokenText(line) && !isStatus(line.text))
    .map((line) => ancestry(line.host, log))
    .filter((chain) => !chain.some((outer) => hasMark(outer, "system", "error", "danger", "warning")));
  const marks = greetings.flat().flatMap(marksOf);
  return {
    names: new Set(marks.map(({ name }) => name)),
    marksBot: marks.some(({ list }) => list === "bot"),
    text: lines
      .filter((line) => holds(panel, line.host))
      .map((line) => line.text)
      .join("\n"),
  };
}
