// Times the app in Chromium. DEDUCE names a release build of the command line. Run nothing else meanwhile.

import { command, saying, site } from "./harness.ts";

const { visit, served, close } = await site();
const ms = (time: number) => `${time.toFixed(0)} ms`;
const share = (times: number[], part: number) =>
  times.toSorted((a, b) => a - b)[Math.ceil(part * times.length) - 1];

const page = await visit();
await saying(page, "Open with");
console.log(`first visit: ${[...served.values()].reduce((sum, size) => sum + size)} bytes, gzipped`);
await page.evaluate(`window.longest = 0;
  new PerformanceObserver((tasks) => { for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration) })
    .observe({ type: "longtask", buffered: true })`);

// Every position after each opener, once, whatever its chance.
for (const opener of ["tarse", "crane", "adieu"]) {
  const times: number[][] = [];
  for (let code = 0; code < 242; code++) {
    const row = `${opener}=${[...code.toString(3).padStart(5, "0")].map((digit) => "BYG"[Number(digit)]).join("")}`;
    const { remaining, widened } = command(`hint ${row} -s random`);
    if (widened || remaining === 0) continue;
    const timed = await page.evaluate(`new Promise((done) => {
      const [advice, start] = [document.querySelector(".advice"), performance.now()];
      let shown;
      const observer = new MutationObserver(() => {
        if (advice.ariaBusy === "false") shown ??= performance.now() - start;
        if (shown && advice.dataset.state === "exact") done([shown, performance.now() - start], observer.disconnect());
      });
      observer.observe(advice, { attributes: true });
      location.hash = "row=${row}";
    })`);
    times.push(timed as number[]);
  }
  const [shown, exact] = [0, 1].map((at) => times.map((own) => own[at]));
  console.log(
    `after ${opener}, ${times.length} positions: shown in ${ms(share(shown, 0.5))} at the median and ${ms(share(shown, 1))} at most;`,
    `exact in ${ms(share(exact, 0.9))} at nine of ten and ${ms(share(exact, 1))} at most`,
  );
}

for (const offensive of ["&offensive=yes", ""]) {
  await page.evaluate(`location.hash = "screen=solve${offensive}"`);
  await saying(page, offensive ? "Find an optimal strategy" : "This is your last result.");
  await page.getByRole("button", { name: "Solve" }).click();
  const start = performance.now();
  await page.evaluate(`new Promise((done) =>
    new MutationObserver(done).observe(document.querySelector(".outcome"), { childList: true })).then(() => {})`);
  console.log(
    `the worst-case proof${offensive ? "" : ", without offensive probes"}: ${ms(performance.now() - start)}`,
  );
}
console.log(`the page's longest task: ${(await page.evaluate("longest")) || "under 50"} ms`);
await close();
const start = performance.now();
command("solve --threads 1 --proof native.proof");
console.log(`the native proof on one thread: ${ms(performance.now() - start)}`);
