// Mastermind's digits, in colours.

import type { Game } from "./game.ts";
import { quiet } from "./parts.ts";
import { fill, h } from "./shared.ts";

const COLOURS = ["red", "green", "blue", "yellow", "orange", "purple", "white", "cyan", "black"];

/** The colours of the game, if it is Mastermind and has few enough. */
function coloursOf({ setup }: Game): string[] {
  const count = Number(setup.recipe.game?.match(/^mastermind:\d+x(\d)$/)?.[1] ?? 0);
  return COLOURS.slice(0, count);
}

function painted<Peg extends HTMLElement>(peg: Peg, digit: string): Peg {
  peg.dataset.peg = COLOURS[Number(digit) - 1];
  return fill(peg, digit);
}

/** A code as a row of pegs, or any other name as it is. */
export function guessName(game: Game, guess: string): HTMLElement {
  const isCode = coloursOf(game).length > 0 && /^[1-9]+$/.test(guess);
  const pegs = isCode ? [...guess].map((digit) => painted(h("span", {}), digit)) : [guess];
  return h("bdi", { className: "name" }, ...pegs);
}

/** A button for each colour, which types its digit. */
export function palette(game: Game, type: (digit: string) => void): HTMLElement[] {
  const keys = coloursOf(game).map((colour, at) =>
    painted(
      h("button", { type: "button", ariaLabel: colour, onclick: () => type(`${at + 1}`) }),
      `${at + 1}`,
    ),
  );
  const meaning = quiet(
    "Each digit stands for a colour. If your set has others, give each a digit and keep to it.",
  );
  return keys.length ? [h("p", { className: "buttons palette" }, ...keys), meaning] : [];
}
