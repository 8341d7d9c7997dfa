// The rows of a game in progress, as the address holds them and as the boards show them.

import type { Game } from "./parts.ts";
import type { Layout } from "./protocol.ts";
import { marksOf } from "./shared.ts";

/** A guess with its feedback on each board, which is `null` once that board is solved. */
export type Turn = { guess: string; feedbacks: (string | null)[] };

export const SOLVED = "-";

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

/** The nearest feedback to `text` that a row can show. */
function showable(layout: Layout, text: string): string {
  if (layout.replies?.includes(text)) return text;
  const capitals = text.toUpperCase();
  return capitals === layout.win ? capitals : (layout.replies?.[0] ?? marksOf(layout, capitals).join(""));
}

/** `turns` with a feedback that the tiles can show for each open board, and none for the others. */
export function tidied({ layout, rules }: Game, turns: Turn[]): Turn[] {
  const isSolved: boolean[] = Array(rules.boards).fill(false);
  return turns.map(({ guess, feedbacks }) => {
    // After the end of the game a row keeps its tiles, so that the win can be taken back without losing it.
    const isOver = isSolved.every(Boolean);
    const tidy = (_: boolean, board: number) => {
      if (isSolved[board] && !isOver) return null;
      const feedback = showable(layout, feedbacks[board] ?? "");
      isSolved[board] ||= feedback === layout.win;
      return feedback;
    };
    return { guess, feedbacks: isSolved.map(tidy) };
  });
}

export function withFeedback(turns: Turn[], turn: number, board: number, feedback: string): Turn[] {
  return turns.with(turn, { ...turns[turn], feedbacks: turns[turn].feedbacks.with(board, feedback) });
}
