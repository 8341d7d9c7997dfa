// A search's bounds, as they close.

import { quiet } from "./parts.ts";
import type { Objective, Progress } from "./protocol.ts";
import { fill, grouped, h } from "./shared.ts";

/** Shows the gap between the best strategy so far and what none can beat, on the scale of the first such gap. */
export function boundsView(into: HTMLElement, minimize: Objective): (progress: Progress) => void {
  const [ofDepth, ofTotal] = ["Guesses at worst", "Guesses in all games"];
  const unit = {
    worst: ofDepth,
    average: ofTotal,
    losses: "Lost",
    "worst,average": `${ofDepth}, and then in all games`,
  }[minimize];
  let span: [number, number] | undefined;
  return ({ line, lower_bound: lower, upper_bound: upper }) => {
    const gap = h("span", { className: "gap" });
    if (lower !== null && upper !== null && lower <= upper) {
      // A second aim has another scale.
      if (!span || upper > span[1]) span = [lower, Math.max(upper, lower + 1)];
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
