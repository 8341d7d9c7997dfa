// The advice: rough at once, and then better until it is exact. Whatever would spoil the game stays folded.

import { linkTo } from "./address.ts";
import { choicesTable, isWorse, trapWarning } from "./choices.ts";
import { deep, quick } from "./engine.ts";
import { errorLine, type Game, note, percent, quiet } from "./parts.ts";
import type { Advice, Board } from "./protocol.ts";
import { read } from "./rows.ts";
import { button, type Child, counted, fill, grouped, h, hasLetters, named, strip } from "./shared.ts";

type Actions = { play(guess: string): void; fix(turn: number, board: number, feedback: string): void };

/** The seconds of each exact search. A later one goes on from what the earlier have learned. */
const ATTEMPTS = [1.5, 6, 30, 180, 1200];
/** Rivals and traps get a small share of a search's time, so they are looked for again once the best guess is known. */
const FOR_RIVALS = 60;
/** With more deals on several boards, no exact search would end. */
const MOST_DEALS = 20_000;
const MOST_WORDS = 240;

const boardsOf = (advice: Advice): Board[] => advice.boards ?? [advice];

export function advicePanel(game: Game, actions: Actions) {
  const noun = hasLetters(game.layout) && !game.setup.recipe.game?.startsWith("nerdle") ? "word" : "answer";
  const status = h("div", { role: "status" });
  const [remarks, words, guesses, standing] = [h("div", {}), h("div", {}), h("div", {}), h("div", {})];
  const spoilers = h(
    "div",
    { hidden: true },
    h("details", { className: "card best" }, h("summary", {}, "Show the best guess"), guesses),
    h("details", { className: "card left" }, h("summary", {}, `Show the ${noun}s left`), words),
  );
  const element = h(
    "section",
    { className: "advice" },
    h("h2", {}, "Advice"),
    status,
    remarks,
    spoilers,
    standing,
  );
  let search = new AbortController();
  let asked: string | undefined;

  function draw(advice: Advice, rows: string[]): void {
    const boards = boardsOf(advice);
    const opener = rows.length === 0 && advice.best;
    const review = h(
      "a",
      { href: linkTo({ screen: "review", played: "", share: "", secret: "" }) },
      "Review this game",
    );
    const headline = h(
      "p",
      { className: "headline" },
      ...(advice.solved ? [solvedIn(rows, boards.length), review] : [left(boards, noun)]),
    );
    if (status.textContent !== headline.textContent) fill(status, headline);
    fill(
      remarks,
      opener &&
        h(
          "p",
          { className: "opener" },
          "Open with ",
          button(named(opener), () => actions.play(opener), "main"),
        ),
      ...boards.flatMap((board, at) => doubts(game, board, at, rows, actions)),
    );
    spoilers.hidden = advice.choices.length === 0;
    element.ariaBusy = "false";
    fill(
      words,
      ...boards.flatMap((board, at) => [
        boards.length > 1 && h("h3", {}, `Board ${at + 1}`),
        wordList(board),
      ]),
    );
    fill(guesses, ...choicesTable(advice, actions.play), advice.trap && trapWarning(advice.trap));
  }

  function say(state: "searching" | "exact" | "found" | "", ...text: Child[]): void {
    element.dataset.state = state;
    fill(standing, state && h("p", { className: "standing quiet" }, ...text));
  }

  async function advise(rows: string[], signal: AbortSignal): Promise<void> {
    const question = { ...game.rules, rows };
    const isOne = game.rules.boards === 1;
    let latest: Advice | undefined;
    const hear = (advice: Advice) => {
      signal.throwIfAborted();
      // The two workers do not know of each other, and one that is replaced forgets what it had found.
      if (latest && isWorse(advice, latest)) return;
      // Drawing the same again would take the focus from its buttons.
      if (JSON.stringify(advice) !== JSON.stringify(latest)) draw(advice, rows);
      latest = advice;
    };
    const exactly = async (seconds: number) =>
      (await deep.ask("hint", [game.setup, { ...question, time_limit: seconds }, {}], { signal })).result;
    const isDone = (advice: Advice) => advice.choices.length === 0 || advice.exact;

    // On one board, the first exact search starts beside the rough one, and may well end before it.
    let next = isOne ? exactly(ATTEMPTS[0]) : undefined;
    const rough = quick
      .ask("hint", [game.setup, question, isOne ? { player: "entropy", rivals: 0 } : {}], { signal })
      .then(({ result }) => result);
    hear(await Promise.any([rough, next ?? rough]).catch(() => rough));
    for (const seconds of ATTEMPTS) {
      const isHopeless = !isOne && latest && (latest.games ?? Infinity) > MOST_DEALS;
      if (!next && latest && (isDone(latest) || isHopeless)) break;
      say(
        "searching",
        "Best so far. Searching for the exact answer… ",
        seconds > ATTEMPTS[0] && button("Stop", halt),
      );
      hear(await (next ?? exactly(seconds)));
      next = undefined;
    }
    if (latest?.choices.length === 0) say("");
    else if (latest?.choices[0].method === "book") say("exact", "Exact, from the opening book.");
    else if (latest?.exact) say("exact", "Exact: no other guess does better.");
    else say("found", "Best found: there are too many possibilities to go through them all.");
    if (isOne && latest?.exact) hear(await exactly(FOR_RIVALS));
    element.dataset.isFinal = "yes";
  }

  function halt(): void {
    search.abort();
    say("found", "Best found: the search was stopped.");
  }

  function show(rows: string[]): void {
    if (asked === rows.join()) return;
    asked = rows.join();
    search.abort();
    search = new AbortController();
    const { signal } = search;
    say("");
    element.ariaBusy = "true";
    element.dataset.isFinal = "";
    advise(rows, signal).catch((error) => {
      if (signal.aborted || element.dataset.state === "exact") return;
      if (element.dataset.state === "searching") return say("found", `Best found: ${error.message}.`);
      spoilers.hidden = true;
      element.ariaBusy = "false";
      fill(status);
      fill(remarks, errorLine(error));
    });
  }

  return { element, show, stop: () => search.abort() };
}

