import css from "built:css";

// Hosts bind single keys to shortcuts, and what a reader pastes is none of their business.
const PRIVATE_EVENTS = `keydown keypress keyup beforeinput input textInput paste copy cut drop
  compositionstart compositionupdate compositionend`.split(/\s+/);
const FOCUSABLE = "a, button, summary, [tabindex]";

/** @type {CSSStyleSheet | undefined} */
let sheet;

/** An element's shadow root, and what it shows while no view is mounted. */
export class Frame {
  #root;
  /** Whether the container still holds the opening run that was written at build time. */
  prerendered;
  /** What views mount in. */
  container;
  #isKeeping = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    const inline = this.#root.querySelector("style");
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(inline?.textContent ?? css);
    this.#root.adoptedStyleSheets = [sheet];
    inline?.remove();
    for (const type of PRIVATE_EVENTS) {
      this.#root.addEventListener(type, (event) => event.stopPropagation());
    }
    const written = /** @type {HTMLElement | null} */ (this.#root.querySelector(".lab"));
    this.prerendered = written !== null;
    this.container = written ?? this.#root.appendChild(make("div", "lab"));
    this.container.lang = "en";
  }

  /** The lesson on show, which is not the one asked for when that was unknown. */
  get lesson() {
    return this.container.querySelector("[data-lesson]")?.getAttribute("data-lesson") ?? "";
  }

  /**
   * Says that a view is on its way. Unless what is on show is kept, this reserves the view's
   * height, and shows the author's fallback content in it.
   */
  wait(keepsContent = false) {
    this.#isKeeping = keepsContent;
    this.prerendered &&= keepsContent;
    const status = make("p", "shell-status", "Loading the lab…");
    if (keepsContent) return this.#float(status);
    const waiting = make("div", "shell-waiting");
    waiting.append(status, document.createElement("slot"));
    this.container.replaceChildren(waiting);
  }

  /**
   * Shows `notice` over the content, wherever the reader has scrolled to.
   * @param {HTMLElement} notice
   */
  #float(notice) {
    const holder = this.container.querySelector(".shell-floating") ?? this.container.appendChild(make("div", "shell-floating"));
    holder.replaceChildren(notice);
  }

  /**
   * Says what the wait is for.
   * @param {string} text
   */
  report(text) {
    this.container.querySelector(".shell-status")?.replaceChildren(text);
  }

  /**
   * Says why there is no view, over the page on show or above the author's fallback content.
   * @param {unknown} error A string is a mistake in the attributes, which no retry would mend.
   * @param {() => void} retry
   */
  fail(error, retry) {
    const message = make("div", "shell-error");
    const reason = make("p", "", typeof error === "string" ? error : `The lab could not start. ${explain(error)}`);
    reason.role = "alert";
    message.append(reason);
    if (typeof error !== "string") {
      const button = Object.assign(make("button", "", "Try again"), { type: "button", onclick: retry });
      message.append(button);
    }
    if (this.#isKeeping) this.#float(message);
    else this.container.replaceChildren(message, document.createElement("slot"));
  }

  /**
   * Empties the container for `mount` to fill, in one frame.
   * @template View
   * @param {(container: HTMLElement) => View} mount
   */
  fill(mount) {
    const restore = this.prerendered ? this.#readersPlace() : undefined;
    this.prerendered = false;
    this.container.classList.remove("opening");
    this.container.replaceChildren();
    const view = mount(this.container);
    restore?.();
    return view;
  }

  /** Gives up the focus now, so that no host's listener runs in the middle of a view's removal. */
  releaseFocus() {
    /** @type {HTMLElement | null} */ (this.#root.activeElement)?.blur();
  }

  /** Moves to the top of a new lesson, as following a link would. */
  enter() {
    const heading = /** @type {HTMLElement | null} */ (this.container.querySelector("h1, h2"));
    const start = heading ?? this.container;
    start.tabIndex = -1;
    start.focus({ preventScroll: true });
    const { container } = this;
    /** Whether the point `depth` px below the top edge is off screen, or under a site's sticky header. */
    const isHidden = (/** @type {number} */ depth) => {
      const { left, width, top } = container.getBoundingClientRect();
      return !container.contains(this.#root.elementFromPoint(left + width / 2, top + depth + 1));
    };
    const scrollBelow = (/** @type {number} */ depth) => {
      container.style.scrollMarginTop = `${depth}px`;
      container.scrollIntoView({ behavior: "instant" });
    };
    if (!isHidden(0)) return;
    scrollBelow(0);
    let header = 0;
    while (header < innerHeight / 2 && isHidden(header)) header += 8;
    scrollBelow(header);
  }

  /** Notes open rows and focus; the function returned gives them to a view that starts alike. */
  #readersPlace() {
    const rows = () => [...this.container.querySelectorAll("details")];
    const stops = () => /** @type {HTMLElement[]} */ ([...this.container.querySelectorAll(FOCUSABLE)]);
    const open = rows().map((row) => row.open);
    const focused = stops().findIndex((stop) => stop === this.#root.activeElement);
    return () => {
      stops()[focused]?.focus({ preventScroll: true });
      rows().forEach((row, index) => (row.open = open[index] ?? row.open));
    };
  }
}

/** @param {unknown} error */
function explain(error) {
  if (typeof WebAssembly === "undefined") return "This browser has WebAssembly switched off.";
  if (error === undefined) return "A part of it could not be loaded. Check the connection, or reload the page.";
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof WebAssembly.CompileError) {
    return `Either script-src in the page's Content-Security-Policy lacks 'wasm-unsafe-eval', or the server sent something other than the wasm. ${message}`;
  }
  if (error instanceof WebAssembly.LinkError) {
    return `The script and the wasm come from different builds. ${message}`;
  }
  return message;
}

/**
 * @param {string} tag
 * @param {string} className
 */
function make(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
