const DARK = `body[data-md-color-scheme=slate], body[data-theme=dark], html[data-theme=dark],
  html:is(.dark, .ayu, .coal, .navy)`;
const LIGHT = `body[data-md-color-scheme=default], body[data-theme=light], html[data-theme=light],
  html:is(.light, .rust)`;
// VitePress marks dark alone, so there the lack of a mark means light.
const MARKS_DARK_ONLY = "meta[name=generator][content^=VitePress]";

/** The theme that the host site's own toggle has chosen, if it has one. */
export function hostTheme() {
  const marked = (/** @type {string} */ marks) => roots().some((root) => root.matches(marks));
  if (marked(DARK)) return "dark";
  return marked(LIGHT) || document.head.querySelector(MARKS_DARK_ONLY) ? "light" : undefined;
}

/**
 * Calls `changed` whenever the host's theme may have changed, until `signal` aborts.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function watchHostTheme(changed, signal) {
  const observer = new MutationObserver(changed);
  const attributeFilter = ["class", "data-theme", "data-md-color-scheme"];
  for (const root of roots()) observer.observe(root, { attributeFilter });
  signal.addEventListener("abort", () => observer.disconnect());
}

const roots = () => [document.documentElement, document.body].filter(Boolean);