/** Octordle scores the sum of the turns on which its boards fall, which is the number of feedbacks. */
function solvedIn(rows: string[], boards: number): string {
  const feedbacks = rows.flatMap((row) => row.slice(row.lastIndexOf("=") + 1).split("/"));
  const sum = boards > 1 ? `, with a turn sum of ${feedbacks.filter((own) => own !== "-").length}` : "";
  return `Solved in ${counted(rows.length, "guess")}${sum}. `;
}

function left(boards: Board[], noun: string): string {
  if (boards.length > 1) {
    return `Left on each board: ${boards.map((own) => (own.solved ? "solved" : grouped(own.remaining))).join(" · ")}`;
  }
  return boards[0].remaining === 0
    ? `No ${noun} fits these rows.`
    : `${counted(boards[0].remaining, noun)} left`;
}

/** What to say about a board whose list of answers has run out. */
function doubts(game: Game, board: Board, at: number, rows: string[], actions: Actions): Child[] {
  if (board.solved || (board.remaining > 0 && !board.widened_to)) return [];
  const widening = {
    excluded: "Only words that were ruled out fit, so they count again.",
    guesses: "No answer on the usual list fits, so every legal guess counts now.",
  };
  const fixes = board.suspects.slice(0, 3).map(({ row, feedback, remaining }) => {
    const { guess } = read(game, rows[row - 1]);
    const label = h(
      "span",
      {},
      named(guess),
      " ",
      strip(game.layout, guess, feedback),
      ` leaves ${grouped(remaining)}`,
    );
    const fix = button(label, () => actions.fix(row - 1, at, feedback), "fix");
    fix.ariaLabel = `Change row ${row}, ${guess}, to ${feedback}, which leaves ${grouped(remaining)}`;
    return fix;
  });
  const where = game.rules.boards > 1 && `Board ${at + 1}: `;
  const advice = fixes.length ? " If a tile is wrong, it may have been:" : " Check your rows.";
  return [
    note(where, board.widened_to ? widening[board.widened_to] : "Nothing fits.", advice),
    h("p", { className: "buttons" }, ...fixes),
  ];
}

function wordList({ candidates, chances, remaining }: Board): HTMLElement {
  const likeliest = candidates
    .map((name, at) => ({ name, chance: chances?.[at] ?? 1 / remaining }))
    .sort((a, b) => b.chance - a.chance)
    .slice(0, MOST_WORDS);
  const items = likeliest.map(({ name, chance }) =>
    h("li", {}, named(name), " ", h("span", { className: "quiet" }, percent(chance))),
  );
  const more = remaining > MOST_WORDS && quiet(`and ${grouped(remaining - MOST_WORDS)} more`);
  return h("div", {}, h("ul", { className: "candidates" }, ...items), more);
}
