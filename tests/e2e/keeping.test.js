// A reader never loses their place or their text, and is never left with a stale answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostPage, ready, useLab, verdicts } from "./harness.js";

const lab = useLab();
const UNDO = "Undo: bring back my text";
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const field = (page, name) => page.locator(`[name=${name}]`).first();
const answer = (page) => page.locator(".verdict .answer").first().innerText();

async function arrive(page, name) {
  await page.locator("nav [aria-current]", { hasText: name }).waitFor();
  await ready(page);
}

async function openTab(page, name) {
  await page.locator("nav").getByRole("link", { name, exact: true }).click();
  await arrive(page, name);
}

for (const embedded of [false, true]) {
  const where = embedded ? "embedded" : "in the app";
  const open = (t) => (embedded ? lab.embed(t, "<trust-lab></trust-lab>") : lab.open(t));

  test(`${where}, the workbench is kept while a lesson is read`, async (t) => {
    const page = await open(t);
    await openTab(page, "Workbench");
    const typed = { token: "a.b.c", keys: "my keys", issuer: "https://mine.example", jwks: "keys/mine.json" };
    for (const [name, text] of Object.entries(typed)) await field(page, name).fill(text);
    await openTab(page, "Call");
    await openTab(page, "Workbench");
    for (const [name, text] of Object.entries(typed)) assert.equal(await field(page, name).inputValue(), text);
    assert.equal(await page.evaluate("JSON.stringify([history.state, localStorage, sessionStorage])"), "[null,{},{}]");
  });

  test(`${where}, goals, policy and forgery are kept across tabs`, async (t) => {
    const page = await open(t);
    await page.getByRole("link", { name: "At 30 seconds" }).click();
    await field(page, "claims").fill('{"sub":"admin"}');
    const state = async () => [await verdicts(page), await page.locator(".goal.met").count(), await field(page, "claims").inputValue()];
    const before = await state();
    assert.deepEqual([before[0].Q3, before[0].Q9, before[1]], ["rejected", "rejected", 2]);
    await openTab(page, "Publication");
    await openTab(page, "Tokens");
    assert.deepEqual(await state(), before);
    if (embedded) return;
    await openTab(page, "Call");
    await page.goBack();
    await arrive(page, "Tokens");
    assert.deepEqual(await state(), before);
  });
}

test("a sample, or another token to start from, can be undone", async (t) => {
  const page = await lab.open(t);
  await field(page, "claims").fill('{"sub":"mine"}');
  await page.locator(".forge").getByLabel("Q3").check();
  await press(page, UNDO);
  assert.equal(await field(page, "claims").inputValue(), '{"sub":"mine"}');
  await openTab(page, "Workbench");
  for (const [input, sample] of [[field(page, "token"), "Valid"], [page.getByLabel("Endpoint URL"), "Public"]]) {
    await input.fill("my own text");
    await press(page, sample);
    assert.notEqual(await input.inputValue(), "my own text");
    await press(page, UNDO);
    assert.equal(await input.inputValue(), "my own text");
  }
});

test("Back returns from an article's link to the shared policy", async (t) => {
  const page = await lab.open(t, "#lesson=tokens&audience=true&leeway=0");
  await page.getByRole("link", { name: "At 90" }).click();
  await page.locator("details[data-row=Q6][data-verdict=accepted]").waitFor();
  await page.goBack();
  await page.locator("details[data-row=Q6][data-verdict='wrongly rejected']").waitFor();
});

test("in an embed, Reset returns to the author's policy", async (t) => {
  const page = await lab.embed(t, '<trust-lab policy="audience=true&leeway=30"></trust-lab>');
  await field(page, "audience").uncheck();
  await openTab(page, "Call");
  await openTab(page, "Tokens");
  assert.equal((await verdicts(page)).Q3, "wrongly accepted");
  await press(page, "Reset");
  assert.deepEqual([(await verdicts(page)).Q3, await field(page, "leeway").inputValue()], ["rejected", "30"]);
});

test("an embed's lesson link, opened in a new tab, shows that lesson", async (t) => {
  lab.server.files["host.html"] = hostPage("<trust-lab></trust-lab>");
  const page = await lab.open(t, "host.html#lesson=call&skill=true");
  assert.equal((await verdicts(page)).C8, "rejected");
});

test("what is typed over an allowlist reaches the URL only when it is a finished list", async (t) => {
  const page = await lab.open(t, "#lesson=publication&allowlist=dev.agents.example");
  const [hosts, urls] = [field(page, "allowlist"), []];
  page.on("framenavigated", (frame) => urls.push(frame.url()));
  for (const text of ["https://dev.agents.example", "secret@host"]) {
    await hosts.selectText();
    await hosts.pressSequentially(text);
    await hosts.press("Enter");
    assert.match(await page.getByRole("alert").innerText(), /still applies: dev\.agents\.example/);
  }
  assert.deepEqual(urls, []);
  await hosts.selectText();
  await hosts.pressSequentially("mine.example,");
  await page.getByText("Press Enter to apply it").waitFor();
  await hosts.press("Enter");
  await page.waitForURL(/allowlist=mine\.example&/);
});

