// Selectors from config: CSS, which reaches into shadow roots, `text=Label`, or `CSS >> text=Label`.

const queryAll = (css) => [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll(css)]);

function selectByCss(css) {
  const found = queryAll(css);
  if (found.length || !shadowRoots.size) return found;
  // "host inner" crosses a shadow boundary at one of its spaces.
  for (const { index } of css.matchAll(/(?<=[^\s>+~,])\s+(?=[^\s>+~])/g)) {
    const [outer, inner] = [css.slice(0, index), css.slice(index).trim()];
    if (outer.includes(",") || ![outer, inner].every(isSelector)) continue;
    const hosts = queryAll(outer);
    const inside = hosts.length
      ? selectByCss(inner).filter((it) => hosts.some((host) => holds(host, it)))
      : [];
    if (inside.length) return inside;
  }
  return [];
}

function selectByText(label) {
  const wanted = squeeze(label).toLowerCase();
  const same = (text) => text === wanted || (hasWords(wanted) && bare(text) === bare(wanted));
  const found = queryAll(":not(script, style, title)").filter((element) => {
    const text = element.matches("input") ? textOf(element) : element.textContent;
    const first = element.firstChild?.data ?? ""; // a label may be followed by a second line
    return [text, first].some((it) => it.length < wanted.length + 200 && same(squeeze(it).toLowerCase()));
  });
  const innermost = found.filter((outer) => !found.some((inner) => inner !== outer && outer.contains(inner)));
  const pressable = innermost.filter((element) => ancestry(element).some(isClickable));
  return pressable.length ? pressable : innermost;
}

const BY_TEXT = /^(?:(.+?)\s*>>\s*)?text=["']?(.+?)["']?$/s;

function isSelector(selector) {
  const [byText, scope = "*"] = BY_TEXT.exec(selector) ?? [];
  return CSS.supports(`selector(:not(${byText ? scope : selector}))`);
}

function selectOne(selector) {
  const [byText, scope, label] = BY_TEXT.exec(selector) ?? [];
  if (!byText) return selectByCss(selector);
  const scopes = scope ? selectByCss(scope) : [document.documentElement];
  return scopes.length
    ? selectByText(label).filter((element) => scopes.some((outer) => holds(outer, element)))
    : [];
}

const selectAll = (selectors) => selectors.flatMap(selectOne);
const select = (selectors) => selectAll(selectors).find(isShown);

/** Ways to name `element` that should outlive a new build of the page, the best first. */
function namingsOf(element) {
  const tag = element.localName;
  const stable = (name) => /^[a-z][\w-]*$/i.test(name) && !/\d{2}|\d[a-z]|^(css|sc|svelte|jsx)-/i.test(name);
  const byAttribute = (test) =>
    [...element.attributes]
      .filter(({ name, value }) => test.test(name) && value && value.length < 60 && !/\d{3}/.test(value))
      .map(({ name, value }) => `${tag}[${name}=${JSON.stringify(value)}]`);
  const classes = [...element.classList].filter(stable).map((name) => `.${name}`);
  return [
    ...byAttribute(/^data-.*(test|qa|cy)/),
    ...(stable(element.id) ? [`#${element.id}`] : []),
    ...byAttribute(/^(name|part|aria-label|placeholder|title)$/),
    ...(classes.length > 1 && classes.length < 5 ? [tag + classes.join("")] : []),
    ...classes.map((name) => tag + name),
    tag,
  ];
}

/** A selector that matches `element` alone, or "" if there is no short one. */
function selectorFor(element) {
  const own = namingsOf(element);
  const text = element.matches(FIELDS) ? "" : squeeze((element.innerText ?? "").trim().split("\n")[0]);
  const nested = ancestry(parentOf(element), document.body)
    .slice(0, 6)
    .flatMap((outer) => namingsOf(outer).slice(0, -1).slice(0, 2))
    .flatMap((outer) => own.map((inner) => `${outer} ${inner}`));
  const candidates = [
    ...own.slice(0, -1),
    ...(hasWords(text) && text.length < 40 ? [`text=${text}`] : []),
    ...nested,
  ];
  const isOnly = (selector) => {
    const found = selectAll([selector]);
    return (
      found.length === 1 && (selector.startsWith("text=") ? holds(element, found[0]) : found[0] === element)
    );
  };
  return [...candidates, own.at(-1)].find(isOnly) ?? "";
}

/** A selector that is never empty, and that is unlikely to match in another frame too. */
function sureSelector(element) {
  const short = selectorFor(element);
  if (short && short !== element.localName) return short;
  const step = (it) => {
    const twins = [...it.parentNode.children].filter((other) => other.localName === it.localName);
    return it.localName + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(it) + 1})` : "");
  };
  const pathTo = (it) => {
    if (isPage(it)) return it.localName;
    const host = it.parentNode.host;
    return `${pathTo(host ?? it.parentNode)}${host ? " " : " > "}${step(it)}`;
  };
  return element.getRootNode() === document ? pathTo(element) : short || pathTo(element);
}
