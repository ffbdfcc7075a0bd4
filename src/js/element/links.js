// Links to a lesson at a policy: `#lesson=tokens&audience=true`.

/** @typedef {{ lesson: string, query: string }} Place */

export const FIRST_LESSON = "tokens";

/**
 * @param {string} fragment With its `#`.
 * @returns {Place}
 */
export function parseLink(fragment) {
  const pairs = new URLSearchParams(fragment.slice(1));
  const lesson = pairs.get("lesson") ?? FIRST_LESSON;
  pairs.delete("lesson");
  return { lesson, query: pairs.toString() };
}

/** @param {Place} place */
export const writeLink = ({ lesson, query }) => `#lesson=${encodeURIComponent(lesson)}${query && "&"}${query}`;

/**
 * The lesson link that was clicked, if one was.
 * @param {Event} click
 */
export function clickedLink(click) {
  const link = /** @type {Element} */ (click.target).closest("a[href^='#lesson=']");
  return link && { ...parseLink(link.getAttribute("href") ?? ""), isTab: link.closest("nav") !== null };
}

/**
 * Where an embedded element should open, if its host page was opened by one of its lesson links.
 * Only the page's first element that has such links takes it.
 * @param {Element} element
 */
export function linkedPlace(element) {
  const first = document.querySelector(`${element.localName}:not([view=experiment], [scenario])`);
  return element === first && location.hash.startsWith("#lesson=") ? parseLink(location.hash) : undefined;
}
