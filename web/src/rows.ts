// The rows of a game in progress, as the address holds them and as the boards show them.

import type { Game } from "./parts.ts";
import { blank, marksOf } from "./shared.ts";

/** A guess with its feedback on each board, which is `-` once that board is solved. */
export type Turn = { guess: string; feedbacks: string[] };

export const SOLVED = "-";

export const written = ({ guess, feedbacks }: Turn) => `${guess}=${feedbacks.join("/")}`;

export function read(row: string): Turn {
  const at = row.includes("=") ? row.lastIndexOf("=") : row.length;
  return {
    guess: row.slice(0, at),
    feedbacks: row
      .slice(at + 1)
      .toUpperCase()
      .split("/"),
  };
}

/** `turns` with a feedback that the tiles can show for each open board, and none for the others. */
export function tidied({ layout, rules }: Game, turns: Turn[]): Turn[] {
  const isSolved: boolean[] = Array(rules.boards).fill(false);
  return turns.map(({ guess, feedbacks }) => {
    // After the end of the game a row keeps its tiles, so that the win can be taken back without losing it.
    const isOver = isSolved.every(Boolean);
    const tidy = (_: boolean, board: number) => {
      if (isSolved[board] && !isOver) return SOLVED;
      const given = feedbacks[board] ?? blank(layout);
      const feedback = given === layout.win ? given : marksOf(layout, given).join("");
      isSolved[board] ||= feedback === layout.win;
      return feedback;
    };
    return { guess, feedbacks: isSolved.map(tidy) };
  });
}

export function withFeedback(turns: Turn[], turn: number, board: number, feedback: string): Turn[] {
  return turns.with(turn, { ...turns[turn], feedbacks: turns[turn].feedbacks.with(board, feedback) });
}
