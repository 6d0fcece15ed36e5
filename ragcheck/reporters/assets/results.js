// Search, filters and paging. Only a pageful of results is in the document at a time, which keeps it quick.

const byId = (id) => document.getElementById(id);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString());
const fold = (text) => text.normalize("NFKC").toLowerCase();

const list = byId("list");
const filters = byId("filters");
const pageSize = Number(list.dataset.pageSize);
const markup = [...list.children];
const results = JSON.parse(byId("data").textContent).map((data, n) => ({ ...data, markup: markup[n] }));
const resultAt = (anchor) => results[/^#?r(\d+)$/.exec(anchor)?.[1] - 1];

let matching = results;
let shown = [];

function elementOf(result) {
  if (result.element) return result.element;
  result.element = result.markup;
  if (result.markup.matches("noscript")) {
    const holder = Object.assign(document.createElement("div"), { innerHTML: result.markup.textContent });
    result.element = holder.firstElementChild;
  }
  drawDecision(result);
  return result.element;
}

function searchText(result) {
  const { id, topic, question, turns, reference, answer } = result.line;
  // Without spaces, since Korean writers place them freely.
  return (result.text ??= fold([id, topic, question, turns, reference, answer].join("|")).replace(/\s/g, ""));
}

function applyFilters() {
  const { search, verdict, topic, cause, stage, flag, order } = Object.fromEntries(new FormData(filters));
  const words = fold(search).split(/\s+/).filter(Boolean);
  matching = results.filter(
    (result) =>
      (!verdict || result.verdict === verdict) &&
      (!topic || `=${result.line.topic ?? ""}` === topic) &&
      (!cause || result.cause === cause) &&
      (!stage || result.stage === stage) &&
      (!flag || result.flags.includes(flag)) &&
      words.every((word) => searchText(result).includes(word)),
  );
  if (order) matching.sort((a, b) => a[order] - b[order]);
  byId("clear").hidden = !(words.length || verdict || topic || cause || stage || flag);
  show(matching.slice(0, pageSize));
}

function show(next) {
  if (!next.length || next.length !== shown.length || next.some((result, n) => result !== shown[n])) {
    list.replaceChildren(...next.map(elementOf));
  }
  shown = next;
  const { some, all, none } = byId("showing").dataset;
  const counts = { shown: shown.length, matching: matching.length, total: results.length };
  const simple = matching.length === results.length || matching.length === shown.length;
  byId("showing").textContent = shown.length ? fill(simple ? all : some, counts) : none;
  byId("more").hidden = shown.length === matching.length;
  list.hidden = !shown.length;
}

function showMore() {
  const visible = new Set(shown);
  const more = matching.filter((result) => !visible.has(result)).slice(0, pageSize);
  show([...shown, ...more]);
  more[0].element.querySelector("summary").focus();
}

function filterBy(name, value, order = "") {
  filters.reset();
  filters.elements.order.value = order;
  if (name) filters.elements[name].value = value;
  applyFilters();
}

function reveal(hash) {
  const result = resultAt(hash);
  if (!result) return;
  if (!matching.includes(result)) filterBy();
  if (!shown.includes(result)) show([result, ...shown]);
  result.element.open = true;
  result.element.scrollIntoView();
  // The browser moves the focus itself when it follows the link.
  setTimeout(() => result.element.querySelector("summary").focus({ preventScroll: true }));
}

function preparePrint() {
  const onScreen = shown;
  const wrong = matching.filter((result) => result.verdict !== "PASS").map(elementOf);
  const closed = [...wrong, ...document.querySelectorAll(".more")].filter((element) => !element.open);
  const setOpen = (open) => closed.forEach((element) => (element.open = open));
  show(matching);
  setOpen(true);
  addEventListener("afterprint", () => (setOpen(false), show(onScreen)), { once: true });
}

filters.addEventListener("input", applyFilters);
filters.addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
byId("expand").addEventListener("click", () => shown.forEach(({ element }) => (element.open = true)));
byId("collapse").addEventListener("click", () => shown.forEach(({ element }) => (element.open = false)));
byId("clear").addEventListener("click", () => {
  filterBy();
  filters.elements.search.focus();
});
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href^='#']");
  if (link?.dataset.filter) filterBy(link.dataset.filter, link.dataset.value, link.dataset.order);
  else if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
addEventListener("beforeprint", preparePrint);
