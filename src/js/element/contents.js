// An article's contents list. It leaves the URL alone, whose fragment holds the policy.

/**
 * Moves the reader to the section that a clicked entry names.
 * @param {Event} click
 */
export function followContents(click) {
  const entry = /** @type {Element} */ (click.target).closest("[data-contents]");
  const page = entry?.closest("[data-lesson]");
  if (!entry || !page) return;
  const heading = [...page.querySelectorAll("h2")].find(({ textContent }) => textContent === entry.textContent);
  if (heading) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
  // A section that is still loading will appear where the page now ends.
  (heading ?? [...page.querySelectorAll(".part")].at(-1))?.scrollIntoView();
}
