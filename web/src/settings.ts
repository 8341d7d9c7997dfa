// The panel that picks the game and its rules, for every screen.

import { address, go } from "./address.ts";
import { choice, field, type Game, quiet, showAddress, toggle, typed } from "./parts.ts";
import type { Setup } from "./protocol.ts";
import { counted, fill, h } from "./shared.ts";

type Role = "answers" | "guesses" | "table" | "matrix";

const sized = (family: string, sizes: (string | number)[], label: (size: string | number) => string) =>
  Object.fromEntries(sizes.map((size) => [`${family}:${size}`, label(size)]));

const GAMES: Record<string, string> = {
  "": "Wordle",
  "wordle-2022": "Wordle, 2022 lists",
  "wordle-2021": "Wordle, 2021 lists",
  dordle: "Dordle",
  quordle: "Quordle",
  octordle: "Octordle",
  ...sized("english", [4, 5, 6, 7, 8, 9, 10, 11], (size) => `English, ${size} letters`),
  ...sized("german", [4, 5, 6], (size) => `German, ${size} letters`),
  "pokedle-classic": "Pokedle, as on the site",
  pokedle: "Pokedle, by our own columns",
  ...sized("mastermind", ["4x6", "4x7", "4x8", "5x6"], (size) => `Mastermind ${size}`),
  "bulls-cows": "Bulls and cows",
  ...sized("nerdle-wide", [5, 6, 7, 8], (size) => `Nerdle, ${size} tiles`),
  ...sized("nerdle", [5, 6, 7, 8], (size) => `Nerdle, ${size} tiles, guessing only answers`),
  primel: "Primel",
  own: "Your own files",
};
const RULES = {
  "": "As usual",
  tiles: "Tiles, as in Wordle",
  pegs: "Pegs, as in Mastermind",
  places: "The number of right places",
  letters: "Letters in common, as in Jotto",
  peaks: "Earlier or later, as in Wordle Peaks",
};
const MODES = {
  "": "Normal",
  hard: "Hard",
  strict: "Strict: guesses fit all rows",
  candidates: "Only possible answers",
};
const BOARDS = { "": "As usual", 1: "1", 2: "2", 3: "3", 4: "4", 8: "8", 16: "16", 32: "32" };
const USUAL_BOARDS = new Map([
  ["dordle", 2],
  ["quordle", 4],
  ["octordle", 8],
]);
/** What makes no sense in another game. */
const OF_ONE_GAME = { row: [], played: "", share: "", secret: "", first: "" };
/** What makes no sense with other answers. */
export const OF_ONE_LIST = { past: "", exclude: "", common: "", where: "", pattern: "", has: "", lacks: "" };

/** Files cannot live in the address, so they last only as long as the page. */
let ownFiles: Partial<Record<Role, File>> = {};
let uploads = 0;

export function useFile(role: Role, file: File): void {
  const { answers, guesses } = role === "table" || role === "matrix" ? ({} as typeof ownFiles) : ownFiles;
  ownFiles = { ...(answers && { answers }), ...(guesses && { guesses }), [role]: file };
  uploads += 1;
  go({
    ...OF_ONE_GAME,
    ...OF_ONE_LIST,
    game: "own",
    ...((role === "table" || role === "matrix") && { rule: "" }),
  });
}

/** The game and the rules in the address. */
export function chosen(): Pick<Game, "setup" | "rules"> & { isMissing: boolean } {
  const fields = address();
  const game = fields.get("game") ?? "wordle";
  const [past, exclude, where] = ["past", "exclude", "where"].map((name) => fields.get(name)?.trim());
  const [isOwn, allowsOffensive] = [game === "own", fields.has("offensive")];
  const recipe: Setup["recipe"] = {
    rule: fields.get("rule"),
    all_answers: fields.has("any"),
    where: where ? where.split(/\s+and\s+|;/) : [],
    pattern: fields.get("pattern"),
    has: fields.get("has"),
    lacks: fields.get("lacks"),
    ...(!isOwn && { game }),
    ...(fields.has("common") && { weights: "common" }),
  };
  const files = {
    ...(isOwn && ownFiles),
    ...(past && { past: new File([past], "the past answers") }),
    ...(exclude && { exclude: new File([exclude], "the words ruled out") }),
  };
  const key = JSON.stringify([recipe, past, exclude, allowsOffensive, isOwn && uploads]);
  const boards = Math.trunc(Number(fields.get("boards") ?? USUAL_BOARDS.get(game) ?? 1));
  const rules = { mode: fields.get("mode") ?? "normal", boards: boards >= 1 ? Math.min(boards, 32) : 1 };
  return { setup: { key, recipe, files, allowsOffensive }, rules, isMissing: isOwn && uploads === 0 };
}

