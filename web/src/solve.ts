// The Solve screen: an exact search that can be watched and stopped, and the checker.

import { address, go } from "./address.ts";
import { solving } from "./engine.ts";
import { auditReport, solutionReport } from "./outcome.ts";
import {
  choice,
  errorLine,
  field,
  type Game,
  quiet,
  type Screen,
  showAddress,
  toggle,
  typed,
} from "./parts.ts";
import type { Objective, Progress } from "./protocol.ts";
import { filePicker } from "./settings.ts";
import { button, type Child, fill, grouped, h } from "./shared.ts";

const OBJECTIVES = {
  "": "Shortest worst case",
  average: "Fewest guesses on average",
  losses: "Fewest games lost",
};
const TIMES = { "": "5 minutes", 30: "30 seconds", 3600: "1 hour", none: "No limit" };

export function solve(game: Game): Screen & { check(file: File): void } {
  const engine = solving();
  const limit = typed(
    "limit",
    h("input", { type: "number", min: "1", max: "65535", placeholder: "the game's own" }),
  );
  const first = typed("first", h("input", { placeholder: "any" }));
  for (const input of [limit, first]) input.onchange = () => go({ [input.name]: input.value }, false);
  const starter = h("button", { className: "main" }, "Solve");
  const stopper = Object.assign(
    button("Stop", () => search.abort()),
    { hidden: true },
  );
  const form = h(
    "form",
    {},
    h(
      "div",
      { className: "fields" },
      field("Aim", choice("minimize", OBJECTIVES)),
      field("Most guesses allowed", limit),
      field("Opening guess", first),
      field("Search for up to", choice("seconds", TIMES)),
    ),
    game.rules.boards === 1 && toggle("unproven", "Skip the proof, which saves memory"),
    h("p", { className: "buttons" }, starter, stopper, filePicker("Check a proof or a tree", check)),
  );
  const [bounds, outcome] = [h("div", {}), h("div", { className: "outcome" })];
  let search = new AbortController();

  async function run(job: (signal: AbortSignal) => Promise<Child[]>): Promise<void> {
    search.abort();
    search = new AbortController();
    const own = search;
    const setBusy = (isBusy: boolean) => {
      starter.disabled = isBusy;
      stopper.hidden = !isBusy;
      fill(bounds, isBusy && quiet("Working…"));
    };
    setBusy(true);
    fill(outcome);
    const report = await job(own.signal).catch((error) => [errorLine(error)]);
    if (search !== own) return;
    setBusy(false);
    fill(outcome, ...report);
    outcome.querySelector<HTMLElement>(".headline")?.focus();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    const fields = address();
    const minimize = (fields.get("minimize") ?? "worst") as Objective;
    const question = {
      ...game.rules,
      rows: [],
      first: first.value.trim() ? [first.value] : [],
      max_guesses: limit.value ? Number(limit.value) : undefined,
      time_limit: Number(fields.get("seconds") ?? 300) || undefined,
    };
    run(async (signal) => {
      const onProgress = boundsView(bounds, minimize);
      const { result, files } = await engine.ask(
        "solve",
        [game.setup, question, { minimize, proof: game.rules.boards === 1 && !fields.has("unproven") }],
        { signal, onProgress },
      );
      return solutionReport(result, files);
    });
    stopper.focus();
  };

  function check(file: File): void {
    const onProgress = ({ line }: Progress) => fill(bounds, quiet(line));
    run(async (signal) => {
      const { result, files } = await engine.ask("verify", [file], { signal, onProgress });
      return auditReport(file.name, result, files);
    });
  }

  const tip = quiet("You can also drop a word list, a table or a proof anywhere on this page.");
  const element = h("section", {}, h("h2", {}, "Find an optimal strategy"), form, tip, bounds, outcome);
  return { element, update: () => showAddress(form), leave: () => search.abort(), check };
}

/** Shows the gap between the best strategy so far and what none can beat, on the scale of the first such gap. */
function boundsView(into: HTMLElement, minimize: Objective): (progress: Progress) => void {
  const unit = { worst: "Guesses at worst", average: "Guesses in all games", losses: "Lost" }[minimize];
  let span: [number, number] | undefined;
  return ({ line, lower_bound: lower, upper_bound: upper }) => {
    const gap = h("span", { className: "gap" });
    if (lower !== null && upper !== null) {
      span ??= [lower, Math.max(upper, lower + 1)];
      const width = span[1] - span[0];
      gap.style.insetInline = `${(100 * (lower - span[0])) / width}% ${(100 * (span[1] - upper)) / width}%`;
    }
    const end = (label: string, value: number | null) =>
      h("span", {}, `${label} `, h("b", {}, value === null ? "?" : grouped(value)));
    const ends = h(
      "p",
      { className: "ends" },
      end("At least", lower),
      h("span", { className: "quiet" }, unit),
      end("Best found", upper),
    );
    fill(
      into,
      h("div", { className: "card bounds" }, ends, h("div", { className: "track" }, gap), quiet(line)),
    );
  };
}
