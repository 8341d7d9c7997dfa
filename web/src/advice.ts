// The advice for the position on the Help screen. Whatever would spoil the game stays folded.

import { advise, type Counsel } from "./advising.ts";
import { choicesTable, trapWarning } from "./choices.ts";
import { errorLine } from "./errors.ts";
import type { Game } from "./game.ts";
import { familiarCost, note, percent, quiet, redraw } from "./parts.ts";
import { guessName } from "./pegs.ts";
import type { Advice, Board, Suspect } from "./protocol.ts";
import { read } from "./rows.ts";
import { button, type Child, counted, grouped, h, hasLetters, named, strip } from "./shared.ts";
import { linkTo } from "./state.ts";

type Actions = {
  play(guess: string): void;
  fix(turn: number, board: number, feedback: string): void;
  /** Says that the tiles of the last row are set. */
  settle(): void;
};
type View = Counsel & { game: Game; rows: string[]; isUnsettled: boolean };

const MOST_WORDS = 240;

const boardsOf = (advice: Advice): Board[] => advice.boards ?? [advice];
const isDoubtful = (board: Board) => !board.solved && (board.remaining === 0 || board.widened_to !== null);
const isLate = ({ game, rows }: View, more = 0) => game.limit !== null && rows.length + more > game.limit;
const nounOf = (game: Game) =>
  hasLetters(game.layout) && !/^(nerdle|primel)/.test(game.setup.recipe.game ?? "") ? "word" : "answer";

