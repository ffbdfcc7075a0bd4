// The app's page: what it shows before the wasm runs, and its URL fragment afterwards.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ready, useLab, verdicts } from "./harness.js";

const lab = useLab();

/** Opens the app with the files that match `pattern` held back, until the function given is called. */
async function openHolding(page, pattern, fragment = "") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  await page.goto(lab.server.url + fragment, { waitUntil: "commit" });
  await page.waitForFunction(() => document.readyState !== "loading" && document.querySelector("trust-lab"));
  return release;
}

test("without scripts, the page has the live page's article and verdicts", async (t) => {
  const still = await lab.page(t, { javaScriptEnabled: false });
  await still.goto(lab.server.url);
  const live = await lab.open(t);
  assert.equal((await verdicts(still)).Q3, "wrongly accepted");
  // The live page goes on, with the sections that are nothing without wasm.
  const text = await still.locator(".lab").innerText();
  assert.match(text, /Agent Card/);
  assert.equal((await live.locator(".lab").innerText()).slice(0, text.length), text);
  assert.equal(await still.title(), await live.title());
  assert.ok(await still.locator("input[name=audience]").first().isDisabled());
});

test("the wasm starts with the page, and the app's own files are all that is fetched", async (t) => {
  const page = await lab.page(t);
  lab.server.requests.length = 0;
  const wasm = page.waitForResponse("**/*.wasm");
  const release = await openHolding(page, "**/app.js");
  await wasm;
  release();
  await ready(page);
  const names = lab.server.requests.map((path) => path.split("/").at(-1));
  assert.deepEqual(names.filter((name) => !name.endsWith(".wasm")).sort(), ["", "app.js"]);
  assert.deepEqual(names, [...new Set(names)]);
  assert.deepEqual(names.flatMap((name) => name.match(/^(?:main|split_[a-z]+|trust_lab)/) ?? []), ["main", "split_tokens"]);
});

for (const width of [360, 1280]) {
  test(`going live at ${width} px moves nothing, and keeps the reader's place`, async (t) => {
    const page = await lab.page(t, { viewport: { width, height: 800 } });
    const release = await openHolding(page, "**/*.wasm");
    const summary = page.locator("details[data-row=Q3] > summary");
    await summary.focus();
    const layout = () =>
      page.locator(".lab :is(h1, h2, h3, input, button, details):visible").evaluateAll((all) =>
        all.map((node) => {
          const { x, y, width, height } = node.getBoundingClientRect();
          return `${node.localName} ${[x, y, width, height].map(Math.round)}`;
        }),
      );
    const before = await layout();
    release();
    await ready(page);
    assert.deepEqual((await layout()).slice(0, before.length), before);
    assert.ok(await summary.evaluate((node) => node.matches(":focus")));
  });
}

test("a row opened before the page is live stays open", async (t) => {
  const page = await lab.page(t);
  const release = await openHolding(page, "**/*.wasm");
  await page.locator("details[data-row=Q5] > summary").click();
  release();
  await ready(page);
  assert.equal(await page.locator("details[data-row][open]").getAttribute("data-row"), "Q5");
});

for (const held of ["app.js", "main-*.wasm"]) {
  test(`while ${held} loads, a link to another policy or lesson shows no verdicts`, async (t) => {
    for (const [fragment, shown] of [["", 8], ["#lesson=tokens&audience=true", 0], ["#lesson=call", 0]]) {
      const page = await lab.page(t);
      await openHolding(page, `**/${held}`, fragment);
      if (held.endsWith("wasm")) await page.waitForFunction(() => customElements.get("trust-lab"));
      assert.equal(await page.locator("details[data-row]:visible").count(), shown, fragment);
    }
  });
}

test("when the wasm fails, the opening run stays readable under the reason", async (t) => {
  const page = await lab.page(t);
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
  await page.goto(lab.server.url);
  assert.match(await page.locator(".shell-error").innerText(), /HTTP 503/);
  assert.equal((await verdicts(page)).Q3, "wrongly accepted");
});

test("a burst of changes ends in the fragment, in few writes and no new history", async (t) => {
  const page = await lab.open(t);
  const entries = await page.evaluate(() => history.length);
  const writes = await page.locator("input[name=leeway]").first().evaluate(async (slider) => {
    let count = 0;
    navigation.addEventListener("currententrychange", () => (count += 1));
    for (let seconds = 0; seconds <= 250; seconds += 1) {
      slider.value = seconds;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await Promise.resolve();
    }
    return count;
  });
  assert.equal(writes, 1);
  await page.waitForURL(/#lesson=tokens&.*leeway=250/);
  assert.equal(await page.evaluate(() => history.length), entries);
  await page.reload();
  await ready(page);
  assert.equal(await page.locator("input[name=leeway]").first().inputValue(), "250");
});

test("an unknown lesson does not outlive the first change in the fragment", async (t) => {
  const page = await lab.open(t, "#lesson=nonesuch");
  await page.locator("input[name=audience]").first().check();
  assert.match(page.url(), /#lesson=tokens&.*audience=true/);
});

test("an edited fragment applies at once", async (t) => {
  const page = await lab.open(t);
  await page.evaluate(() => (location.hash = "lesson=tokens&audience=true"));
  await page.locator("details[data-row=Q3][data-verdict=rejected]").waitFor();
  assert.ok(await page.locator("input[name=audience]").first().isChecked());
});

test("following a link changes lesson and title, and Back restores the policy", async (t) => {
  const page = await lab.open(t);
  const title = await page.title();
  await page.locator("input[name=leeway]").first().fill("30");
  await page.locator("input[name=audience]").first().check();
  await page.getByRole("link", { name: "Workbench" }).first().click();
  await page.locator("trust-lab[ready] textarea[name=keys]").waitFor();
  assert.match(page.url(), /#lesson=workbench$/);
  assert.notEqual(await page.title(), title);
  await page.goBack();
  await page.locator("details[data-row=Q3][data-verdict=rejected]").waitFor();
  assert.equal(await page.locator("input[name=leeway]").first().inputValue(), "30");
  assert.equal(await page.title(), title);
});
