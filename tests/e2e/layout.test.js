// A control and its effect share the screen, whatever its size, the reader's font or the host's colours.
import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS, ready, useLab } from "./harness.js";

const lab = useLab();
const screen = (width, height) => ({ viewport: { width, height } });
const PHONE = screen(320, 640);

/** Whether the top and the bottom of something are on screen, with nothing over them. */
const isInSight = (locator) =>
  locator.evaluate((node) => {
    const { left, width, top, bottom } = node.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => node.contains(node.getRootNode().elementFromPoint(left + width / 2, y)));
  });

const styles = (page, selector, ...names) =>
  page.locator(selector).first().evaluate((node, names) => names.map((name) => getComputedStyle(node)[name]), names);

for (const [width, height] of [[740, 360], [910, 410], [910, 510], [1100, 400], [320, 640]]) {
  test(`at ${width}×${height} an article link has its effect in sight, and leaves room to read`, async (t) => {
    const page = await lab.open(t, "", screen(width, height));
    const link = page.locator(".prose").getByRole("link", { name: "At 30 seconds" });
    await link.click();
    const strip = page.locator(".reading .glance");
    assert.ok(await isInSight(strip.locator(".boundary.holds")));
    if (width < 1000) assert.ok((await strip.boundingBox()).height < height / 5);
  });
}

test("on a phone the forge's verdict is in sight of its first control", async (t) => {
  const page = await lab.open(t, "", PHONE);
  await page.locator(".deferred, .forge").first().scrollIntoViewIfNeeded();
  const original = page.locator(".forge").getByRole("radio", { name: "Q5" });
  await original.evaluate((node) => node.scrollIntoView({ block: "center" }));
  await original.click();
  assert.ok(await isInSight(page.locator(".forged .lane .mark", { hasText: "rejected" })));
});

test("on a phone the map's scale is in sight of its first row", async (t) => {
  const page = await lab.open(t, "", PHONE);
  const band = page.locator(".band").first();
  await band.evaluate((node) => node.scrollIntoView({ block: "center" }));
  await band.click();
  assert.ok(await isInSight(page.locator(".scale")));
});

for (const fragment of ["#lesson=tokens&audiense=true", "#lesson=tokns"]) {
  test(`the warning about ${fragment} is in sight from the middle of the article`, async (t) => {
    const page = await lab.open(t, "", PHONE);
    await page.locator(".prose").getByRole("link", { name: "At 30 seconds" }).click();
    await page.goto(lab.server.url + fragment);
    assert.ok(await isInSight(page.getByRole("alert")));
  });
}

