// Nothing that someone has done is lost: not to a reload, a stray tap or an update.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { drop, enter, eventually, figure, press, saying, settled, site, textOf } from "./harness.ts";

const { visit, faults, update, unplug, close } = await site();
after(close);

const rowsOf = (page: Page) => new URLSearchParams(page.url().split("#")[1]).getAll("row");
const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a list and its result outlast a reload, a change in the panel and Back", async () => {
  const page = await visit("#screen=solve");
  await drop(page, "mine.txt", "bills\nfills\nhills\n");
  await saying(page, "3 answers");
  await press(page, "Solve");
  await saying(page, "Proven optimal.");
  await page.reload();
  await saying(page, "mine.txt · 3 answers");
  assert.equal(await figure(page, "Worst case"), "3");
  await page.goto(page.url().replace("game=own", "game=nerdle:5"));
  await saying(page, "This is your last result.");
  await page.goBack();
  await page.getByText("This is your last result.").waitFor({ state: "detached" });
  assert.equal(await figure(page, "Worst case"), "3");
});

test("more guesses are on show while they count, and do not outlast their list", async () => {
  const page = await visit("#game=own");
  await page.getByLabel("Word list").setInputFiles(file("a.txt", "bills\nfills\nhills\n"));
  await saying(page, "a.txt · 3 answers");
  await page.getByLabel("More guesses").setInputFiles(file("g.txt", "beefh\n"));
  await saying(page, "guesses from g.txt");
  await page.getByLabel("Word list").setInputFiles(file("b.txt", "bills\nfills\n"));
  await saying(page, "b.txt · 2 answers");
  assert.doesNotMatch(await textOf(page, ".settings"), /g\.txt/);
});

test("past answers stay with their game, the tap after them counts, and a slip in them stops nothing", async () => {
  const page = await visit("#row=tarse=BBYBB&row=colin=BYBYB");
  await page.locator(".settings summary").click();
  await page.getByLabel("Past answers").fill("prior");
  await page.getByLabel("Guess", { exact: true }).click();
  await saying(page, "with past answers");
  await settled(page);
  assert.equal(await page.evaluate(() => document.activeElement?.ariaLabel), "Guess");

  await page.locator("[name=game]").selectOption("primel");
  await saying(page, "8,363 answers");
  assert.equal(await page.getByLabel("Past answers").inputValue(), "");
  assert.match((await page.getByLabel("Past answers").getAttribute("placeholder")) ?? "", /^\d{5}, /);
  await page.locator("[name=game]").selectOption("");
  await page.reload();
  await saying(page, "with past answers");

  await page.goto(page.url().replace(/#.*/, '#past=["prior'));
  await page.waitForSelector(".settings .error");
  await saying(page, "Open with");
});

test("the focus stays on a hint while the advice improves", async () => {
  const page = await visit("#row=fuzzy=BBBBB");
  await page.getByText("Show the best guess").click();
  await page.locator(".choices button").first().focus();
  await page.waitForSelector(".choices tr:nth-child(3)");
  await page.keyboard.press("Enter");
  await page.waitForSelector(".tile:focus");
  assert.equal(rowsOf(page).length, 2);
});

test("a change can be cancelled, a double tap adds one row, and a quick tap on the next tile counts", async () => {
  const page = await visit("#row=tarse=BBYBB");
  await press(page, /Change or remove guess 1/);
  await press(page, "Cancel");
  await page.getByLabel("Guess", { exact: true }).fill("colin");
  await page.getByRole("button", { name: "Add" }).dblclick();
  await page.getByRole("button", { name: "O: not in the word" }).waitFor();
  assert.deepEqual(rowsOf(page), ["tarse=BBYBB", "colin=BBBBB"]);
  await page.getByRole("button", { name: "O: not in the word" }).click();
  await page.evaluate(
    `document.querySelector('[aria-label^="I:"]').dispatchEvent(new MouseEvent("click", { detail: 2 }))`,
  );
  await saying(page, "5 words left");
});

test("a win that is taken back leaves the board's later marks", async () => {
  const rows = ["catch=YGGGG/BBBBB", "movie=YBBBB/BYBBB"];
  const page = await visit(`#boards=2&row=${rows.join("&row=")}`);
  await page.locator(".tile").first().click();
  await saying(page, /solved · /);
  await page.locator(".tile").first().click();
  await page.locator(".tile").first().click();
  assert.deepEqual(rowsOf(page), rows);
  await enter(page, "match", "ggggg");
  await saying(page, /cannot solve board 1/);
});

test("it can be installed, and an update switches every file at once and keeps the lists", async () => {
  const page = await visit("#game=german:4");
  await saying(page, "words left");
  const { display, icons } = await page.evaluate(async () => {
    const link = document.querySelector<HTMLLinkElement>("[rel=manifest]");
    return (await fetch(link?.href ?? "")).json();
  });
  assert.equal(display, "standalone");
  for (const { src } of icons) assert.ok(await page.evaluate(async (own) => (await fetch(own)).ok, src));

  const until = (test: string) => eventually(() => page.evaluate(`(async () => Boolean(${test}))()`));
  await until('await caches.match("lists/german/words-4.txt") && navigator.serviceWorker.controller');
  update();
  await page.evaluate("navigator.serviceWorker.ready.then((own) => own.update()).then(() => {})");
  await until("(await navigator.serviceWorker.ready).waiting");
  await page.reload();
  await saying(page, "words left");
  assert.doesNotMatch(await page.content(), /code-later/);

  const address = page.url();
  unplug();
  // The later version takes over once no tab shows the earlier one.
  const context = page.context();
  await eventually(async () => {
    await Promise.all(context.pages().map((tab) => tab.close()));
    const tab = await context.newPage();
    await tab.waitForTimeout(1000);
    await tab.goto(address);
    await saying(tab, "words left");
    return (await tab.content()).includes("code-later");
  });
  assert.deepEqual(
    faults.filter((fault) => !fault.startsWith("about:")),
    [],
  );
});
