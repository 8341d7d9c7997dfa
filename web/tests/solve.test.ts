import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { choices, command, download, drop, figure, fitsWidth, saying, scratch, site } from "./harness.ts";

const { visit, faults, close } = await site();
after(close);

const solve = (page: Page) => page.getByRole("button", { name: "Solve" }).click();
const offensive: string[] = JSON.parse(
  readFileSync(new URL("../generated/offensive.json", import.meta.url), "utf8"),
);

test("the optimum is the command line's, which accepts the downloaded proof, as the page does", async () => {
  const page = await visit("#screen=solve&game=mastermind:4x6&minimize=average");
  await solve(page);
  await saying(page, "Proven optimal.");
  assert.equal(await figure(page, "Guesses in all"), "5,625");
  await page.locator("button.branch").first().click();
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
  await page.getByRole("link", { name: "Review" }).click();
  await saying(page, "Review a game");
  await page.goBack();
  await page.getByRole("button", { name: "Stop" }).click();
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
  await page.locator(".settings summary").click();
  await page
    .getByLabel("Word list")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(answers.join("\n")) });
  await page
    .getByLabel("More guesses")
    .setInputFiles({ name: "g.txt", mimeType: "text/plain", buffer: Buffer.from(probe) });
  await saying(page, "4 words left");
  assert.ok(!(await choices(page)).flat().includes(probe));
  await page.getByRole("link", { name: "Solve" }).click();
  await solve(page);
  assert.equal(await figure(page, "Worst case"), "4");
  await page.getByLabel("Allow offensive").check();
  await saying(page, "This is your last result.");
  await solve(page);
  await saying(page, `Open with ${probe}`);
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
  await page.getByRole("link", { name: "Solve" }).click();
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
    .getByLabel("Table", { exact: true })
    .setInputFiles({ name: "t.json", mimeType: "text/plain", buffer: Buffer.from('[{"name": ') });
  await saying(page, /t.json.*(JSON|cut short)/i);
  await page.locator("[name=game]").selectOption("nerdle:5");
  await solve(page);
  await saying(page, "Proven optimal.");
  assert.deepEqual(faults, []);
});

test("two aims are proven together, and the cheat sheet prints", async () => {
  const page = await visit("#screen=solve&game=mastermind:4x6&minimize=worst,average");
  await solve(page);
  await saying(page, /fewer than 5 guesses. No strategy that always wins within 5 takes fewer than 5,626/);
  await saying(page, /^Open with \d{4}, and always win within 5 guesses, taking 4.34 on average.$/);
  await download(page, "Cheat sheet", "sheet.html");
  assert.match(readFileSync(join(scratch, "sheet.html"), "utf8"), /<h1>Play <bdi>\d{4}/);
});

test("lost games are not counted as won, and a second limit holds", async () => {
  let page = await visit("#screen=solve&game=nerdle:5&limit=3&minimize=losses");
  await solve(page);
  await saying(page, "4, lost");
  page = await visit("#screen=solve&game=nerdle:5&limit=4&within=3&minimize=losses");
  await solve(page);
  const { lower_bound } = command("solve --game nerdle:5 --minimize losses --within 3 --max-guesses 4");
  await saying(page, `always wins within 4 takes more than 3 in fewer than ${lower_bound} game`);
});

test("Stop keeps the tree and the bound that were on show, and offers no proof of less", async () => {
  const page = await visit("#screen=solve&game=english:4");
  await solve(page);
  await saying(page, /Best found \d+/);
  const [lower, upper] = (await page.locator(".ends b").allTextContents()).map(Number);
  await page.getByRole("button", { name: "Stop" }).click();
  assert.ok(Number(await figure(page, "Worst case")) <= upper);
  const bound = Number((await page.textContent(".outcome"))?.match(/fewer than (\d+)/)?.[1]);
  assert.ok(bound >= (lower || 0));
  if (await page.getByRole("button", { name: "↓ Proof" }).count()) {
    await download(page, "↓ Proof", "stopped.proof");
    assert.equal(command("verify stopped.proof").lower_bound, bound);
  }
});

test("a tree as CSV is checked, and a narrow table, a workbook and an old encoding are read", async () => {
  const page = await visit("#screen=solve&game=nerdle:5");
  await solve(page);
  await download(page, "Tree as CSV", "mine.csv");
  await drop(page, "mine.csv", readFileSync(join(scratch, "mine.csv"), "utf8"));
  await saying(page, "Valid strategy.");

  await drop(page, "pets.csv", "name,kind\nRex,dog\nFelix,cat\nPolly,bird\n");
  await saying(page, "Table: pets.csv");
  await drop(page, "counts.csv", "word,count\ncrane,30\nslate,20\n");
  await saying(page, "Word list: counts.csv");
  const workbook = new URL("../../tests/inputs/past.xlsx", import.meta.url).pathname;
  await page.getByLabel("Word list").setInputFiles(workbook);
  await saying(page, `past.xlsx · ${command(`info --answers ${workbook}`).answers} answers`);
  const buffer = Buffer.from("größe\nhöhle\nkäfer\nmühle\n", "latin1");
  await page.getByLabel("Word list").setInputFiles({ name: "alt.txt", mimeType: "text/plain", buffer });
  await saying(page, "alt.txt · 4 answers");
});

test("a strategy for several boards has no offensive probe", async () => {
  const probe = offensive.find((word) => /^[a-p]{5}$/.test(word) && new Set(word).size === 5) ?? "";
  const page = await visit("#screen=solve&boards=2");
  await drop(page, "a.txt", [...probe].map((letter) => `${letter}qxzz`).join("\n"));
  await saying(page, "5 answers");
  await page
    .getByLabel("More guesses")
    .setInputFiles({ name: "g.txt", mimeType: "text/plain", buffer: Buffer.from(probe) });
  await saying(page, "guesses from g.txt");
  await solve(page);
  await download(page, "Strategy as JSON", "two.json");
  assert.ok(
    command("verify two.json").valid && !readFileSync(join(scratch, "two.json"), "utf8").includes(probe),
  );
});

test("Wordle's tree is short and plays no offensive probe, and its proof holds", async () => {
  const page = await visit("#screen=solve");
  await solve(page);
  await download(page, "↓ Proof", "wordle.proof");
  await download(page, "Tree as CSV", "wordle.csv");
  const { optimal, total } = command("verify wordle.proof");
  assert.ok(optimal && total <= 11_237 * 1.005);
  const games = new Set(readFileSync(join(scratch, "wordle.csv"), "utf8").trim().split(/\r?\n/));
  for (const guesses of [...games].map((game) => game.split(","))) {
    const isFine = (guess: string, at: number) =>
      !offensive.includes(guess) || games.has(guesses.slice(0, at + 1).join());
    assert.ok(guesses.every(isFine), guesses.join());
  }
});
