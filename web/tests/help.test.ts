import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  choices,
  command,
  enter,
  eventually,
  fitsWidth,
  isFirefox,
  saying,
  settled,
  site,
  textOf,
} from "./harness.ts";

const { visit, served, faults, unplug, close } = await site();
after(close);

const expected = (line: string): string[][] =>
  command(`hint ${line} --time-limit 5m`).choices.map(
    (choice: { guess: string; mean: number; weighted_mean?: number }) => [
      choice.guess,
      (choice.weighted_mean ?? choice.mean).toFixed(4),
    ],
  );

test("a first visit is small, and fetches no other game", async () => {
  await saying(await visit(), "Open with tarse");
  assert.ok([...served.values()].reduce((sum, size) => sum + size) < 1.5e6);
  assert.deepEqual(
    [...served.keys()].filter((file) => /answers|guesses|words|missing/.test(file)),
    [],
  );
});

test("the credits have the notices of the lists and of the dependencies", async () => {
  const page = await visit();
  const link = await page.getByRole("link", { name: "Licences and credits" }).getAttribute("href");
  const text = await page.evaluate(async (address) => (await fetch(address ?? "")).text(), link);
  for (const name of ["SCOWL", "wasm-bindgen", "naughty-words"]) assert.ok(text.includes(name), name);
});

test("a whole game by touch and keyboard has the command line's advice, and survives Back and a reload", async () => {
  const page = await visit();
  // Firefox cannot be driven by touch.
  const touch = isFirefox ? "click" : "tap";
  await page.getByRole("button", { name: "tarse" })[touch]();
  await page.getByRole("button", { name: "R: not in the word" })[touch]();
  await page.getByRole("button", { name: "R: elsewhere" }).waitFor();
  await enter(page, "COLIN", "bybyb");
  await saying(page, "5 words left");
  assert.deepEqual(await choices(page), expected("tarse=BBYBB colin=BYBYB"));
  assert.equal(await page.getByText("prior").first().isVisible(), false);

  await page.reload();
  await page.getByText("Show the best guess").click();
  await page.getByRole("button", { name: "Play prior" }).click();
  await page.keyboard.type("ggggg");
  await saying(page, "Solved in 3 guesses");
  assert.ok(
    page.url().endsWith("#row=tarse=BBYBB&row=colin=BYBYB&row=prior=GGGGG") && (await fitsWidth(page)),
  );
  await page.goBack();
  await saying(page, "5 words left");
  await page.getByRole("button", { name: "Change or remove guess 1" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await saying(page, `${command("hint colin=BYBYB -s entropy").remaining} words left`);
});

test("modes, weights, past answers, other games and several boards have the command line's advice", async () => {
  for (const [address, line] of [
    ["mode=hard&row=latch=BGGGG", "--mode hard latch=BGGGG"],
    [
      "common=yes&any=yes&row=tarse=BBBYB&row=pinol=BYBBB",
      "--weights common --all-answers tarse=BBBYB pinol=BYBBB",
    ],
    ["game=english:7&row=station=GGBBYBB", "--game english:7 station=GGBBYBB"],
    ["game=mastermind:4x6&row=1123=2B1W", "--game mastermind:4x6 1123=2B1W"],
    ["game=nerdle:6&row=4*7=28=BBBGBY", "--game nerdle:6 4*7=28=BBBGBY"],
    ["game=wordle-2021&boards=2&row=crate=BYYBY/GGYBY", "--game wordle-2021 --boards 2 crate=BYYBY/GGYBY"],
    ["game=dordle&row=crate=BYYBY/GGYBY", "--game dordle crate=BYYBY/GGYBY"],
    ["pattern=.a..y&has=r&lacks=est", "--pattern .a..y --has r --lacks est"],
    ["rule=peaks&row=lolly=HLHHL", "--rule peaks lolly=HLHHL"],
    ["rule=letters&row=least=5", "--rule letters least=5"],
    [
      "game=pokedle-classic&where=generation<=3&row=treecko=BBGBBBL",
      "--game pokedle-classic --where generation<=3 treecko=BBGBBBL",
    ],
  ]) {
    const page = await visit(`#offensive=yes&${address}`);
    assert.deepEqual(await choices(page), expected(line), line);
    assert.ok(await fitsWidth(page), line);
  }
  await saying(await visit("#exclude=prior, Rigor&row=tarse=BBYBB&row=colin=BYBYB"), "3 words left");
  const page = await visit("#past=prior, Rigor&row=tarse=BBYBB&row=colin=BYBYB");
  await saying(page, "5 words left");
  assert.match((await page.textContent(".candidates")) ?? "", /vigor 31\.3%prior 3\.1%/i);
});

test("a trap is named, a typo is offered as a fix, and an illegal row gets the library's message", async () => {
  let page = await visit("#row=tarse=YGBBB&row=blind=BBBBB&row=gunky=BBBBB&row=catch=BGGGG");
  await settled(page);
  assert.match(
    await textOf(page, ".best .note"),
    new RegExp(`${command("hint tarse=YGBBB blind=BBBBB gunky=BBBBB catch=BGGGG").trap.guess} is a trap`),
  );

  page = await visit("#game=wordle-2021&row=salet=GBBBB&row=courd=BBGBG");
  await page.getByRole("button", { name: "Change row 1, salet, to GYBBB" }).click();
  await page.waitForSelector(".fix", { state: "detached" });
  assert.match(page.url(), /salet=GYBBB/);

  await saying(await visit("#mode=hard&row=tarse=GBBBB&row=colin=BBBBB"), "Hard mode forbids");
});

test("in a table game, a look-alike differs from the answer", async () => {
  const page = await visit("#game=pokedle");
  await enter(page, "pikachu", "gggggg");
  await saying(page, /\d answers? left/);
  await page.getByLabel("That was it").check();
  await saying(page, "Solved in 1 guess.");
  assert.ok(await fitsWidth(page));
});

test("solving one of several boards closes it", async () => {
  const page = await visit("#boards=4");
  await enter(page, "vivid", "ggggg");
  await enter(page, "tarse", "bbbbb\nbybbb\nbbbby\n");
  await saying(page, /solved · \d+ · \d+ · \d+/);
  assert.match(page.url(), /row=tarse=-\/BBBBB\/BYBBB\/BBBBY$/);
  assert.ok(await fitsWidth(page));
});

test("text in a link stays text, and a bad one leaves the page working", async () => {
  const markup = encodeURIComponent("<img src=x onerror=alert(1)>");
  for (const address of [
    `row=${markup}=BBBBB`,
    `game=${markup}`,
    `mode=${markup}`,
    "boards=-1e99&row==&screen=constructor",
    "game=own",
  ]) {
    const page = await visit(`#${address}`);
    await page.waitForSelector(".error, .note");
    assert.equal(await page.locator("img").count(), 0);
    await page.goto(page.url().replace(/#.*/, "#"));
    await saying(page, "Open with tarse");
  }
});

test("it works without a network after the first visit, and has asked for nothing but its own files", async () => {
  const page = await visit("#game=german:4");
  await saying(page, "words left");
  const isKept = async () =>
    Boolean((await caches.match("lists/german/words-4.txt")) && navigator.serviceWorker.controller);
  await eventually(() => page.evaluate(isKept));
  unplug();
  await page.reload();
  await saying(page, "words left");
  await page.goto(page.url().replace(/#.*/, "index.html#row=tarse=BBYBB&row=colin=BYBYB"));
  assert.equal((await choices(page))[0][0], "prior");
  await page.goto(page.url().replace(/#.*/, "#game=english:9"));
  await saying(page, "are you offline?");
  assert.deepEqual(faults, []);
});
