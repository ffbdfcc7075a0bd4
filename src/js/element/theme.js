const DARK = `body[data-md-color-scheme=slate], body[data-theme=dark], html[data-theme=dark],
  html:is(.dark, .ayu, .coal, .navy)`;
const LIGHT = `body[data-md-color-scheme=default], body[data-theme=light], html[data-theme=light],
  html:is(.light, .rust)`;

/**
 * The theme that the host site's toggle has chosen, or else the one that suits the page around
 * `element`. The app's own page has none, which leaves the choice to the system.
 * @param {Element} element
 */
export function hostTheme(element) {
  const marked = (/** @type {string} */ marks) => roots().some((root) => root.matches(marks));
  if (marked(DARK)) return "dark";
  if (marked(LIGHT)) return "light";
  if (element.hasAttribute("page") || !element.isConnected) return undefined;
  return isOnDark(element) ? "dark" : "light";
}

/**
 * Calls `changed` whenever the host's theme may have changed, until `signal` aborts.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function watchHostTheme(changed, signal) {
  const observer = new MutationObserver(changed);
  for (const root of roots()) observer.observe(root, { attributes: true });
  signal.addEventListener("abort", () => observer.disconnect());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
  // A page's colours also change when a style sheet arrives, and when a fade between themes ends.
  const onLoad = (/** @type {Event} */ { target }) => target instanceof HTMLLinkElement && changed();
  document.addEventListener("load", onLoad, { capture: true, signal });
  document.addEventListener("transitionend", ({ propertyName }) => propertyName.endsWith("color") && changed(), { signal });
}

const roots = () => [document.documentElement, document.body].filter(Boolean);

/** @param {Element} element */
function isOnDark(element) {
  for (let box = parentOf(element); box; box = parentOf(box)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(box);
    const { isLight, isSolid } = measure(backgroundColor);
    if (isSolid) return !isLight;
    if (backgroundImage !== "none") break;
  }
  // Neither a picture nor the browser's own background can be read, but light text implies a dark one.
  return measure(getComputedStyle(element).color).isLight;
}

/**
 * The box that `element` is drawn in, across shadow roots.
 * @param {Element} element
 * @returns {Element | null}
 */
function parentOf({ assignedSlot, parentElement, parentNode }) {
  return assignedSlot ?? (parentNode instanceof ShadowRoot ? parentNode.host : parentElement);
}

/** @param {string} colour A computed colour. */
function measure(colour) {
  const [red, green, blue, alpha = 1] = colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : painted(colour);
  return { isLight: 0.3 * red + 0.59 * green + 0.11 * blue > 140, isSolid: alpha > 0.5 };
}

/**
 * Converts oklch() and the like. It is the last resort, since some browsers scramble a canvas for privacy.
 * @param {string} colour
 */
function painted(colour) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return [0, 0, 0, 0];
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}
