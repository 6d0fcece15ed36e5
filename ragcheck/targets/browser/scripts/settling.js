// Tells whether a page may still bring a chat by itself.

// A loader waits once. A clock or a slide show waits for the same time again and again.
const firstWaits = new Set();
const delaysSeen = new Set();
let lastDueAt = 0; // of the timers that are too long for `timers`
const hookedTimeout = window.setTimeout;
window.setTimeout = (action, delay, ...rest) => {
  const id = hookedTimeout(action, delay, ...rest);
  if (delay > LONGEST_TIMER) lastDueAt = Math.max(lastDueAt, performance.now() + Number(delay));
  if (delay >= 1000 && !delaysSeen.has(delay)) {
    firstWaits.add(id);
    if (delaysSeen.size < 100) unwatchedTimeout(() => delaysSeen.add(delay), delay - 100);
  }
  return id;
};

const hasTimerSet = () => [...firstWaits].some((id) => timers.has(id));

const showsSpinner = () =>
  queryAll('[aria-busy="true"], [role="progressbar"], [class*="spinner" i], [class*="skeleton" i]').some(
    isShown,
  );

/** Whether anything at all is under way: a loader may also count ticks, or end an animation. */
const isAstir = () =>
  timers.size > 0 ||
  performance.now() < lastDueAt ||
  document.getAnimations().some(({ playState }) => playState === "running") ||
  showsSpinner();