/** Runs in the page: names that overprint, pills outside their cell, and words on two lines. */
function typographicFaults(sheet) {
  const all = (selector) => [...sheet.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const inkOf = (node, from = 0, to = node.length) => {
    const range = document.createRange();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  const textOf = (node) => [...node.childNodes].find((child) => child.nodeName === "#text");
  const faults = [];
  const names = all(".theatre .names .gate").map((gate) => ({ name: gate.textContent, box: inkOf(textOf(gate))[0] }));
  names.forEach(({ name, box }, index) => {
    const touches = ({ box: next }) => next.left < box.right + 2 && next.top < box.bottom - 2 && box.top < next.bottom - 2;
    if (names.slice(index + 1).some(touches)) faults.push(`${name} overprints`);
  });
  for (const pill of all(":is(.end, .decision) .mark, .chip .id")) {
    const [own, cell] = [pill, pill.parentElement].map((node) => node.getBoundingClientRect());
    if (own.right > cell.right + 0.5) faults.push(`${pill.textContent} overflows`);
  }
  for (const status of all(".checks .status")) {
    const [[own], [next]] = [status, status.nextElementSibling].map((node) => inkOf(textOf(node)));
    if (next.left > own.left && next.left < own.right + 8) faults.push(`${status.textContent} is cramped`);
  }
  for (const text of all(".label, dt, .status, .mark, .tick span").map(textOf).filter(Boolean)) {
    for (const { 0: word, index } of text.data.matchAll(/[a-z]+/gi)) {
      if (inkOf(text, index, index + word.length).length > 1) faults.push(`${word} breaks`);
    }
  }
  return faults;
}

for (const lesson of LESSONS) {
  test(`${lesson}: nothing overprints, overflows or breaks, in a narrow font or a wide one`, async (t) => {
    const page = await lab.open(t, `#lesson=${lesson}`);
    await page.locator("details[data-row] > summary").nth(1).click();
    await page.locator("details[data-row] .checks").waitFor();
    for (const font of ["Liberation Sans, Arial", "DejaVu Sans, Verdana"]) {
      await page.evaluate((font) => document.body.style.setProperty("--trust-lab-font", font), font);
      for (const width of [320, 560, 740, 910, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        assert.deepEqual(await page.locator(".sheet").evaluate(typographicFaults), [], `${font} at ${width} px`);
      }
    }
  });
}

test("at 320 px a wrong row's label has half the screen, in the table and on the stage", async (t) => {
  const page = await lab.open(t, "", PHONE);
  for (const label of [".row.wrong .what", ".lane.wrong .who"]) {
    assert.ok((await page.locator(label).first().boundingBox()).width >= 160, label);
  }
});

test("the URL gate and its check are spelled in capitals", async (t) => {
  const page = await lab.open(t, "#lesson=publication");
  await page.locator("details[data-row] > summary").first().click();
  for (const names of [".names .gate", "details[data-row] .checks dt"]) {
    assert.equal(await page.locator(names, { hasText: /^url$/i }).first().innerText(), "URL", names);
  }
});

test("an accent recolours the controls and no verdict", async (t) => {
  const page = await lab.embed(t, '<trust-lab></trust-lab><trust-lab lesson="workbench"></trust-lab>');
  await page.locator("details[data-row] > summary").first().click();
  await page.getByRole("button", { name: "Valid", exact: true }).click();
  const verdicts = [".lane.in.right .mark", ".passed .status", ".band > .right", ".verdict", ".answer"];
  const colours = (selectors) => Promise.all(selectors.map((one) => styles(page, one, "color", "backgroundColor")));
  const before = await colours(verdicts);
  await page.addStyleTag({ content: "trust-lab { --trust-lab-accent: rgb(200, 0, 0) }" });
  assert.deepEqual(await styles(page, ".primary", "backgroundColor"), ["rgb(200, 0, 0)"]);
  assert.deepEqual(await colours(verdicts), before);
});

test("a transparent background hides no text, and none shows through the strip", async (t) => {
  const page = await lab.embed(t, '<trust-lab style="--trust-lab-background: transparent"></trust-lab>', PHONE);
  for (const filled of [".in.wrong .end .mark", ".figure.broken", ".chip.in.wrong", ".band > .right", ".primary", ".segments :checked + span"]) {
    assert.deepEqual(await styles(page, filled, "color"), ["rgb(255, 255, 255)"], filled);
  }
  assert.deepEqual(await styles(page, ".reading .glance", "backgroundColor"), ["rgb(255, 255, 255)"]);
});

for (const [position, rules] of [["sticky", ""], ["fixed", "scroll-behavior: smooth; scroll-padding-top: 40px"]]) {
  test(`a lesson link lands below a site's ${position} header`, async (t) => {
    const header = `<header style="position: ${position}; top: 0; z-index: 5; width: 100%; height: 110px; background: #eee"></header>`;
    const page = await lab.embed(t, `<style>html { ${rules} }</style>${header}<p style="height: 300px"></p><trust-lab lesson="call"></trust-lab>`);
    await page.locator('.prose a[href^="#lesson=tokens"]').first().click();
    await page.locator("[data-lesson=tokens]").waitFor();
    await ready(page);
    for (const part of [".topic", ".title"]) assert.ok(await isInSight(page.locator(part)), part);
    assert.ok((await page.locator(".lab").boundingBox()).y < 130);
  });
}
