// The Solve screen: an exact search that can be watched and stopped, and the checker. Both go on when the screen or
// the game changes, and their outcome is kept.

import { boundsView } from "./bounds.ts";
import { askAtLength, useFullEngine } from "./engine.ts";
import { errorLine } from "./errors.ts";
import type { Chosen, Game } from "./game.ts";
import { report } from "./outcome.ts";
import {
  choice,
  field,
  filePicker,
  note,
  quiet,
  redraw,
  type Screen,
  showAddress,
  toggle,
  typed,
} from "./parts.ts";
import type { Objective, Progress } from "./protocol.ts";
import { button, fill, h } from "./shared.ts";
import { go, keep, type Outcome, state } from "./state.ts";

const OBJECTIVES = [
  ["", "Shortest worst case"],
  ["worst,average", "Shortest worst case, then best average"],
  ["average", "Fewest guesses on average"],
  ["losses", "Fewest games lost"],
];
const TIMES = [
  ["30", "30 seconds"],
  ["", "5 minutes"],
  ["3600", "1 hour"],
  ["none", "No limit"],
];

export function solve(): Screen & { check(file: File, game: Chosen): void } {
  const count = (name: string, placeholder: string) =>
    typed(name, h("input", { type: "number", min: "1", max: "65535", placeholder }));
  const [limit, within] = [count("limit", "the game's own"), count("within", "the most allowed")];
  const first = typed("first", h("input", { placeholder: "any" }));
  for (const input of [limit, within, first]) input.onchange = () => go({ [input.name]: input.value }, false);
  const [starter, stopper] = [
    h("button", { className: "main" }, "Solve"),
    button("Stop", () => search?.abort()),
  ];
  const [withinField, unproven] = [
    field("A game is lost after", within),
    toggle("unproven", "Skip the proof, which saves memory"),
  ];
  const form = h(
    "form",
    {},
    h(
      "div",
      { className: "fields" },
      field("Aim", choice("minimize", OBJECTIVES)),
      field("Most guesses allowed", limit),
      withinField,
      field("Opening guess", first),
      field("Search for up to", choice("seconds", TIMES)),
    ),
    unproven,
    h(
      "p",
      { className: "buttons" },
      starter,
      stopper,
      filePicker("Check a proof or a tree", (file) => check(file, game)),
    ),
  );
  const [bounds, remark, outcome] = [h("div", {}), h("div", {}), h("div", { className: "outcome" })];
  let game: Game;
  /** The search or the check that is running. */
  let search: AbortController | undefined;
  let shown: Outcome | null = null;

  async function run(job: (signal: AbortSignal) => Promise<Outcome>): Promise<void> {
    search?.abort();
    const own = new AbortController();
    search = own;
    fill(bounds, quiet("Working…"));
    drawOutcome();
    let fault: HTMLElement | undefined;
    try {
      const found = await job(own.signal);
      if (search === own) await keep("outcome", found);
    } catch (error) {
      fault = errorLine(error);
    }
    if (search !== own) return;
    search = undefined;
    fill(bounds, fault);
    await drawOutcome();
    if (!fault) outcome.querySelector<HTMLElement>(".headline")?.focus();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const [{ fields }, { key, setup, rules }] = [state, game];
    const minimize = (fields.get("minimize") ?? "worst") as Objective;
    const question = {
      ...rules,
      rows: [],
      first: first.value.trim() ? [first.value] : [],
      max_guesses: Number(limit.value) || undefined,
      time_limit: Number(fields.get("seconds") ?? 300) || undefined,
    };
    const request = {
      minimize,
      within: withinField.hidden ? undefined : Number(within.value) || undefined,
      proof: rules.boards === 1 && !fields.has("unproven"),
    };
    run(async (signal) => {
      const onProgress = boundsView(bounds, minimize);
      const { result, files } = await askAtLength("solve", [setup, question, request], {
        signal,
        onProgress,
      });
      return { about: key, solved: result, files };
    });
    stopper.focus();
  };

  function check(file: File, { key, setup, rules }: Chosen): void {
    const onProgress = ({ line }: Progress) => fill(bounds, quiet(line));
    run(async (signal) => {
      const { result, files } = await askAtLength("verify", [setup, { ...rules, rows: [] }, file], {
        signal,
        onProgress,
      });
      return { about: key, checked: result, name: file.name, files };
    });
  }

  async function drawOutcome(): Promise<void> {
    [starter.disabled, stopper.hidden] = [search !== undefined, search === undefined];
    const wanted = search ? null : state.kept.outcome;
    const isOfOthers = wanted && "solved" in wanted && wanted.about !== game?.key;
    redraw(
      remark,
      isOfOthers && note("This is your last result. It is for other settings than the panel has now."),
    );
    if (wanted === shown) return;
    shown = wanted;
    fill(outcome);
    const parts = wanted ? await report(wanted) : [];
    if (wanted === shown) fill(outcome, ...parts);
  }

  function draw(now: Game): void {
    game = now;
    useFullEngine();
    showAddress(form);
    unproven.hidden = game.rules.boards > 1;
    withinField.hidden = unproven.hidden || state.fields.get("minimize") !== "losses";
    drawOutcome();
  }

  const tip = quiet("You can also drop a word list, a table or a proof anywhere on this page.");
  const element = h(
    "section",
    {},
    h("h2", {}, "Find an optimal strategy"),
    form,
    tip,
    bounds,
    remark,
    outcome,
  );
  return { element, draw, leave() {}, check };
}
