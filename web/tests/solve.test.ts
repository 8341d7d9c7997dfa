import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { choices, command, fitsWidth, saying, scratch, site, textOf } from "./harness.ts";

const { visit, faults, close } = await site();
after(close);

const solve = (page: Page) => page.getByRole("button", { name: "Solve" }).tap();
const figure = (page: Page, label: string) => textOf(page, `dt:text-is("${label}") + dd`);
const offensive: string[] = JSON.parse(
  readFileSync(new URL("../generated/offensive.json", import.meta.url), "utf8"),
);

async function download(page: Page, label: string, name: string): Promise<void> {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label }).tap(),
  ]);
  await file.saveAs(join(scratch, name));
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  await page.waitForSelector("main h2");
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

test("the optimum is the command line's, which accepts the downloaded proof, as the page does", async () => {
  const page = await visit("#screen=solve&game=mastermind:4x6&minimize=average");
  await solve(page);
  await saying(page, "Proven optimal.");
  assert.equal(await figure(page, "Guesses in all"), "5,625");
  await page.locator("button.branch").first().tap();
  await page.waitForSelector(".explorer span.tile");
  assert.ok(await fitsWidth(page));
  await download(page, "↓ Proof", "a.proof");
  const { optimal, total } = command("verify a.proof");
  assert.deepEqual([optimal, total], [true, command("solve --game mastermind:4x6 --minimize average").total]);

  const proof = readFileSync(join(scratch, "a.proof"), "utf8");
  const other = await visit();
  await drop(other, "a.proof", proof);
  await saying(other, "Valid proof of optimality.");
  await drop(other, "b.proof", proof.replace("5625", "5626"));
  await saying(other, /b.proof is not valid/i);
});

test("a search shows its bounds, and when stopped claims only what it has", async () => {
  const page = await visit("#screen=solve&game=mastermind:5x6&minimize=average&unproven=yes");
  await solve(page);
  await saying(page, /Best found [\d,]+/);
  await page.getByRole("link", { name: "Review" }).tap();
  await saying(page, "Review a game");
  await page.goBack();
  await page.getByRole("button", { name: "Stop" }).tap();
  await saying(page, "Stopped early. This is the best strategy found.");
  await download(page, "Tree as JSON", "a.json");
  assert.equal(command("verify a.json").total.toLocaleString("en"), await figure(page, "Guesses in all"));
});

test("a limit that is too tight is proven impossible", async () => {
  const page = await visit("#screen=solve&game=nerdle:5&limit=3");
  await solve(page);
  await saying(page, "Proven impossible. No strategy always wins within 3 guesses.");
});

test("an offensive word is no probe unless that is allowed", async () => {
  const probe =
    offensive.find((word) => /^[a-z]{5}$/.test(word) && new Set(word).size === 5 && !/[qxz]/.test(word)) ??
    "";
  const answers = [...probe.slice(1)].map((letter) => `${letter}qxzz`);
  const page = await visit();
  await page.getByText("Wordle", { exact: true }).first().tap();
  await page
    .getByLabel("Word list")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(answers.join("\n")) });
  await page
    .getByLabel("More guesses")
    .setInputFiles({ name: "g.txt", mimeType: "text/plain", buffer: Buffer.from(probe) });
  await saying(page, "4 words left");
  assert.ok(!(await choices(page)).flat().includes(probe));
  await page.getByRole("link", { name: "Solve" }).tap();
  await solve(page);
  assert.equal(await figure(page, "Worst case"), "4");
  await page.getByLabel("Allow offensive").check();
  await page.waitForSelector(".figures", { state: "detached" });
  await solve(page);
  assert.equal(await figure(page, "Opening guess"), probe);
});

test("a dropped matrix is played by choosing replies, and solved", async () => {
  const page = await visit();
  await drop(page, "who.csv", "question,Ann,Bo,Cy,Di\nAge?,<=30,n/a,<=30,-\nHat?,yes,yes,no,no\n");
  await saying(page, "4 answers left");
  await page.getByLabel("Guess", { exact: true }).fill("age");
  await page.keyboard.press("Enter");
  await saying(page, "2 answers left");
  for (const reply of ["n/a", "-"]) {
    await page.getByLabel("The reply to Age?").selectOption(reply);
    await saying(page, "1 answer left");
    await page.getByLabel("The reply to Age?").selectOption("<=30");
    await saying(page, "2 answers left");
  }
  await page.getByRole("link", { name: "Solve" }).tap();
  await solve(page);
  await saying(page, "Proven optimal");
});

test("a dropped table or list becomes the game, with its names as text", async () => {
  const page = await visit("#screen=solve");
  await drop(page, "t.csv", "name,top_speed,kind\n<img src=x>,1,a\n<b>two</b>,2,b\nthree,3,a\n");
  await saying(page, "3 answers");
  await solve(page);
  await saying(page, "Top speed");
  assert.equal(await page.locator("img").count(), 0);

  await drop(page, "hebrew.txt", "שלום\nספרד\nילדה\nמלכה\n");
  await saying(page, "4 answers");
  await solve(page);
  const [first, last] = await Promise.all(
    [0, 3].map((at) => page.locator(".explorer .tile").nth(at).boundingBox()),
  );
  assert.ok(first && last && first.x > last.x);
});

test("a file that is too large or not understood gets the library's message, and the page lives on", async () => {
  const page = await visit("#screen=solve");
  writeFileSync(join(scratch, "huge.txt"), Buffer.alloc(70e6, "crane\n"));
  await page.getByLabel("Word list").setInputFiles(join(scratch, "huge.txt"));
  await saying(page, /huge.txt.*64 MB/i);
  await page
    .getByLabel("Table")
    .setInputFiles({ name: "t.json", mimeType: "text/plain", buffer: Buffer.from('[{"name": ') });
  await saying(page, /t.json.*(JSON|cut short)/i);
  await page.getByLabel("Game").selectOption("nerdle:5");
  await solve(page);
  await saying(page, "Proven optimal.");
  assert.deepEqual(faults, []);
});
