// The element inside someone else's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hostPage, ready, useLab, verdicts } from "./harness.js";

const EXPERIMENT = '<trust-lab view="experiment"></trust-lab>';
const lab = useLab();

const setAttribute = (page, name, value) =>
  page.locator("trust-lab").evaluate((element, pair) => element.setAttribute(...pair), [name, value]);
const theme = (page) => page.locator(".lab").getAttribute("data-theme");
const style = (locator, name) => locator.evaluate((node, name) => getComputedStyle(node)[name], name);

test("the policy attribute is live, even when set to the text that it had", async (t) => {
  const page = await lab.embed(t, '<trust-lab view="experiment" policy="audience=true"></trust-lab>');
  assert.equal((await verdicts(page)).Q3, "rejected");
  await setAttribute(page, "policy", "leeway=0");
  const { Q3, Q6 } = await verdicts(page);
  assert.deepEqual([Q3, Q6], ["wrongly accepted", "wrongly rejected"]);
  await page.locator("input[name=audience]").check();
  await setAttribute(page, "policy", "leeway=0");
  assert.equal(await page.locator("input[name=audience]").isChecked(), false);
});

test("the lesson and view attributes are live", async (t) => {
  const page = await lab.embed(t, EXPERIMENT);
  const words = async () => (await page.locator(".lab").innerText()).length;
  const short = await words();
  await setAttribute(page, "view", "article");
  await ready(page);
  assert.ok((await words()) > short);
  await setAttribute(page, "lesson", "workbench");
  await ready(page);
  assert.equal(await page.locator("textarea[name=keys]").count(), 1);
});

test("a bad lesson, view or policy is named in place", async (t) => {
  for (const attribute of ['lesson="nonesuch"', 'view="nonesuch"', 'policy="leeway=nonesuch"']) {
    const page = await lab.page(t);
    lab.server.files["bad.html"] = hostPage(`<trust-lab ${attribute}></trust-lab>`);
    await page.goto(`${lab.server.url}bad.html`);
    assert.ok(await page.getByText("nonesuch").first().innerText());
  }
});

test("elements are independent and share one download, with the script included twice", async (t) => {
  lab.server.requests.length = 0;
  const page = await lab.embed(t, `<script src="trust-lab.js"></script>${EXPERIMENT}${EXPERIMENT}`);
  await ready(page, "trust-lab + trust-lab");
  const [first, second] = await page.locator("trust-lab").all();
  await first.locator("input[name=audience]").check();
  await second.locator("input[name=signature][value=decode]").check();
  const [one, two] = [await verdicts(first), await verdicts(second)];
  assert.deepEqual([one.Q3, one.Q5], ["rejected", "rejected"]);
  assert.deepEqual([two.Q3, two.Q5], ["wrongly accepted", "wrongly accepted"]);
  assert.ok(await first.locator("input[name=signature][value=verify]").isChecked());
  assert.equal(lab.server.requests.filter((path) => path.endsWith(".wasm")).length, 1);
});

test("each change fires one event with the run, and leaves the host page alone", async (t) => {
  const page = await lab.embed(t, EXPERIMENT);
  const host = () => page.evaluate(() => [location.href, history.length, document.documentElement.outerHTML, document.adoptedStyleSheets.length]);
  const before = await host();
  await page.evaluate(() => {
    window.runs = [];
    document.addEventListener("trustlab:change", (event) => window.runs.push(event.detail));
  });
  await page.locator("input[name=audience]").check();
  const [runs, expected] = await page.evaluate(async () => {
    const api = await (await import("./api.js")).load();
    return [window.runs, api.run("tokens", { audience: true })];
  });
  assert.deepEqual(runs, [expected]);
  assert.deepEqual(await host(), before);
  assert.equal(await page.title(), "Host");
});

test("a listener may remove the element in the middle of a change", async (t) => {
  const page = await lab.embed(t, EXPERIMENT);
  await page.evaluate(() => document.addEventListener("trustlab:change", (event) => event.target.remove()));
  await page.locator("input[name=audience]").click();
  await page.evaluate((tag) => (document.body.innerHTML = tag), EXPERIMENT);
  await ready(page);
  assert.equal((await verdicts(page)).Q3, "wrongly accepted");
});

test("Copy tag copies a tag that restores the policy", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await lab.embed(t, `<trust-lab view="experiment" theme='"><b>'></trust-lab>`, { permissions });
  await page.locator("input[name=audience]").check();
  await page.getByRole("button", { name: "Copy tag" }).click();
  const tag = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(tag, /^<trust-lab view="experiment" policy="[^"]*audience=true[^"]*" theme="&quot;[^"]*"><\/trust-lab>$/);
  assert.deepEqual(await verdicts(await lab.embed(t, tag)), await verdicts(page));
});

