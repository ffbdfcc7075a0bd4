// How a change is timed in the page, and how samples become a figure.

/** Gives a page `timeChange(control, value)`. Add it with `page.addInitScript`. */
export function installStopwatch() {
  const frameDrawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  /** Milliseconds from an edit to the last DOM mutation that it causes, and to the end of layout. */
  window.timeChange = async (control, value) => {
    const root = control.getRootNode();
    const task = () => scheduler.postTask(() => {}, { priority: "user-blocking" });
    await frameDrawn();
    await task();
    let mutated;
    const observer = new MutationObserver(() => (mutated = performance.now()));
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    if (value !== undefined) control.value = value;
    const start = performance.now();
    if (value === undefined) control.click();
    else control.dispatchEvent(new InputEvent("input", { bubbles: true }));
    // Views update in microtasks, so these turns let them finish before any frame is drawn.
    for (let turn = 0; turn < 200; turn += 1) await null;
    const settled = mutated;
    root.host.getBoundingClientRect();
    const laidOut = performance.now();
    await task();
    observer.disconnect();
    if (mutated === undefined) throw new Error(`${control.name} changed nothing`);
    return { dom: mutated - start, layout: (mutated === settled ? laidOut : performance.now()) - start };
  };
}

export const rounded = (number) => Number(number.toPrecision(3));

export function quantile(samples, share = 0.5) {
  return rounded(samples.toSorted((a, b) => a - b)[Math.floor(share * (samples.length - 1))]);
}

/** A table row from the results of `timeChange`. */
export function changeFigures(samples) {
  const dom = samples.map((sample) => sample.dom);
  const layout = samples.map((sample) => sample.layout);
  return { median: quantile(dom), "95th": quantile(dom, 0.95), "median with layout": quantile(layout) };
}