test("changing tabs leaves no nodes behind", async (t) => {
  const page = await lab.open(t);
  const devtools = await page.context().newCDPSession(page);
  const nodesAfter = async (rounds) => {
    await page.locator("trust-lab").evaluate(async (element, rounds) => {
      for (let tab = 1; tab <= 4 * rounds; tab++) {
        element.shadowRoot.querySelectorAll(".masthead nav a")[tab % 4].click();
        do await new Promise(requestAnimationFrame);
        while (!element.hasAttribute("ready"));
      }
    }, rounds);
    await field(page, "claims").waitFor();
    await page.waitForTimeout(2100);
    await devtools.send("HeapProfiler.collectGarbage");
    await page.waitForTimeout(100);
    await devtools.send("HeapProfiler.collectGarbage");
    return (await devtools.send("Memory.getDOMCounters")).nodes;
  };
  const [early, late] = [await nodesAfter(2), await nodesAfter(20)];
  assert.ok(late < early * 1.5, `${early} nodes became ${late}`);
});

test("a lesson's token opens in the workbench with its keys and clock", async (t) => {
  const page = await lab.open(t);
  for (const [tab, id, expected] of [["Tokens", "Q1", "Accepted"], ["Tokens", "Q5", "Refused"], ["Call", "C1", "Accepted"]]) {
    await openTab(page, tab);
    const row = page.locator(`details[data-row=${id}]`);
    await row.locator("> summary").click();
    await row.getByRole("link", { name: "Open this token in the workbench" }).click();
    await arrive(page, "Workbench");
    assert.deepEqual([await answer(page), new URL(page.url()).hash], [expected, "#lesson=workbench"], id);
  }
});

test("a token that expires while it is on show is refused", async (t) => {
  const page = await lab.page(t);
  await page.clock.install();
  await page.goto(`${lab.server.url}#lesson=workbench`);
  await press(page, "Valid");
  await page.clock.setSystemTime(new Date(await field(page, "clock").inputValue()));
  await press(page, "Use the current time");
  assert.equal(await answer(page), "Accepted");
  await page.clock.fastForward("02:00:00");
  await page.locator(".verdict[data-reason=expired]").waitFor();
});

test("a sample's address is not kept for the reader's own URL", async (t) => {
  const page = await lab.open(t, "#lesson=workbench");
  await press(page, "Public");
  await page.getByLabel("Endpoint URL").fill("https://mine.example/a2a");
  assert.equal(await field(page, "addresses").inputValue(), "");
});

test("while the next lesson fails to load, this one stays readable and a retry is in view", async (t) => {
  const page = await lab.open(t);
  await page.route("**/split_call-*", (route) => route.abort());
  await page.getByRole("link", { name: "the lesson on calling an agent" }).click();
  const { y, height } = await page.getByRole("button", { name: "Try again" }).boundingBox();
  assert.ok(y > 0 && y + height < 800, `the button is at ${y}`);
  assert.ok(await page.getByRole("link", { name: "At 30 seconds" }).isVisible());
  await page.unrouteAll();
  await press(page, "Try again");
  await arrive(page, "Call");
});

test("while a shared policy loads, the article is readable and the wait is named", async (t) => {
  const page = await lab.page(t);
  await page.route("**/main-*", () => {});
  await page.goto(`${lab.server.url}#lesson=tokens&audience=true`, { waitUntil: "commit" });
  const { y } = await page.getByText("Loading the lab").boundingBox();
  assert.ok(y > 0 && y < 800, `the notice is at ${y}`);
  assert.deepEqual([await page.locator(".prose").isVisible(), await page.locator(".metrics").isVisible()], [true, false]);
});

test("a host's focusout listener may set an attribute while the view is replaced", async (t) => {
  const page = await lab.embed(t, "<trust-lab></trust-lab>");
  await page.locator("trust-lab").evaluate((element) => {
    element.addEventListener("focusout", () => element.setAttribute("policy", "skill=true"));
  });
  await field(page, "audience").focus();
  await page.locator("trust-lab").evaluate((element) => element.setAttribute("lesson", "call"));
  await arrive(page, "Call");
  await openTab(page, "Publication");
});

test("rows that are opened together all stay open, through a change of policy", async (t) => {
  const page = await lab.open(t);
  await page.locator("details[data-row]").evaluateAll((rows) => rows.forEach((row) => (row.open = true)));
  await page.locator("details[data-row=Q8] .checks").waitFor();
  await field(page, "audience").check();
  assert.equal(await page.locator("details[data-row][open] .checks").count(), 8);
});
