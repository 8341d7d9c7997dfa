// The panel that picks the game and its rules, for every screen.

import { errorLine, phrase } from "./errors.ts";
import {
  chosen,
  type Game,
  gameName,
  keepPastAnswers,
  OF_ONE_GAME,
  OF_ONE_LIST,
  pastAnswers,
  useFile,
} from "./game.ts";
import { choice, field, filePicker, quiet, redraw, showAddress, toggle, typed } from "./parts.ts";
import { button, counted, h, named } from "./shared.ts";
import { go, type Role, state } from "./state.ts";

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
const BOARDS = [["", "As usual"], ...["1", "2", "3", "4", "8", "16", "32"].map((count) => [count, count])];
const ROLES = { answers: "Word list", guesses: "More guesses", table: "Table", matrix: "Matrix" };

const line = (placeholder = "") => h("input", { type: "text", placeholder });
const group = (...fields: HTMLElement[]) => h("div", { className: "fields" }, ...fields);

/** A text that is a field of the address. */
function text(
  label: string,
  name: string,
  control: HTMLInputElement | HTMLTextAreaElement = line(),
): HTMLElement {
  control.onchange = () => go({ [name]: control.value });
  return field(label, typed(name, control));
}

export function settings() {
  const [pattern, past] = [line(), typed("past", h("textarea", { rows: 2 }))];
  past.onchange = () => keepPastAnswers(past.value);
  const where = text("Only those where", "where", line("column<=3 and column!=value"));
  const clues = group(
    text("Known places", "pattern", pattern),
    text("Has the letters", "has"),
    text("Lacks the letters", "lacks"),
  );
  const ofLists = group(text("Word length", "length"), text("Column of the words", "column"));
  const ofTables = group(
    text("Column of the names", "name"),
    text("Columns to compare", "compare", line("column=order, column=set")),
  );
  const encoding = text("Encoding", "encoding", line("found out by itself"));
  const [headline, slip, inUse, reading] = [h("span", {}), h("div", {}), h("div", {}), h("div", {})];
  const pickers = Object.entries(ROLES).map(([role, label]) =>
    filePicker(label, (file) => useFile(role as Role, file)),
  );
  const element = h(
    "details",
    { className: "card settings" },
    h("summary", {}, headline),
    group(
      field(
        "Game",
        choice("game", Object.entries(GAMES), { ...OF_ONE_GAME, ...OF_ONE_LIST, any: "", rule: "" }),
      ),
      field("Feedback", choice("rule", Object.entries(RULES), OF_ONE_GAME)),
      field("Mode", choice("mode", Object.entries(MODES))),
      field("Boards", choice("boards", BOARDS, OF_ONE_GAME)),
    ),
    toggle("common", "Common words are likelier"),
    toggle("any", "Any legal word can be the answer"),
    toggle("familiar", "Suggest only familiar words"),
    toggle("offensive", "Allow offensive words as probes"),
    where,
    clues,
    field("Past answers, which seldom come again", past),
    text("Answers to rule out", "exclude", h("textarea", { rows: 2 })),
    slip,
    quiet("A game of your own, from files that never leave this device:"),
    h("p", { className: "buttons" }, ...pickers),
    inUse,
    ofLists,
    ofTables,
    encoding,
    reading,
  );
  /** The remarks that the panel has opened itself for. */
  let noted = "";

  function draw(game?: Game): void {
    showAddress(element, { past: pastAnswers() });
    const { files, recipe } = chosen().setup;
    where.hidden = !gameName().startsWith("pokedle") && !files.table && recipe.where.length === 0;
    clues.hidden = !hasClues() && (!where.hidden || Boolean(files.matrix) || chosen().rules.boards > 1);
    [ofLists.hidden, ofTables.hidden] = [!files.answers && !files.guesses, !files.table];
    encoding.hidden = ofLists.hidden && ofTables.hidden && !files.matrix;
    past.placeholder = game?.examples.join(", ") ?? "";
    pattern.placeholder = [...(game?.examples[0] ?? "")]
      .map((letter, at) => (at === 1 ? letter : "."))
      .join("");
    redraw(headline, ...summary(game));
    redraw(inUse, ...Object.entries(ROLES).map(([role, label]) => fileInUse(role as Role, label)));
    redraw(
      slip,
      ...(game?.slip
        ? [
            errorLine(game.slip),
            quiet("Until that is mended, the game has no past answers, clues or words ruled out."),
          ]
        : []),
    );
    redraw(reading, ...(game?.description.notes ?? []).map((note) => quiet(...phrase(note))));
    if (!game) return;
    const remarks = `${slip.textContent}${reading.textContent}`;
    element.open ||= remarks !== "" && remarks !== noted;
    noted = remarks;
  }

  return { element, draw };
}

const hasClues = () => ["pattern", "has", "lacks"].some((name) => state.fields.has(name));

function fileInUse(role: Role, label: string) {
  const file = chosen().setup.files[role];
  const remover = button("Remove", () => useFile(role, undefined));
  remover.ariaLabel = `Remove ${file?.name}`;
  return (
    file && h("p", { className: "buttons in-use" }, h("span", {}, `${label}: `, named(file.name)), remover)
  );
}

/** All the settings that differ from the usual ones, since the panel is mostly folded. */
function summary(game?: Game): HTMLElement[] {
  const [name, { setup, rules }] = [gameName(), chosen()];
  const { table, matrix, answers, guesses, past, exclude } = setup.files;
  const traits = [
    game && counted(game.description.answers, "answer"),
    answers && guesses && `guesses from ${guesses.name}`,
    setup.recipe.rule && `the rule ${setup.recipe.rule}`,
    rules.mode !== "normal" && `${rules.mode} mode`,
    rules.boards > 1 && `${rules.boards} boards`,
    hasClues() && "with clues",
    past && "with past answers",
    exclude && "with words ruled out",
    name === "octordle" && "scored by the sum of the turns on which boards fall",
    setup.recipe.weights && "common words likelier",
    setup.recipe.familiar && "familiar words only",
  ];
  const listed = name === "wordle" ? "" : name;
  const title =
    (table ?? matrix ?? answers ?? guesses)?.name ?? (Object.hasOwn(GAMES, listed) ? GAMES[listed] : name);
  return [h("b", {}, title), h("span", { className: "quiet" }, ...traits.map((own) => own && ` · ${own}`))];
}
