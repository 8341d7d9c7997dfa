// What the page and the engine's worker say to each other. The results are the library's, in the fields that the page uses.

export type Objective = "worst" | "worst,average" | "average" | "losses";
export type Layout = { tiles: { label: string | null; values: string[] }[]; replies?: string[]; win: string };
export type Row = { guess: string; feedback: string };

/** A game. Two with the same `key` are the same. */
export type Setup = {
  key: string;
  recipe: {
    game?: string;
    rule: string | null;
    all_answers: boolean;
    weights?: "common";
    where: string[];
    familiar: boolean;
    length?: number | null;
    compare?: string[];
  } & Partial<Record<"pattern" | "has" | "lacks" | "column" | "name" | "encoding", string | null>>;
  files: Partial<Record<"answers" | "guesses" | "table" | "matrix" | "past" | "exclude", File>>;
  allowsOffensive: boolean;
};

export type Question = {
  mode: string;
  boards: number;
  rows: string[];
  first?: string[];
  max_guesses?: number | null;
  /** In seconds. Without it, the library has a usual one for each request. */
  time_limit?: number;
};

export type Description = {
  answers: number;
  guesses: number;
  length: number | null;
  twins?: string[][];
  notes: string[];
};

export type Suspect = { row: number; feedback: string; remaining: number };

export type Board = {
  remaining: number;
  candidates: string[];
  chances?: number[];
  solved: boolean;
  widened_to: "excluded" | "guesses" | null;
  suspects: Suspect[];
};

export type Weighted = { weight?: number; weighted_mean?: number | null; lost_weight?: number };

export type Choice = Weighted & {
  guess: string;
  mean: number;
  probe: boolean;
  exact: boolean;
  method: "score" | "given" | "repair" | "search" | "book" | "sample";
  worst: number | null;
  won: number | null;
  chance: number | null;
  margin: number | null;
};

/** What keeping to familiar words costs. */
export type Unrestricted = { cost: number; exact: boolean };

export type Trap = { guess: string | null; words: string[]; turns: number };

/** Its own fields of a board are for all of them together. It lists `boards` only if there are several. */
export type Advice = Board & {
  boards?: Board[];
  games: number | null;
  best: string | null;
  exact: boolean;
  choices: Choice[];
  trap: Trap | null;
  unrestricted?: Unrestricted;
};

export type Turn = Row & {
  remaining: number | number[];
  best: string;
  loss: number;
  luck: number;
  chance_lost: number;
  risky: boolean;
  exact: boolean;
  widened: boolean;
};

export type Reviewed = {
  review: { turns: Turn[]; expected: number; turn_sum?: number | null };
  optimal: Row[] | null;
  note: string | null;
};

/** All that a claim depends on. */
export type About = {
  game: { title: string | null; answers: number; guesses: number; weighted: boolean };
  mode: string;
  boards: number;
  limit: number | null;
  within: number | null;
  rows: string[];
  first: string[];
  avoided: number;
};

export type Figures = Weighted & {
  first?: string | null;
  worst?: number | null;
  total?: number | null;
  mean?: number | null;
  distribution?: number[] | null;
  lost?: number;
  mean_turn_sum?: number | null;
};

export type Solution = Figures & {
  status: "optimal" | "impossible" | "stopped";
  minimize: Objective;
  lower_bound: number;
  upper_bound?: number | null;
  proven?: number | null;
  least_worst?: number;
  unrestricted?: Unrestricted;
  reason?: { words: string[] } | null;
  seconds: number;
};

export type Audit = Figures & {
  valid: boolean;
  complete?: boolean;
  optimal?: boolean;
  reason?: string;
  missing?: string[];
  minimize?: Objective | null;
  lower_bound?: number | null;
  least_worst?: number | null;
};

export type Progress = { line: string; upper_bound: number | null; lower_bound: number | null };

/** Each call, with its arguments and its result. */
export type Calls = {
  describe(
    setup: Setup,
    question: Question,
  ): { description: Description; layout: Layout; limit: number | null; examples: string[] };
  role(setup: Setup, file: File): "check" | "answers" | "table" | "matrix";
  suspects(setup: Setup, question: Question): Suspect[];
  guess(setup: Setup, typed: string): string;
  completions(setup: Setup, typed: string): string[];
  hint(setup: Setup, question: Question, request: { player?: string; rivals?: number }): Advice;
  review(setup: Setup, question: Question, secret: string | undefined): Reviewed;
  solve(
    setup: Setup,
    question: Question,
    request: { minimize: Objective; within?: number; proof: boolean },
  ): { result: Solution; about: About; note?: string | null };
  /** The game counts only for a tree that names none. */
  verify(setup: Setup, question: Question, file: File): { result: Audit; about: About | null };
};

export type Files = Record<string, Blob>;

/** `running` is an address that the page revokes to stop the call. */
export type Request = {
  module: WebAssembly.Module;
  memory: number;
  name: keyof Calls;
  args: unknown[];
  running: string;
};

export type Message =
  | { result: unknown; files: Files }
  | { error: string; isFatal: boolean }
  | { progress: Progress }
  | { fetched: string };

/** The bytes in a list or a table. */
export const LARGEST_FILE = 64e6;

/** Whether a file that starts with these bytes is a proof, a tree or a playbook that names its own game. */
export const isOfOurs = (bytes: Uint8Array) =>
  /"format"\s*:\s*"deduce-/.test(new TextDecoder().decode(bytes.subarray(0, 200)));
