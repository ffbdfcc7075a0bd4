import { requested } from "../wasm.js";

/** @type {Set<() => void>} */
const waiting = new Set();

/**
 * Resolves once any element has come near the viewport: only the download is worth putting off.
 * It never resolves after `signal` aborts.
 * @param {Element} element
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function needed(element, signal) {
  if (requested()) return Promise.resolve();
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && waiting.forEach((go) => go()),
      { rootMargin: "600px" },
    );
    const stop = () => {
      observer.disconnect();
      waiting.delete(start);
    };
    const start = () => {
      stop();
      resolve();
    };
    waiting.add(start);
    observer.observe(element);
    signal.addEventListener("abort", stop);
  });
}
