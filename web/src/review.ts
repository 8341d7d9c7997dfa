// The Review screen: what each choice cost, apart from what luck did.

import { address, go } from "./address.ts";
import { deep } from "./engine.ts";
import {
  errorLine,
  field,
  type Game,
  note,
  percent,
  quiet,
  type Screen,
  showAddress,
  typed,
} from "./parts.ts";
import type { Layout, Reviewed, Turn } from "./protocol.ts";
import { SOLVED } from "./rows.ts";
import { counted, fill, grouped, h, hasLookAlikes, named, playedRow, strip } from "./shared.ts";

/** The seconds for each position: first for a rough picture, and then for an exact one. */
const ATTEMPTS = [0.3, 20];

export function review(game: Game): Screen {
  const played = typed("played", h("input", { placeholder: "raise, clout, bunny" }));
  const share = typed("share", h("textarea", { rows: 2, placeholder: "Paste it here" }));
  const secret = typed("secret", h("input", {}));
  const isOne = game.rules.boards === 1;
  const form = h(
    "form",
    { className: "fields" },
    field("Your guesses, in order", played),
    field(isOne ? "The answer, if you missed it" : "The answer of each board, between commas", secret),
    isOne && field("Your share block, if you have it", share),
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

  /** What was typed here, or else the rows of the Help screen. */
  function turns(): string[] {
    const fields = address();
    const guesses = (fields.get("played") ?? "")
      .split(hasLookAlikes(game.layout) ? /\n/ : /[\s,]+/)
      .filter(Boolean);
    const block = fields.get("share")?.trim();
    return guesses.length || block ? [...guesses, ...(block ? [`${block}\n`] : [])] : fields.getAll("row");
  }

  async function run(rows: string[], answer: string | undefined, signal: AbortSignal): Promise<void> {
    for (const seconds of isOne ? ATTEMPTS : [0]) {
      fill(
        standing,
        quiet(picture.hasChildNodes() ? "Working out the exact figures…" : "Going through your game…"),
      );
      const { result } = await deep.ask(
        "review",
        [game.setup, { ...game.rules, rows, time_limit: isOne ? seconds : undefined }, answer],
        {
          signal,
        },
      );
      if (signal.aborted) return;
      fill(picture, ...drawn(game, result));
      if (result.review.turns.every(({ exact }) => exact)) break;
    }
    fill(standing);
    picture.dataset.state = "done";
  }

  function update(): void {
    const [rows, answer] = [turns(), address().get("secret")?.trim() || undefined];
    if (asked === JSON.stringify([rows, answer])) return;
    asked = JSON.stringify([rows, answer]);
    showAddress(form);
    search.abort();
    search = new AbortController();
    const { signal } = search;
    picture.dataset.state = "";
    fill(picture);
    fill(standing);
    if (rows.length)
      run(rows, answer, signal).catch((error) => signal.aborted || fill(standing, errorLine(error)));
  }

  const element = h("section", {}, h("h2", {}, "Review a game"), form, standing, picture);
  return { element, update, leave: () => search.abort() };
}

const wins = ({ win }: Layout, { feedback }: Turn) =>
  feedback.split("/").every((own) => [win, SOLVED].includes(own));

function drawn(game: Game, { review: { turns, expected }, optimal, note: remark }: Reviewed): HTMLElement[] {
  const sum = (figure: "loss" | "luck") => turns.reduce((total, turn) => total + turn[figure], 0);
  const [loss, luck] = [sum("loss"), sum("luck")];
  const scale = Math.max(1, ...turns.flatMap((turn) => [turn.loss, Math.abs(turn.luck)]));
  const isWon = wins(game.layout, turns[turns.length - 1]);
  const story = [
    `The best play takes ${expected.toFixed(2)} guesses on average.`,
    loss < 0.005 ? "Your choices were as good." : `Your choices cost ${loss.toFixed(2)} more.`,
    luck < 0 ? `Bad luck cost ${(-luck).toFixed(2)}.` : `Good luck saved ${luck.toFixed(2)}.`,
    isWon ? `You took ${turns.length}.` : `You stopped after ${counted(turns.length, "guess")}.`,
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
    h("p", { className: "headline" }, story.join(" ")),
    ...(remark ? [note(remark)] : []),
    h("div", { className: "beside" }, ours, theirs),
  ];
}

function turnPicture({ layout }: Game, turn: Turn, scale: number): HTMLElement {
  const { guess, best, loss, luck, remaining } = turn;
  const feedbacks = turn.feedback.split("/");
  const strips = feedbacks.flatMap((own) => [own === SOLVED ? "– " : strip(layout, guess, own), " "]);
  const tiles =
    feedbacks.length === 1
      ? playedRow(layout, turn, turn.feedback)
      : h("div", {}, named(guess), h("div", {}, ...strips));
  const remarks = quiet(
    ...(loss < 0.0005 ? ["As good as any guess."] : [named(best), " was better."]),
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
