import { setTimeout as sleep } from "node:timers/promises";
import { LESSONS } from "../e2e/harness.js";
import { rounded } from "./stopwatch.js";

const SECONDS = 3;

function countFrames(seconds) {
  return new Promise((resolve) => {
    const times = [];
    requestAnimationFrame(function frame(time) {
      times.push(time);
      if (time - times[0] < seconds * 1000) requestAnimationFrame(frame);
      else resolve(((times.length - 1) * 1000) / (time - times[0]));
    });
  });
}

/** The share of the page's main thread that is busy, in percent. */
async function busy(devtools) {
  const taskSeconds = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value;
  };
  await sleep(700);
  const before = await taskSeconds();
  await sleep(SECONDS * 1000);
  return rounded((100 * ((await taskSeconds()) - before)) / SECONDS);
}

export async function replay(bench) {
  const rows = {};
  for (const lesson of LESSONS) {
    const { page, devtools } = await bench.open(lesson);
    const press = (name) => page.getByRole("button", { name, exact: true }).click();
    await devtools.send("Performance.enable");
    await press("Play");
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    const frames = rounded(await page.evaluate(countFrames, SECONDS));
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    await press("Pause");
    const paused = await busy(devtools);
    await press("Restart");
    await press("Play");
    const playing = await busy(devtools);
    await page.evaluate(() => {
      document.body.style.paddingBottom = "200vh";
      scrollTo(0, document.body.scrollHeight);
    });
    rows[lesson] = {
      "frames a second, CPU slowed 4 times": frames,
      "% busy playing": playing,
      paused,
      "off screen": await busy(devtools),
    };
    await page.close();
  }
  return { title: `Replay, over ${SECONDS} s each`, rows };
}
