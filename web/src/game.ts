// The game that the state describes, as the engine has understood it.

import { quick, useFullEngine } from "./engine.ts";
import { type Calls, LARGEST_FILE, type Question, type Setup } from "./protocol.ts";
import { go, keep, type Role, state } from "./state.ts";

export type Chosen = { key: string; setup: Setup; rules: Omit<Question, "rows"> };

/** A `slip` is what is wrong with the past answers, the words to rule out or the clues. The game goes on without those. */
export type Game = Chosen & ReturnType<Calls["describe"]> & { slip?: unknown };

const USUAL_BOARDS = new Map([
  ["dordle", 2],
  ["quordle", 4],
  ["octordle", 8],
]);

export const NO_REVIEW = { played: "", share: "", secret: "" };
/** What makes no sense in another game. */
export const OF_ONE_GAME = { ...NO_REVIEW, row: [], first: "" };
/** What makes no sense with other answers. */
export const OF_ONE_LIST = Object.fromEntries(
  "past exclude common familiar where pattern has lacks length column name compare encoding"
    .split(" ")
    .map((name) => [name, ""]),
);

export const gameName = () => state.fields.get("game") ?? "wordle";

/** Those of a link, or else those that this device has for the game. */
export function pastAnswers(): string {
  const { past } = state.kept;
  return state.fields.get("past") ?? (Object.hasOwn(past, gameName()) ? past[gameName()] : "");
}

export async function keepPastAnswers(text: string): Promise<void> {
  const saved = keep("past", { ...state.kept.past, [gameName()]: text });
  go({ past: "" }, false);
  await saved;
}

/** A file takes the place of an earlier game. Only a first list of answers and its guesses go together. */
export async function useFile(role: Role, file: File | undefined): Promise<void> {
  const { answers, guesses } = state.kept.own.files;
  // The browser's own file would break if the one on the disk were changed.
  const copy = file && file.size <= LARGEST_FILE ? new File([await file.arrayBuffer()], file.name) : file;
  const beside = { answers: (!answers || !file) && { guesses }, guesses: { answers }, table: {}, matrix: {} };
  const entries = Object.entries({ ...beside[role], [role]: copy }).filter(([, own]) => own);
  await keep("own", { files: Object.fromEntries(entries), stamp: `${Math.random()}` });
  go({
    ...OF_ONE_GAME,
    ...OF_ONE_LIST,
    game: "own",
    ...((role === "table" || role === "matrix") && { rule: "" }),
  });
}

/** Unless it `isNarrowed`, it has no past answers, no words to rule out and no clues. */
export function chosen(isNarrowed = true): Chosen {
  const { fields, kept } = state;
  const text = (name: string) => fields.get(name)?.trim() || null;
  const [game, allowsOffensive] = [gameName(), fields.has("offensive")];
  const isOwn = game === "own";
  const recipe: Setup["recipe"] = {
    rule: text("rule"),
    all_answers: fields.has("any"),
    familiar: fields.has("familiar"),
    where: text("where")?.split(/\s+and\s+|;/) ?? [],
    ...(isNarrowed && { pattern: text("pattern"), has: text("has"), lacks: text("lacks") }),
    ...(fields.has("common") && { weights: "common" }),
    ...(!isOwn && { game }),
    ...(isOwn && {
      length: Math.abs(Math.trunc(Number(text("length")))) || null,
      column: text("column"),
      name: text("name"),
      compare: [text("compare") ?? []].flat(),
      encoding: text("encoding"),
    }),
  };
  const [past, exclude] = isNarrowed ? [pastAnswers().trim(), text("exclude")] : [];
  const files = {
    ...(isOwn && kept.own.files),
    ...(past && { past: new File([past], "the past answers") }),
    ...(exclude && { exclude: new File([exclude], "the words ruled out") }),
  };
  const key = JSON.stringify([recipe, past || null, exclude, allowsOffensive, isOwn && kept.own.stamp]);
  const boards = Math.trunc(Number(fields.get("boards") ?? USUAL_BOARDS.get(game) ?? 1));
  const rules = { mode: fields.get("mode") ?? "normal", boards: boards >= 1 ? Math.min(boards, 32) : 1 };
  return { key: key + JSON.stringify(rules), setup: { key, recipe, files, allowsOffensive }, rules };
}

export async function loadGame(): Promise<Game> {
  const described = async (own: Chosen) => ({
    ...own,
    ...(await quick.ask("describe", [own.setup, { ...own.rules, rows: [] }])).result,
  });
  if (gameName() === "own") useFullEngine();
  const [narrowed, whole] = [chosen(), chosen(false)];
  return described(narrowed).catch(async (slip) => ({ ...(await described(whole)), slip }));
}