test("keys, typing and pasting do not bubble to the host", async (t) => {
  const page = await lab.embed(t, '<input id="outside"><trust-lab lesson="workbench"></trust-lab>');
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["keydown", "keypress", "keyup", "beforeinput", "input", "copy", "paste"]) {
      addEventListener(type, () => window.heard.push(type));
    }
  });
  const type = async (selector) => {
    await page.locator(selector).focus();
    for (const key of ["s", "ArrowLeft", "Control+a", "Control+c", "Control+v"]) await page.keyboard.press(key);
    return page.evaluate(() => new Set(window.heard.splice(0)).size);
  };
  assert.equal(await type("#outside"), 7);
  assert.equal(await type("textarea[name=token]"), 0);
});

test("the theme follows each kind of host toggle, without remounting", async (t) => {
  const page = await lab.embed(t, EXPERIMENT);
  await page.locator("input[name=audience]").check();
  const toggles = [
    ["body", "data-md-color-scheme", "slate", "default"],
    ["html", "data-theme", "dark", "light"],
    ["body", "data-theme", "dark", "light"],
    ...["ayu", "coal", "navy", "dark"].map((dark) => ["html", "class", `js ${dark}`, "js rust"]),
  ];
  for (const [root, name, dark, light] of toggles) {
    for (const [value, expected] of [[dark, "dark"], [light, "light"], ["auto", "light"]]) {
      await page.locator(root).evaluate((node, pair) => node.setAttribute(...pair), [name, value]);
      assert.equal(await theme(page), expected, `${root}[${name}=${value}]`);
    }
  }
  await page.evaluate(() => (document.documentElement.className = "dark"));
  await setAttribute(page, "theme", "light");
  assert.equal(await theme(page), "light");
  assert.ok(await page.locator("input[name=audience]").isChecked());
});

test("without a toggle the theme is the page's, whatever the system's", async (t) => {
  const pages = [
    ["", "dark", "light"],
    ["<style>html { color-scheme: dark }</style>", "light", "dark"],
    ['<meta name="color-scheme" content="light dark">', "dark", "dark"],
    ["<style>body { background: oklch(20% 0.02 250) }</style>", "light", "dark"],
    ["<style>body { background: #111; color: #eee } main { background: #fff }</style>", "dark", "light"],
    ["<style>html { background: #fff } main { background: linear-gradient(#000, #123); color: #fff }</style>", "light", "dark"],
  ];
  for (const [colours, colorScheme, expected] of pages) {
    const page = await lab.embed(t, `${colours}<main>${EXPERIMENT}</main>`, { colorScheme });
    assert.equal(await theme(page), expected, colours);
  }
});

test("the theme follows a page that follows the system, or that fades at an unknown toggle", async (t) => {
  const colours = `<style>body { background: #fff; transition: background 0.1s } [data-night] { background: #000 }
    @media (prefers-color-scheme: dark) { main { background: #000 } }</style>`;
  const toggle = `<button id="night" onclick="document.body.toggleAttribute('data-night')">Night</button>`;
  const page = await lab.embed(t, `${colours}${toggle}<main>${EXPERIMENT}</main>`);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`.lab[data-theme=${colorScheme}]`).waitFor();
  }
  await page.locator("#night").click();
  await page.locator(".lab[data-theme=dark]").waitFor();
});

test("the app's own page follows the system", async (t) => {
  const page = await lab.open(t, "", { colorScheme: "dark" });
  assert.equal(await style(page.locator(".lab"), "color"), "rgb(228, 232, 238)");
  await page.emulateMedia({ colorScheme: "light" });
  assert.equal(await style(page.locator(".lab"), "color"), "rgb(27, 32, 39)");
});

test("it fills a flex row", async (t) => {
  const page = await lab.embed(t, `<div style="display: flex; width: 700px">${EXPERIMENT}</div>`);
  assert.equal((await page.locator(".lab").boundingBox()).width, 700);
});

test("host CSS changes nothing inside, but the documented properties do", async (t) => {
  const page = await lab.embed(t, EXPERIMENT);
  const inside = page.locator(".lab");
  const plain = await inside.screenshot();
  await page.addStyleTag({
    content: `html { font-size: 62.5% } input, button, details, svg, p { display: none !important }
      body { font: italic 700 30px/3 serif; color: red; letter-spacing: 3px; text-align: right;
        text-transform: uppercase; white-space: nowrap; text-indent: 2em; word-break: break-all }`,
  });
  assert.ok(plain.equals(await inside.screenshot()));
  await page.addStyleTag({
    content: `trust-lab { --trust-lab-text: rgb(1, 2, 3); --trust-lab-background: rgb(4, 5, 6);
      --trust-lab-accent: rgb(7, 8, 9); --trust-lab-font: Prose; --trust-lab-mono-font: Code; --trust-lab-radius: 13px }`,
  });
  const used = await inside.evaluate((root) =>
    [root, ...root.querySelectorAll("*")].flatMap((node) => {
      const { color, backgroundColor, accentColor, fontFamily, borderRadius } = getComputedStyle(node);
      return [color, backgroundColor, accentColor, fontFamily, borderRadius];
    }),
  );
  for (const value of ["rgb(1, 2, 3)", "rgb(4, 5, 6)", "rgb(7, 8, 9)", "Prose", "Code", "13px"]) {
    assert.ok(used.includes(value), value);
  }
});
