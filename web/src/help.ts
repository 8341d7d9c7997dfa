// The Help screen: the boards to fill in, beside the advice.

import { address, go } from "./address.ts";
import { advicePanel } from "./advice.ts";
import { quick } from "./engine.ts";
import { errorLine, type Game, quiet, type Screen, typed } from "./parts.ts";
import { replyEditor } from "./reply.ts";
import { read, type Turn, tidied, withFeedback, written } from "./rows.ts";
import { button, fill, h, hasLetters, hasLookAlikes, legend, marksOf, named, rowEditor } from "./shared.ts";

/** A link may hold any number of rows, but no game that is played by hand has more. */
const MOST_ROWS = 64;

export function help(game: Game): Screen {
  const { layout, rules } = game;
  const boards = h("div", { className: rules.boards > 1 ? "boards several" : "boards" });
  const changers = h("p", { className: "buttons changers" });
  const entry = guessEntry(game, play, () => change(turns().toSpliced(entry.editing() ?? 0, 1)));
  const advice = advicePanel(game, {
    play: (guess) => play(guess),
    fix: (turn, board, feedback) => change(withFeedback(turns(), turn, board, feedback)),
  });
  /** The rows that the boards show, and the editors of each turn. */
  let drawn: string | undefined;
  let editors: ReturnType<typeof replyEditor>[][] = [];

  const turns = () =>
    tidied(
      game,
      address()
        .getAll("row")
        .slice(0, MOST_ROWS)
        .map((row) => read(game, row)),
    );
  const change = (to: Turn[], step = true) => go({ row: tidied(game, to).map(written) }, step);

  function play(guess: string, turn = turns().length): void {
    change(turns().toSpliced(turn, 1, { guess, feedbacks: turns()[turn]?.feedbacks ?? [] }));
    editors[turn]?.[0].focus();
  }

  /** The tiles already show the change, and keep their focus unless it adds or removes some. */
  function retile(turn: number, board: number, feedback: string): void {
    const shape = (all: Turn[]) =>
      all.flatMap((own) => own.feedbacks.map((text) => [null, "WIN"].indexOf(text))).join();
    const changed = tidied(game, withFeedback(turns(), turn, board, feedback));
    if (shape(changed) === shape(turns())) drawn = changed.map(written).join();
    change(changed, false);
  }

  function row({ guess, feedbacks }: Turn, turn: number, board: number): HTMLElement {
    const place = editors[turn].length;
    const listeners = {
      onChange: (feedback: string) => retile(turn, board, feedback),
      onDone: () => (editors[turn][place + 1] ?? entry).focus(),
    };
    const editor = layout.replies
      ? replyEditor(layout.replies, guess, feedbacks[board] ?? "", listeners)
      : rowEditor(layout, { guess }, feedbacks[board] ?? "", listeners);
    editors[turn].push(editor);
    if (hasLookAlikes(layout)) {
      const box = h("input", { type: "checkbox", checked: feedbacks[board] === layout.win });
      const unwon = marksOf(layout, layout.win).join("");
      box.onchange = () =>
        change(withFeedback(turns(), turn, board, box.checked ? layout.win : unwon), false);
      editor.element.firstChild?.after(h("label", { className: "toggle won" }, box, "That was it"));
    }
    return editor.element;
  }

  function draw(all: Turn[]): void {
    editors = all.map(() => []);
    const board = (_: unknown, at: number) => {
      const rows = all.map((turn, number) => turn.feedbacks[at] !== null && row(turn, number, at));
      return h("div", { className: "board" }, rules.boards > 1 && h("h3", {}, `Board ${at + 1}`), ...rows);
    };
    boards.classList.toggle("words", hasLetters(layout));
    fill(boards, ...(all.length ? Array.from({ length: rules.boards }, board) : []));
    const changer = ({ guess }: Turn, turn: number) => {
      const made = button(named(guess), () => entry.edit(turn, guess));
      made.ariaLabel = `Change or remove guess ${turn + 1}, ${guess}`;
      return made;
    };
    const restart = button("New game", () => change([]));
    fill(
      changers,
      ...(all.length ? [h("span", { className: "quiet" }, "Change"), ...all.map(changer), restart] : []),
    );
    entry.edit();
  }

  function update(): void {
    const rows = turns().map(written);
    if (drawn !== rows.join()) draw(turns());
    drawn = rows.join();
    advice.show(rows);
  }

  const tip = quiet(
    layout.replies
      ? "Type each question that you have asked. Then choose its reply."
      : "Type each guess that you have played. Then tap its tiles until they match your game.",
  );
  tip.classList.add("tip");
  const left = h(
    "section",
    {},
    h("h2", {}, "Your game"),
    boards,
    entry.element,
    tip,
    legend(layout),
    changers,
  );
  return { element: h("div", { className: "halves" }, left, advice.element), update, leave: advice.stop };
}

/** Takes a new guess, or another in place of the one that is being edited. */
function guessEntry(
  { setup, layout }: Game,
  play: (guess: string, turn?: number) => void,
  remove: () => void,
) {
  const input = typed("", h("input", { ariaLabel: "Guess", placeholder: "Guess", enterKeyHint: "enter" }));
  const [submit, remover] = [h("button", { className: "main" }), button("Remove", remove)];
  const [offers, fault] = [h("datalist", { id: "completions" }), h("div", {})];
  const form = h("form", { className: "line" }, input, submit, remover, offers);
  let editing: number | undefined;

  function edit(turn?: number, guess = ""): void {
    editing = turn;
    input.value = guess;
    submit.textContent = turn === undefined ? "Add" : "Replace";
    remover.hidden = turn === undefined;
    fill(fault);
    if (guess) input.select();
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      play((await quick.ask("guess", [setup, input.value])).result, editing);
      edit();
    } catch (error) {
      fill(fault, errorLine(error));
    }
  };
  // Names are hard to spell, but completing a word would give answers away.
  if (hasLookAlikes(layout)) {
    input.setAttribute("list", offers.id);
    input.oninput = async () => {
      const { result } = await quick.ask("completions", [setup, input.value]);
      fill(offers, ...result.map((value) => h("option", { value })));
    };
  }
  return { element: h("div", {}, form, fault), edit, editing: () => editing, focus: () => input.focus() };
}
