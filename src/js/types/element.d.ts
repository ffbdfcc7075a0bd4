import type { Run, Scenario } from "./api.js";

/** The `<trust-lab>` element. Importing this module defines it. */
export interface TrustLabElement extends HTMLElement {
  /** A scenario or its JSON text, which overrides the attribute; any other text is its URL. */
  scenario: Scenario | string | null | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "trust-lab": TrustLabElement;
  }
  interface GlobalEventHandlersEventMap {
    "trustlab:change": CustomEvent<Run>;
  }
}
