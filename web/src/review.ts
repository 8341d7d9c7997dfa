// The Review screen: what each choice cost, apart from what luck did.

import { deep } from "./engine.ts";
import { errorLine, phrase } from "./errors.ts";
import type { Game } from "./game.ts";
import { field, note, percent, quiet, type Screen, showAddress, typed } from "./parts.ts";
import type { Layout, Reviewed, Turn } from "./protocol.ts";
import { SOLVED, stored, tidied, written } from "./rows.ts";
import { type Child, counted, fill, grouped, h, named, playedRow, strip } from "./shared.ts";
import { go, state } from "./state.ts";

/** The seconds for each position: first for a rough picture, and then for an exact one. */
const ATTEMPTS = [0.3, 20];

export function review(): Screen {
  const played = typed("played", h("input", {}));
  const share = typed("share", h("textarea", { rows: 2, placeholder: "Paste it here" }));
  const secret = typed("secret", h("input", {}));
  const secretField = field("", secret);
  const form = h(
    "form",
    { className: "fields" },
    field("Your guesses, in order", played),
    secretField,
    field("Your share block, if you have it", share),
    h("button", { className: "main" }, "Review"),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    asked = undefined;
    go({ played: played.value, share: share.value, secret: secret.value });
  };
  const [standing, picture] = [h("div", { role: "status" }), h("div", { className: "review" })];
  let search = new AbortController();
  let asked: string | undefined;

  async function run(
    game: Game,
    rows: string[],
    answer: string | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    for (const seconds of game.rules.boards === 1 ? ATTEMPTS : [undefined]) {
      fill(
        standing,
        quiet(picture.hasChildNodes() ? "Working out the exact figures…" : "Going through your game…"),
      );
      const question = { ...game.rules, rows, time_limit: seconds };
      const { result } = await deep.ask("review", [game.setup, question, answer], { signal });
      if (signal.aborted) return;
      fill(picture, ...drawn(game, result));
      if (result.review.turns.every(({ exact }) => exact)) break;
    }
    fill(standing);
    picture.dataset.state = "done";
  }

  function leave(): void {
    search.abort();
    asked = undefined;
  }

  function draw(game: Game): void {
    const [rows, answer] = [turnsOf(game), state.fields.get("secret")?.trim() || undefined];
    const key = JSON.stringify([game.key, rows, answer]);
    if (asked === key) return;
    leave();
    [asked, search] = [key, new AbortController()];
    showAddress(form);
    played.placeholder = game.examples.join(", ");
    secretField.children[0].textContent =
      game.rules.boards === 1 ? "The answer, if you missed it" : "The answer of each board, between commas";
    picture.dataset.state = "";
    fill(picture);
    fill(standing);
    const { signal } = search;
    const fail = (error: unknown) => signal.aborted || fill(standing, errorLine(error, game.layout));
    if (rows.length) run(game, rows, answer, signal).catch(fail);
  }

  return { element: h("section", {}, h("h2", {}, "Review a game"), form, standing, picture), draw, leave };
}

/** What was typed here, or else the rows of the Help screen. */
function turnsOf(game: Game): string[] {
  const guesses = (state.fields.get("played") ?? "")
    .split(game.description.length ? /[\s,]+/ : /\n/)
    .filter(Boolean);
  const block = state.fields.get("share")?.trim();
  if (!guesses.length && !block) return tidied(game, stored(game)).map(written);
  return block ? [...guesses, `${block}\n`] : guesses;
}

const isWorthNaming = (turn: Turn) => turn.loss >= 0.0005 || turn.risky || turn.chance_lost > 0;

/** The turn that lowered the chance to win most, or else that cost most guesses. */
function worstTurn(turns: Turn[]): Child {
  const [worst] = turns
    .filter(isWorthNaming)
    .sort((a, b) => b.chance_lost - a.chance_lost || b.loss - a.loss);
  return (
    worst && h("p", {}, `Your worst turn was guess ${turns.indexOf(worst) + 1}, `, named(worst.guess), ".")
  );
}

