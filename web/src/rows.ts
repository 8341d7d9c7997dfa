// The rows of a game in progress, as the address holds them and as the boards show them.

import type { Game } from "./game.ts";
import { marksOf } from "./shared.ts";
import { state } from "./state.ts";

/** A guess with its feedback on each board, which is `null` once that board is solved. */
export type Turn = { guess: string; feedbacks: (string | null)[] };

export const SOLVED = "-";
/** A link may hold any number of rows, but no game that is played by hand has more. */
const MOST_ROWS = 64;

export const written = ({ guess, feedbacks }: Turn) =>
  `${guess}=${feedbacks.map((own) => own ?? SOLVED).join("/")}`;

export function read({ layout }: Game, row: string): Turn {
  // A reply is any text, and so can hold the signs that split a row.
  const endings = (layout.replies ?? []).filter((reply) => row.endsWith(`=${reply}`));
  const [reply] = endings.sort((a, b) => b.length - a.length);
  if (reply) return { guess: row.slice(0, -reply.length - 1), feedbacks: [reply] };
  const at = row.includes("=") ? row.lastIndexOf("=") : row.length;
  return { guess: row.slice(0, at), feedbacks: row.slice(at + 1).split("/") };
}

/** The turns of the address. A solved board keeps its later marks there, in case the win is taken back. */
export const stored = (game: Game): Turn[] =>
  state.fields
    .getAll("row")
    .slice(0, MOST_ROWS)
    .map((row) => read(game, row));

/** Whether another answer can match `guess` on every tile, so that only the player knows whether it won. */
export function hasLookAlike({ layout, description: { twins } }: Game, guess: string): boolean {
  const isIt = (name: string) => name.toLowerCase() === guess.toLowerCase();
  return layout.win === "WIN" && (twins?.some((group) => group.some(isIt)) ?? true);
}

/** The nearest feedback to `text` that a row can show. */
function showable(game: Game, guess: string, text: string): string {
  const { layout } = game;
  if (layout.replies?.includes(text)) return text;
  if (text.toUpperCase() === layout.win) return layout.win;
  const marks = layout.replies?.[0] ?? marksOf(layout, text.toUpperCase()).join("");
  return marks === marksOf(layout, layout.win).join("") && !hasLookAlike(game, guess) ? layout.win : marks;
}

/** `turns` with a feedback that the tiles can show for each open board, and none for the others. */
export function tidied(game: Game, turns: Turn[]): Turn[] {
  const { layout, rules } = game;
  const isSolved: boolean[] = Array(rules.boards).fill(false);
  return turns.map(({ guess, feedbacks }) => {
    // After the end of the game a row keeps its tiles, so that the win can be taken back without losing it.
    const isOver = isSolved.every(Boolean);
    const tidy = (_: boolean, board: number) => {
      if (isSolved[board] && !isOver) return null;
      const feedback = showable(game, guess, feedbacks[board] ?? "");
      isSolved[board] ||= feedback === layout.win;
      return feedback;
    };
    return { guess, feedbacks: isSolved.map(tidy) };
  });
}

/** `turns` as the address holds them: tidied, but with the marks that a solved board had. */
export function storable(game: Game, turns: Turn[]): Turn[] {
  return tidied(game, turns).map(({ guess, feedbacks }, turn) => ({
    guess,
    feedbacks: feedbacks.map((own, board) => own ?? turns[turn].feedbacks[board] ?? null),
  }));
}

export function withFeedback(turns: Turn[], turn: number, board: number, feedback: string): Turn[] {
  const feedbacks = Object.assign([...turns[turn].feedbacks], { [board]: feedback });
  return turns.with(turn, { ...turns[turn], feedbacks });
}