export function filePicker(label: string, use: (file: File) => void): HTMLElement {
  const input = h("input", { type: "file" });
  input.onchange = () => {
    if (input.files?.[0]) use(input.files[0]);
    input.value = "";
  };
  return h("label", { className: "picker" }, input, label);
}

/** A text that is a field of the address. */
function text(label: string, name: string, control: HTMLInputElement | HTMLTextAreaElement): HTMLElement {
  control.onchange = () => go({ [name]: control.value });
  return field(label, typed(name, control));
}

export function settings() {
  const line = (placeholder: string) => h("input", { type: "text", placeholder });
  const list = (placeholder: string) => h("textarea", { rows: 2, placeholder });
  const where = text("Only those where", "where", line("generation<=3 and type1!=bug"));
  const clues = h(
    "div",
    { className: "fields" },
    text("Known places", "pattern", line(".a...")),
    text("Has the letters", "has", line("r")),
    text("Lacks the letters", "lacks", line("est")),
  );
  const [headline, reading] = [h("span", {}), h("div", {})];
  const roles = { answers: "Word list", guesses: "More guesses", table: "Table", matrix: "Matrix" };
  const pickers = Object.entries(roles).map(([role, label]) =>
    filePicker(label, (file) => useFile(role as Role, file)),
  );
  const element = h(
    "details",
    { className: "card settings" },
    h("summary", {}, headline),
    h(
      "div",
      { className: "fields" },
      field("Game", choice("game", GAMES, { ...OF_ONE_GAME, ...OF_ONE_LIST, any: "", rule: "" })),
      field("Feedback", choice("rule", RULES, OF_ONE_GAME)),
      field("Mode", choice("mode", MODES)),
      field("Boards", choice("boards", BOARDS, OF_ONE_GAME)),
    ),
    toggle("common", "Common words are likelier"),
    toggle("any", "Any legal word can be the answer"),
    toggle("offensive", "Allow offensive words as probes"),
    where,
    clues,
    text("Past answers, which seldom come again", "past", list("cigar, rebut, sissy")),
    text("Answers to rule out", "exclude", list("")),
    quiet("A game of your own, from files that never leave this device:"),
    h("p", { className: "buttons" }, ...pickers),
    reading,
  );

  function show(game?: Game): void {
    showAddress(element);
    const { setup, rules } = chosen();
    const [name, own] = [
      address().get("game") ?? "",
      setup.files.table ?? setup.files.matrix ?? setup.files.answers ?? setup.files.guesses,
    ];
    where.hidden = !name.startsWith("pokedle") && !setup.files.table && setup.recipe.where.length === 0;
    const hasClues = Boolean(setup.recipe.pattern || setup.recipe.has || setup.recipe.lacks);
    clues.hidden = !hasClues && (!where.hidden || Boolean(setup.files.matrix) || rules.boards > 1);
    const traits = [
      game && counted(game.description.answers, "answer"),
      setup.recipe.rule && `the rule ${setup.recipe.rule}`,
      rules.mode !== "normal" && `${rules.mode} mode`,
      rules.boards > 1 && `${rules.boards} boards`,
      hasClues && "with clues",
      name === "octordle" && "scored by the sum of the turns on which boards fall",
      setup.recipe.weights && "common words likelier",
    ];
    const title = own?.name ?? (Object.hasOwn(GAMES, name) ? GAMES[name] : name);
    fill(
      headline,
      h("b", {}, title),
      h("span", { className: "quiet" }, ...traits.map((own) => own && ` · ${own}`)),
    );
    const notes = game?.description.notes ?? [];
    fill(reading, ...notes.map((text) => quiet(text)));
    element.open ||= notes.length > 0 && notes.join() !== noted;
    noted = game ? notes.join() : noted;
  }
  /** The notes that the panel has opened itself for. */
  let noted = "";
  return { element, show };
}
