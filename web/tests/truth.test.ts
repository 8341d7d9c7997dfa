// What the screens say is so, in words that a player knows.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { command, enter, fitsWidth, press, saying, settled, site, textOf } from "./harness.ts";

const { visit, faults, close } = await site();
after(close);

const MISSES = ["tarse=YGBBB", "blind=BBBBB", "gunky=BBBBB", "catch=BGGGG", "hatch=BGGGG", "match=BGGGG"];
const linked = (rows: string[]) => rows.map((row) => `row=${row}`).join("&");

test("a game that has run out of guesses is lost, on both screens", async () => {
  const page = await visit(`#${linked(MISSES)}`);
  await saying(page, "This game is lost.");
  await settled(page);
  assert.doesNotMatch(await textOf(page, ".advice"), /Exact/);
  await enter(page, "watch", "ggggg");
  await saying(page, "Found on guess 7, but the game was lost after 6.");
  await page.getByRole("link", { name: "Review this game" }).click();
  await saying(page, "That is a lost game");
});

test("a guess that gives up the win is not as good as any, and the worst turn is named", async () => {
  const rows = [...MISSES.slice(0, 4), "hatch=BGGGG"];
  const page = await visit(`#screen=review&${linked(rows)}`);
  await page.waitForSelector('.review[data-state="done"]');
  const turns: { chance_lost: number; guess: string }[] = command(`review ${rows.join(" ")}`).turns;
  const [worst] = turns.toSorted((a, b) => b.chance_lost - a.chance_lost);
  const number = turns.indexOf(worst) + 1;
  await saying(page, `Your worst turn was guess ${number}, ${worst.guess}.`);
  assert.match((await page.locator(".turn > p").allTextContents())[number - 1], /was better.*chance to win/);
});

test("the review follows the Help screen to a new game", async () => {
  const page = await visit("#game=nerdle:5&played=2*3=6");
  await enter(page, "1+7=8", "ggggg");
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await page.waitForSelector('.turn .row[aria-label="1+7=8"]');
});

test("a new row is not judged before its tiles are set, and right rows are not doubted", async () => {
  let page = await visit("#row=tarse=GBBBB");
  await enter(page, "think", "");
  await saying(page, "Set the tiles of your last guess.");
  assert.doesNotMatch(await textOf(page, ".advice"), /fits/);
  await press(page, "They are set");
  await saying(page, "No word fits");

  page = await visit(`#${linked(["aahed=GGGGB"])}`);
  await settled(page);
  assert.doesNotMatch(await textOf(page, ".advice"), /Check your rows/);
});

test("in hard mode a mistapped tile is offered as the fix, and no message shows codes", async () => {
  const page = await visit("#mode=hard&row=tarse=GBBBB&row=colin=BBBBB");
  await page.waitForSelector(".error .strip");
  assert.doesNotMatch(await textOf(page, ".error"), /`|GBBBB/);
  await press(page, /Change row 1, tarse, to BBBBB/);
  await saying(page, /\d+ words left/);
  await saying(await visit("#mode=hard&boards=2"), "Set “Boards” to 1");
});

test("a row of matches wins in a table, unless another answer has them too", async () => {
  const page = await visit("#game=pokedle");
  await enter(page, "snorlax", "gggggg");
  await saying(page, "Solved in 1 guess.");
});

test("eight-tile Nerdle gets advice and a review in a small phone's memory", async () => {
  const page = await visit("#game=nerdle-wide:8");
  await saying(page, "Open with");
  await page.goto(page.url().replace(/#.*/, "#game=nerdle-wide:8&screen=review&played=48-32=16 10%2B20=30"));
  await saying(page, "You took 2.");
});

test("Mastermind is played to its end in colours", async () => {
  const page = await visit("#game=mastermind:4x6");
  for (const colour of ["red", "red", "green", "blue"]) await press(page, colour);
  await press(page, "Add");
  await page.waitForSelector('.row [data-peg="blue"]');
  await page.keyboard.type("4");
  await saying(page, "Solved in 1 guess.");
});

test("several boards have labels and tiles for a finger, and large text fits a phone", async () => {
  const page = await visit("#game=quordle&row=crane=BBBBB/BYBBB/BBBBY/BBYBB");
  await saying(page, "Board 4");
  const tile = await page.locator(".tile").first().boundingBox();
  assert.ok(tile && tile.width >= 44 && tile.height >= 44);
  assert.deepEqual((await page.locator("[name=boards] option").allTextContents()).slice(0, 2), [
    "As usual",
    "1",
  ]);
  await page.evaluate(`document.documentElement.style.fontSize = "200%";
    for (const part of document.querySelectorAll("details")) part.open = true`);
  for (const screen of ["Help", "Review", "Solve"]) {
    await page.getByRole("link", { name: screen, exact: true }).click();
    await page.waitForSelector(`nav [aria-current]:text-is("${screen}")`);
    await page.waitForSelector({ Help: ".choices", Review: ".turn" }[screen] ?? ".picker:visible");
    assert.ok(await fitsWidth(page), screen);
  }
  assert.deepEqual(faults, []);
});