export function advicePanel(actions: Actions) {
  const [status, leftTitle] = [h("div", { role: "status" }), h("summary", {})];
  const [remarks, words, guesses, standing] = [h("div", {}), h("div", {}), h("div", {}), h("div", {})];
  const spoilers = h(
    "div",
    { hidden: true },
    h("details", { className: "card best" }, h("summary", {}, "Show the best guess"), guesses),
    h("details", { className: "card left" }, leftTitle, words),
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
  let view: View;

  function update(news: Partial<View>): void {
    view = { ...view, ...news };
    const { game, advice, error, stage } = view;
    const [state, ...text] = verdict(view, halt);
    element.ariaBusy = `${!advice && !error}`;
    Object.assign(element.dataset, { state, isFinal: stage === "done" ? "yes" : "" });
    redraw(standing, state && h("p", { className: "standing quiet" }, ...text));
    if (!advice && !error) return;

    const isWaiting = view.isUnsettled && advice !== undefined && boardsOf(advice).some(isDoubtful);
    spoilers.hidden = isWaiting || !advice?.choices.length;
    if (isWaiting) {
      redraw(standing);
      redraw(status, h("p", { className: "headline" }, "Set the tiles of your last guess."));
      redraw(remarks, h("p", {}, button("They are set", actions.settle)));
    } else if (advice) {
      redraw(status, headline(view, advice));
      redraw(
        remarks,
        opener(view, advice, actions),
        ...boardsOf(advice).flatMap((board, at) => doubts(view, board, at, actions)),
      );
      leftTitle.textContent = `Show the ${nounOf(game)}s left`;
      const titled = (board: Board, at: number) => [
        advice.boards && h("h3", {}, `Board ${at + 1}`),
        wordList(board),
      ];
      redraw(words, ...boardsOf(advice).flatMap(titled));
      const table = choicesTable(game, advice, actions.play);
      redraw(
        guesses,
        ...table,
        familiarCost(advice.unrestricted),
        advice.trap && !isLate(view, 1) && trapWarning(advice.trap),
      );
    } else {
      const offers = fixes(view, view.suspects ?? [], 0, actions);
      redraw(status);
      redraw(
        remarks,
        errorLine(error, game.layout),
        offers && note("If an earlier tile is wrong, it may have been:"),
        offers,
      );
    }
  }

  function halt(): void {
    search.abort();
    update({ stage: "stopped" });
  }

  function stop(): void {
    search.abort();
    asked = undefined;
  }

  function show(game: Game, rows: string[], isUnsettled: boolean): void {
    const key = JSON.stringify([game.key, rows]);
    if (asked !== key) {
      stop();
      [asked, search, view] = [key, new AbortController(), { game, rows, isUnsettled, stage: "brief" }];
      advise(game, rows, search.signal, update);
    }
    update({ isUnsettled });
  }

  return { element, show, stop };
}

/** How far the best guess is to be trusted. */
function verdict(view: View, halt: () => void): [string, ...Child[]] {
  const { advice, stage, error } = view;
  if (!advice?.choices.length) return [""];
  if (isLate(view, 1)) return ["lost", "The guesses are used up. This advice is for playing on."];
  if (advice.choices[0].method === "book") return ["exact", "Exact, from the opening book."];
  if (advice.exact) return ["exact", "Exact: no other guess does better."];
  if (stage === "stopped") return ["found", "Best found: the search was stopped."];
  if (error instanceof Error) return ["found", `Best found: ${error.message}.`];
  if (stage === "done")
    return ["found", "Best found: there are too many possibilities to go through them all."];
  return [
    "searching",
    "Best so far. Searching for the exact answer… ",
    stage === "long" && button("Stop", halt),
  ];
}

function headline(view: View, advice: Advice): HTMLElement {
  const [{ game, rows }, boards] = [view, boardsOf(advice)];
  const review = h("a", { href: linkTo({ screen: "review" }) }, "Review this game");
  const left = () => {
    if (boards.length > 1) {
      return `Left on each board: ${boards.map((own) => (own.solved ? "solved" : grouped(own.remaining))).join(" · ")}`;
    }
    return advice.remaining
      ? `${counted(advice.remaining, nounOf(game))} left`
      : `No ${nounOf(game)} fits these rows.`;
  };
  let text: Child[] = [isLate(view, 1) && "This game is lost. ", left()];
  if (advice.solved && isLate(view))
    text = [`Found on guess ${rows.length}, but the game was lost after ${game.limit}. `, review];
  else if (advice.solved) text = [solvedIn(rows, boards.length), review];
  return h("p", { className: "headline" }, ...text);
}

/** Octordle scores the sum of the turns on which its boards fall, which is the number of feedbacks. */
function solvedIn(rows: string[], boards: number): string {
  const feedbacks = rows.flatMap((row) => row.slice(row.lastIndexOf("=") + 1).split("/"));
  const sum = boards > 1 ? `, with a turn sum of ${feedbacks.filter((own) => own !== "-").length}` : "";
  return `Solved in ${counted(rows.length, "guess")}${sum}. `;
}

function opener({ game, rows }: View, { best }: Advice, { play }: Actions): Child {
  const player = best && rows.length === 0 && button(guessName(game, best), () => play(best), "main");
  return player && h("p", { className: "opener" }, "Open with ", player);
}

/** What to say about a board whose list of answers has run out. */
function doubts(view: View, board: Board, at: number, actions: Actions): Child[] {
  if (!isDoubtful(board)) return [];
  const widening = {
    excluded: "Only words that were ruled out fit, so they count again.",
    guesses: "No answer on the usual list fits, so every legal guess counts now.",
  };
  const offers = fixes(view, board.suspects, at, actions);
  const cause = board.widened_to
    ? widening[board.widened_to]
    : "Nothing fits: a tile is wrong, or the game has other words.";
  const where = view.game.rules.boards > 1 && `Board ${at + 1}: `;
  return [note(where, cause, offers && " If a tile is wrong, it may have been:"), offers];
}

/** A button for each of the likeliest typos, if there are any. */
function fixes({ game, rows }: View, suspects: Suspect[], board: number, { fix }: Actions): Child {
  const buttons = suspects.slice(0, 3).map(({ row, feedback, remaining }) => {
    const { guess } = read(game, rows[row - 1]);
    const label = h(
      "span",
      {},
      named(guess),
      " ",
      strip(game.layout, guess, feedback),
      ` leaves ${grouped(remaining)}`,
    );
    const made = button(label, () => fix(row - 1, board, feedback), "fix");
    made.ariaLabel = `Change row ${row}, ${guess}, to ${feedback}, which leaves ${grouped(remaining)}`;
    return made;
  });
  return buttons.length > 0 && h("p", { className: "buttons" }, ...buttons);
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
