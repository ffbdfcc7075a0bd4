import * as glue from "built:glue";
import { toJson } from "../json.js";
import { instantiate } from "../wasm.js";
import { followContents } from "./contents.js";
import { Fragment } from "./fragment.js";
import { Frame } from "./frame.js";
import { FIRST_LESSON, clickedLink, linkedPlace } from "./links.js";
import { fetchScenario } from "./scenario.js";
import { hostTheme, watchHostTheme } from "./theme.js";
import { needed } from "./viewport.js";

const TAG = "trust-lab";

/** @type {import("../wasm.js").WasmSource} */
let wasmSource;
/** @type {(part: string) => void} */
let prefetch;

/**
 * Defines `<trust-lab>`, unless it is defined already or this is a server rendering the page.
 * @param {import("../wasm.js").WasmSource} source
 * @param {(part: string) => void} [startPart] Starts to fetch a part of a split build.
 */
export function define(source, startPart = () => {}) {
  if (!globalThis.customElements || customElements.get(TAG)) return;
  [wasmSource, prefetch] = [source, startPart];
  customElements.define(TAG, TrustLab);
}

class TrustLab extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["lesson", "view", "policy", "scenario", "theme"];

  #frame = new Frame(this);
  /** @type {AbortController | undefined} Lasts while the element is in a document. */
  #connection;
  /** @type {AbortController | undefined} Lasts while one view loads. */
  #loading;
  /** @type {glue.Book | undefined} */
  #book;
  /** @type {glue.View | undefined} */
  #view;
  /** @type {Fragment | undefined} */
  #fragment;
  /** @type {unknown} */
  #scenario;
  /** Whether the next view is one that the reader followed a link to. */
  #entering = false;
  /** @type {Map<string, string>} The policy at which the reader left each lesson. */
  #left = new Map();
  /** The attributes as the author set them, before the reader went elsewhere. */
  #authored = { lesson: "", policy: "" };
  #isReaderMoving = false;

  constructor() {
    super();
    // A scenario set before this script ran is an own property, which would hide the accessor.
    const early = Object.getOwnPropertyDescriptor(this, "scenario");
    if (early && Reflect.deleteProperty(this, "scenario")) this.scenario = early.value;
    this.#frame.container.addEventListener("click", this.#followLink);
    this.#frame.container.addEventListener("click", followContents);
  }

  /** @returns {unknown} */
  get scenario() {
    return this.#scenario ?? this.getAttribute("scenario");
  }

  set scenario(value) {
    // React and Vue turn `scenario="file.json"` into this property.
    const isAddress = typeof value === "string" && !value.trimStart().startsWith("{");
    this.#scenario = isAddress ? undefined : value;
    if (isAddress) this.setAttribute("scenario", value);
    this.#remount();
  }

  connectedCallback() {
    if (!this.isConnected || this.#connection) return;
    const connection = new AbortController();
    const isPage = this.hasAttribute("page");
    this.#frame.container.classList.toggle("page", isPage);
    this.#fragment = isPage ? new Fragment(this.#goTo, connection.signal) : undefined;
    const linked = isPage ? undefined : linkedPlace(this);
    if (linked) this.#goTo(linked.lesson, linked.query);
    this.#entering = linked !== undefined;
    this.#connection = connection;
    watchHostTheme(this.#applyTheme, connection.signal);
    this.#applyTheme();
    this.#remount();
  }

  disconnectedCallback() {
    this.#connection?.abort();
    this.#connection = undefined;
    this.#loading?.abort();
    this.#unmount();
    this.#book?.free();
    this.#book = undefined;
    this.#left.clear();
    this.#frame.wait();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(name, before, now) {
    if ((name === "lesson" || name === "policy") && !this.#isReaderMoving) this.#authored[name] = now ?? "";
    if (name === "theme") this.#applyTheme();
    // The same text counts as a change of policy, since the reader may have moved a control.
    else if (name === "policy" && this.#isReady) this.#view?.setPolicy(now ?? "");
    else if (before !== now) this.#remount(this.#isReaderMoving);
  }

  get #isReady() {
    return this.#view !== undefined && this.hasAttribute("ready");
  }

  /** @param {string} name */
  #text(name) {
    return this.getAttribute(name) ?? "";
  }

  #applyTheme = () => {
    const asked = this.#text("theme").trim().toLowerCase();
    const theme = asked === "light" || asked === "dark" ? asked : hostTheme(this);
    if (theme) this.#frame.container.dataset.theme = theme;
    else delete this.#frame.container.dataset.theme;
  };

  /** @type {(lesson: string, query: string) => void} */
  #goTo = (lesson, query) => {
    this.#isReaderMoving = true;
    this.setAttribute("lesson", lesson);
    this.setAttribute("policy", query);
    this.#isReaderMoving = false;
  };

  /** @param {MouseEvent} click */
  #followLink = (click) => {
    const link = clickedLink(click);
    // Only the app's own page can open a lesson in another tab of the browser.
    if (!link || !this.#view || (this.#fragment && (click.ctrlKey || click.metaKey || click.shiftKey))) return;
    click.preventDefault();
    const { lesson, isTab } = link;
    const staysHere = this.#isReady && !isTab && lesson === this.#frame.lesson;
    const query = link.query || (staysHere ? "" : (this.#left.get(lesson) ?? ""));
    this.#fragment?.push(lesson, query);
    if (staysHere) return this.#view.setPolicy(query);
    this.removeAttribute("ready");
    this.#goTo(lesson, query);
    this.#entering = true;
    this.#remount(true);
  };

  #unmount() {
    // Removing the view moves the focus, and a host's listener may then call on this element.
    const view = this.#view;
    this.#view = undefined;
    this.removeAttribute("ready");
    if (view) this.#frame.releaseFocus();
    view?.free();
  }

  /** @param {boolean} [isReadersMove] Then the page on show stays readable until the next has come. */
  #remount(isReadersMove = false) {
    if (!this.#connection) return;
    this.removeAttribute("ready");
    if (!isReadersMove) this.#unmount();
    this.#loading?.abort();
    const { signal } = (this.#loading = new AbortController());
    const isOpening = this.#frame.prerendered && this.#text("lesson") === FIRST_LESSON;
    this.#frame.wait(isOpening || this.#view !== undefined);
    this.#mount(signal).catch((error) => signal.aborted || this.#frame.fail(error, () => this.#remount(true)));
  }

  /** @param {AbortSignal} signal */
  async #mount(signal) {
    const page = this.#fragment !== undefined;
    // Awaiting also gathers attributes that change together into one mount.
    await (page || needed(this, signal));
    signal.throwIfAborted();
    const [lesson, view, policy] = ["lesson", "view", "policy"].map((name) => this.#text(name));
    const instantiated = instantiate(wasmSource);
    prefetch(this.scenario ? "scenario" : lesson.trim() || FIRST_LESSON);
    const [scenario] = await Promise.all([this.#scenarioText(signal), instantiated]);
    signal.throwIfAborted();
    const attributes = { lesson, view, policy, scenario, page };
    const book = (this.#book ??= new glue.Book());
    await book.open(attributes, (done, all) => {
      if (!signal.aborted) this.#frame.report(`Minting the scenario's tokens: ${done} of ${all}`);
      return !signal.aborted;
    });
    signal.throwIfAborted();
    this.#unmount();
    signal.throwIfAborted();
    /** @type {glue.Host} */
    const host = this.#host(() => this.#view === mounted && this.#isReady);
    const mounted = this.#frame.fill((container) => book.mount(container, attributes, host));
    this.#view = mounted;
    this.#left.set(this.#frame.lesson, policy);
    if (page) document.title = this.#view?.title() ?? "";
    if (this.#entering) this.#frame.enter();
    this.#entering = false;
    this.toggleAttribute("ready", true);
  }

  /** @param {AbortSignal} signal */
  async #scenarioText(signal) {
    const own = this.#scenario ?? undefined;
    if (own !== undefined) return typeof own === "string" ? own : toJson(own, "The scenario");
    const address = this.#text("scenario").trim();
    return address ? fetchScenario(address, signal) : undefined;
  }

  /**
   * @param {() => boolean} isCurrent Whether the view that calls is still the one asked for.
   * @returns {glue.Host}
   */
  #host(isCurrent) {
    // The view is in the middle of a call, which a listener or a remount must not interrupt.
    const soon = (/** @type {() => void} */ act) => queueMicrotask(() => isCurrent() && act());
    return {
      changed: (query, run) =>
        soon(() => {
          this.#left.set(this.#frame.lesson, query);
          this.#fragment?.replace(this.#frame.lesson, query);
          const event = { bubbles: true, composed: true, detail: JSON.parse(run) };
          this.dispatchEvent(new CustomEvent("trustlab:change", event));
        }),
      opening: () => ((this.#authored.lesson.trim() || FIRST_LESSON) === this.#frame.lesson ? this.#authored.policy : ""),
      link: (query) => this.#fragment?.url(this.#frame.lesson, query) ?? this.#tag(query),
    };
  }

  /**
   * This element as HTML, with another policy.
   * @param {string} query
   */
  #tag(query) {
    // An inert document, in which the copy is not upgraded.
    const copy = document.implementation.createHTMLDocument().createElement(TAG);
    for (const name of TrustLab.observedAttributes) {
      const value = name === "policy" ? query : this.#text(name);
      if (value) copy.setAttribute(name, value);
    }
    return copy.outerHTML;
  }
}
