// Runs before the page's own scripts, to see what cannot be asked for afterwards.
// The scripts of this folder share one scope, in which `WORDS` holds words.yaml.

const shadowRoots = new Set();
let wake = () => {};
let changed = true;
const births = new WeakMap(); // for each node, the number of the change that first added it
let changes = 0;
const observer = new MutationObserver((records) => {
  changes++;
  for (const { addedNodes } of records)
    for (const node of addedNodes) if (!births.has(node)) births.set(node, changes);
  changed = true;
  wake();
});
const observe = (root) =>
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
observe(document);

// Neither selectors nor observers reach into a closed shadow root.
const attachShadow = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attachShadow.call(this, { ...options, mode: "open" });
  shadowRoots.add(root);
  observe(root);
  return root;
};

// A widget may hold a message back with a timer. These are the ones that could still bring one.
const timers = new Set();
const LONGEST_TIMER = 20_000;
const unwatchedTimeout = window.setTimeout.bind(window);
for (const [start, stop] of [
  ["setTimeout", "clearTimeout"],
  ["setInterval", "clearInterval"],
]) {
  const [nativeStart, nativeStop] = [window[start].bind(window), window[stop].bind(window)];
  window[start] = (action, delay, ...rest) => {
    const id = nativeStart(action, delay, ...rest);
    if (delay >= 20 && delay <= LONGEST_TIMER) {
      timers.add(id);
      if (start === "setTimeout") unwatchedTimeout(() => timers.delete(id), delay);
    }
    return id;
  };
  window[stop] = (id) => {
    timers.delete(id);
    nativeStop(id);
  };
}

// A private context denies storage to cross-site frames, which a visitor's browser does not; widgets crash on that.
for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name];
  } catch {
    const items = new Map();
    const value = {
      getItem: (key) => items.get(String(key)) ?? null,
      setItem: (key, item) => void items.set(String(key), String(item)),
      removeItem: (key) => void items.delete(String(key)),
      clear: () => items.clear(),
      key: (index) => [...items.keys()][index] ?? null,
      get length() {
        return items.size;
      },
    };
    Object.defineProperty(window, name, { value });
  }
}

/** Whether the page changed since the last call, or does within `milliseconds`. */
async function nextChange(milliseconds) {
  observe(document); // a popup's first page replaces the blank document that these scripts started in
  if (!changed) await new Promise((resolve) => unwatchedTimeout((wake = resolve), milliseconds));
  const did = changed;
  changed = false;
  return did;
}
