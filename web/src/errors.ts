// The library's messages, in the words and the tiles of the page.

import type { Layout } from "./protocol.ts";
import { type Child, h, named, strip } from "./shared.ts";

const see = (label: string) => `See “${label}” in the panel.`;

/** What to do about each of the library's settings that the page has. */
const REMEDIES = new Map([
  ["memory", "That is more than this device allows a page, but the command line can do it."],
  ["boards", "Set “Boards” to 1 in the panel."],
  ["secret", "Fill in the answer of each board above."],
  ["max_guesses", "See “Most guesses allowed”."],
  ["minimize", "See “Aim”."],
  ["length", see("Word length")],
  ["column", see("Column of the words")],
  ["name", see("Column of the names")],
  ["compare", see("Columns to compare")],
  ["encoding", see("Encoding")],
]);

/** `text` with names for what stands in backticks, and tiles for the feedback of a row. */
export function phrase(text: string, layout?: Layout): Child[] {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  return (/^\S+\.\w/.test(text) ? text : sentence)
    .split(/(`[^`]*`|[^\s`]+=[BYGHL]{2,}\b)/)
    .flatMap((part, at) => {
      if (at % 2 === 0) return [part];
      const [, guess, feedback] = part.match(/^`?(.+)=([BYGHL]+)`?$/) ?? [];
      return layout && guess
        ? [named(guess), " ", strip(layout, guess, feedback)]
        : [named(part.replaceAll("`", ""))];
    });
}

export function errorLine(error: unknown, layout?: Layout): HTMLElement {
  const { message, cause } = error instanceof Error ? error : new Error(String(error));
  const remedy = REMEDIES.get(message.endsWith("with several boards") ? "boards" : String(cause));
  return h("p", { className: "error", role: "alert" }, ...phrase(message, layout), remedy && `. ${remedy}`);
}
