import { parseLink, writeLink } from "./links.js";

// Browsers refuse history updates that come too fast; Safari's limit is 100 in 30 s.
const PAUSE_MS = 350;

/** Keeps the app's lesson and policy in the URL fragment. Embedded elements have none. */
export class Fragment {
  /** @type {string | undefined} */
  #unwritten;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * @param {(lesson: string, query: string) => void} show Called now, and on every new fragment.
   * @param {AbortSignal} signal
   */
  constructor(show, signal) {
    const read = () => {
      this.#unwritten = undefined;
      const { lesson, query } = parseLink(location.hash);
      show(lesson, query);
    };
    addEventListener("hashchange", read, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#pause));
    read();
  }

  /**
   * The page's URL for a lesson and policy.
   * @param {string} lesson
   * @param {string} query
   */
  url(lesson, query) {
    const url = new URL(location.href);
    url.hash = writeLink({ lesson, query });
    return url.href;
  }

  /**
   * Records a changed policy in the current history entry.
   * @param {string} lesson
   * @param {string} query
   */
  replace(lesson, query) {
    this.#unwritten = this.url(lesson, query);
    if (this.#pause === undefined) this.#writeAndPause();
  }

  /**
   * Starts a history entry for a link that the reader followed.
   * @param {string} lesson
   * @param {string} query
   */
  push(lesson, query) {
    this.#write();
    const url = this.url(lesson, query);
    if (url !== location.href) history.pushState(null, "", url);
  }

  #writeAndPause() {
    this.#pause = this.#unwritten ? setTimeout(() => this.#writeAndPause(), PAUSE_MS) : undefined;
    this.#write();
  }

  #write() {
    if (this.#unwritten) history.replaceState(null, "", this.#unwritten);
    this.#unwritten = undefined;
  }
}
