import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { command, fitsWidth, saying, site } from "./harness.ts";

const { visit, faults, close } = await site();
after(close);

async function holdAgainst(page: Page, line: string): Promise<void> {
  await page.waitForSelector('.review[data-state="done"]');
  const { turns, optimal_game = [] } = command(`review ${line}`);
  const shown = (await page.locator(".gauge > :last-child").allTextContents()).map((text) =>
    Number(text.replace("cost ", "-").replace(/saved |no effect/, "")),
  );
  const figures: number[] = turns.flatMap(({ loss, luck }: { loss: number; luck: number }) => [-loss, luck]);
  assert.equal(shown.length, figures.length);
  assert.ok(
    figures.every((figure, at) => Math.abs(figure - shown[at]) < 0.0051),
    `${shown} for ${figures}`,
  );
  assert.deepEqual(
    await page.locator(".optimal .row").evaluateAll((rows) => rows.map((row) => row.ariaLabel)),
    optimal_game,
  );
  assert.ok(await fitsWidth(page));
  assert.deepEqual(faults, []);
}

test("typed guesses get the command line's review, which a reload keeps", async () => {
  const page = await visit("#screen=review&game=wordle-2021");
  await page.getByLabel("Your guesses").fill("raise clout, bunny");
  await page.keyboard.press("Enter");
  await saying(page, "You took 3.");
  await page.reload();
  await holdAgainst(page, "--game wordle-2021 raise clout bunny");
});

test("a share block gives the colours of a game that was lost", async () => {
  const page = await visit("#screen=review&game=wordle-2021");
  await page.getByLabel("Your guesses").fill("salet courd");
  await page.getByLabel("share block").fill("My game so far\n⬛⬛🟨⬛⬛\n⬛🟨⬛⬛⬛");
  await page.getByRole("button", { name: "Review" }).click();
  await holdAgainst(page, "--game wordle-2021 salet=BBYBB courd=BYBBB");
});

test("the game of the Help screen is reviewed, on several boards too", async () => {
  const row = "crate=BYYBY/GGYBY";
  const page = await visit(`#game=wordle-2021&boards=2&row=${row}`);
  await page.getByRole("link", { name: "Review" }).click();
  await holdAgainst(page, `--game wordle-2021 --boards 2 ${row}`);
});
