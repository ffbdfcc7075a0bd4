// Instruments that tests and benchmarks put in a page, and the inputs that both use.

/** Exposes the module's memory as `wasmMemory`. Add it with `page.addInitScript`. */
export function exposeWasmMemory() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const result = await instantiate(...args);
    window.wasmMemory ??= result.instance.exports.memory;
    return result;
  };
}

/** Counts the callbacks of timers and animation frames in `ticks`. Add it likewise. */
export function countTicks() {
  window.ticks = 0;
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) {
    const schedule = window[name];
    const counted = (callback) => (time) => {
      window.ticks += 1;
      callback(time);
    };
    window[name] = (callback, delay) => schedule(counted(callback), delay);
  }
}

/** Clicks a control of `element` many times, and gives the wasm memory afterwards, in MiB. */
export async function changeOften(element, [selector, count]) {
  for (let index = 0; index < count; index += 1) {
    element.shadowRoot.querySelector(selector).click();
    for (let turn = 0; turn < 50; turn += 1) await null;
    if (index % 100 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return window.wasmMemory.buffer.byteLength / 2 ** 20;
}

/** A scenario of `count` requests, of which every second is meant for another audience. */
export function scenarioOf(count) {
  const request = (_, index) => ({
    label: `Request ${index + 1}`,
    legitimate: index % 2 === 0,
    made: "issuer",
    claims: { sub: `agent-${index}`, aud: index % 2 === 0 ? "orders" : "shipping", exp: 300 },
  });
  return {
    version: 1,
    receiver: { name: "orders-agent", audience: "orders" },
    issuer: "https://id.example",
    policy: { audience: false, leeway: 30 },
    requests: Array.from({ length: count }, request),
  };
}
