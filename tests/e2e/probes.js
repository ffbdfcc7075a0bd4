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
