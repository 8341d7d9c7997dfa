// The best guess and its rivals, as a table.

import type { Game } from "./game.ts";
import { names, note, percent, quiet } from "./parts.ts";
import { guessName } from "./pegs.ts";
import type { Advice, Choice, Trap } from "./protocol.ts";
import { button, type Child, counted, h, named } from "./shared.ts";

const meanOf = (choice: Choice) => choice.weighted_mean ?? choice.mean;

/** Only an exact figure gets four decimals. */
function average(choice: Choice): string {
  if (typeof choice.margin === "number") return `${meanOf(choice).toFixed(2)} ± ${choice.margin.toFixed(2)}`;
  return choice.exact ? meanOf(choice).toFixed(4) : `≈ ${meanOf(choice).toFixed(2)}`;
}

/** Whether the best guess of `advice` is less likely to win than that of `earlier`, or as likely and slower. */
export function isWorse(advice: Advice, earlier: Advice): boolean {
  const [ours, theirs] = [advice.choices[0], earlier.choices[0]];
  if (advice.exact || !ours || !theirs) return false;
  const gain = (ours.chance ?? 0) - (theirs.chance ?? 0);
  return gain < 0 || (gain === 0 && meanOf(ours) > meanOf(theirs));
}

export function choicesTable(game: Game, advice: Advice, play: (guess: string) => void): Child[] {
  const line = (choice: Choice) => {
    const chance = choice.chance ?? 1;
    const isSampled = typeof choice.margin === "number";
    const player = button(guessName(game, choice.guess), () => play(choice.guess));
    player.ariaLabel = `Play ${choice.guess}`;
    return h(
      "tr",
      {},
      h("td", {}, player, choice.probe && h("span", { className: "quiet" }, " probe")),
      h("td", {}, average(choice)),
      choice.worst !== null && h("td", {}, `${choice.worst}`),
      h("td", {}, isSampled ? `≈ ${Math.round(100 * chance)}%` : percent(chance)),
    );
  };
  const titles = ["Play", "Average", ...(advice.boards ? [] : ["Worst"]), "Wins"];
  const head = h("tr", {}, ...titles.map((title) => h("th", {}, title)));
  const hasProbe = advice.choices.some(({ probe }) => probe);
  return [
    h("table", { className: "choices" }, head, ...advice.choices.map(line)),
    quiet(
      "The figures are the guesses still to come, this one included.",
      advice.choices.some(({ exact }) => !exact) && " Those with ≈ or ± are for the best play found.",
      hasProbe && " A probe cannot be the answer, but tells the answers apart.",
    ),
  ];
}

export function trapWarning({ guess, words, turns }: Trap): HTMLElement {
  const cause = guess ? [named(guess), " is a trap."] : ["No guess is sure to win in time."];
  return note(...cause, ` You could be left with ${counted(turns, "guess")} for `, ...names(words, 10), ".");
}
