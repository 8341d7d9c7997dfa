// The line that takes a new guess, or another in place of one that is being changed.

import { quick } from "./engine.ts";
import { errorLine } from "./errors.ts";
import type { Game } from "./game.ts";
import { redraw, typed } from "./parts.ts";
import { palette } from "./pegs.ts";
import { button, fill, h, hasLookAlikes } from "./shared.ts";

type Actions = { play(guess: string, turn?: number): void; remove(turn: number): void };

export function guessEntry({ play, remove }: Actions) {
  const input = typed("", h("input", { ariaLabel: "Guess", placeholder: "Guess", enterKeyHint: "enter" }));
  const submit = h("button", { className: "main" }, "Add");
  const [remover, canceller] = [button("Remove", () => remove(editing ?? 0)), button("Cancel", () => edit())];
  const whileEditing = h("p", { className: "buttons", hidden: true }, remover, canceller);
  const [offers, fault, colours] = [h("datalist", { id: "completions" }), h("div", {}), h("div", {})];
  const form = h("form", { className: "line" }, input, submit, offers);
  let game: Game;
  let editing: number | undefined;
  let isReading = false;

  function edit(turn?: number, guess = ""): void {
    editing = turn;
    input.value = guess;
    submit.textContent = turn === undefined ? "Add" : `Replace guess ${turn + 1}`;
    whileEditing.hidden = turn === undefined;
    fill(fault);
    if (guess) input.select();
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isReading || !input.value.trim()) return;
    isReading = true;
    try {
      const [turn, { result }] = [editing, await quick.ask("guess", [game.setup, input.value])];
      edit();
      play(result, turn);
    } catch (error) {
      fill(fault, errorLine(error));
    }
    isReading = false;
  };
  input.onkeydown = ({ key }) => {
    if (key === "Escape") edit();
  };
  input.setAttribute("list", offers.id);
  input.oninput = async () => {
    // Names are hard to spell, but completing a word would give answers away.
    const found = hasLookAlikes(game.layout)
      ? (await quick.ask("completions", [game.setup, input.value])).result
      : [];
    fill(offers, ...found.map((value) => h("option", { value })));
  };

  function draw(now: Game): void {
    game = now;
    const type = (digit: string) => {
      input.value += digit;
    };
    redraw(colours, ...palette(game, type));
  }

  const stopEditing = () => editing === undefined || edit();
  const element = h("div", {}, form, whileEditing, fault, colours);
  return { element, draw, edit, stopEditing, focus: () => input.focus() };
}