const wins = ({ win }: Layout, { feedback }: Turn) =>
  feedback.split("/").every((own) => [win, SOLVED].includes(own));

function drawn(game: Game, { review: { turns, expected }, optimal, note: remark }: Reviewed): Child[] {
  const sum = (figure: "loss" | "luck") => turns.reduce((total, turn) => total + turn[figure], 0);
  const [loss, luck] = [sum("loss"), sum("luck")];
  const scale = Math.max(1, ...turns.flatMap((turn) => [turn.loss, Math.abs(turn.luck)]));
  const isWon = wins(game.layout, turns[turns.length - 1]);
  const story = [
    `The best play takes ${expected.toFixed(2)} guesses on average.`,
    loss >= 0.005 && `Your choices cost ${loss.toFixed(2)} more.`,
    turns.some((turn) => turn.risky || turn.chance_lost > 0)
      ? "You gave up some of your chance to win."
      : loss < 0.005 && "Your choices were as good.",
    luck < 0 ? `Bad luck cost ${(-luck).toFixed(2)}.` : `Good luck saved ${luck.toFixed(2)}.`,
    isWon ? `You took ${turns.length}.` : `You stopped after ${counted(turns.length, "guess")}.`,
    game.limit !== null &&
      turns.length + Number(!isWon) > game.limit &&
      `That is a lost game, since the limit is ${game.limit}.`,
  ];
  const ours = h(
    "section",
    {},
    h("h2", {}, "Your game"),
    ...turns.map((turn) => turnPicture(game, turn, scale)),
  );
  const rows = optimal?.map((row) => playedRow(game.layout, row, row.feedback));
  const theirs = rows && h("section", { className: "optimal" }, h("h2", {}, "The best play's game"), ...rows);
  return [
    h("p", { className: "headline" }, story.filter(Boolean).join(" ")),
    worstTurn(turns),
    remark && note(...phrase(remark)),
    h("div", { className: "beside" }, ours, theirs),
  ];
}

function turnPicture({ layout }: Game, turn: Turn, scale: number): HTMLElement {
  const { guess, best, loss, luck, remaining } = turn;
  const feedbacks = turn.feedback.split("/");
  const strips = feedbacks.map(
    (own, at) =>
      own !== SOLVED &&
      h("div", {}, h("span", { className: "quiet" }, `Board ${at + 1} `), strip(layout, guess, own)),
  );
  const tiles =
    feedbacks.length === 1
      ? playedRow(layout, turn, turn.feedback)
      : h("div", {}, named(guess), h("div", {}, ...strips));
  const remarks = quiet(
    ...(isWorthNaming(turn) ? [named(best), " was better."] : ["As good as any guess."]),
    !wins(layout, turn) && ` ${[remaining].flat().map(grouped).join(" · ")} left.`,
    turn.risky && ` It lowered your chance to win by ${percent(turn.chance_lost)}.`,
    turn.widened && " No listed answer fitted, so every legal word counts.",
    !turn.exact && " The figures are estimates.",
  );
  return h(
    "div",
    { className: "turn" },
    tiles,
    h("div", {}, gauge("Choice", -loss, scale), gauge("Luck", luck, scale)),
    remarks,
  );
}

/** A bar from the middle: to one side for guesses saved, and to the other for guesses lost. */
function gauge(label: string, saved: number, scale: number): HTMLElement {
  const bar = h("span", { className: saved < 0 ? "cost" : "saving" });
  bar.style.width = `${(50 * Math.abs(saved)) / scale}%`;
  const amount = Math.abs(saved).toFixed(2);
  const text = amount === "0.00" ? "no effect" : `${saved < 0 ? "cost" : "saved"} ${amount}`;
  return h(
    "div",
    { className: "gauge" },
    h("span", {}, label),
    h("span", { className: "track" }, bar),
    h("span", {}, text),
  );
}
