// The Help screen: the boards to fill in, beside the advice.

import { advicePanel } from "./advice.ts";
import { guessEntry } from "./entry.ts";
import { type Game, NO_REVIEW } from "./game.ts";
import { quiet, redraw, type Screen } from "./parts.ts";
import { guessName } from "./pegs.ts";
import { replyEditor } from "./reply.ts";
import { hasLookAlike, storable, stored, type Turn, tidied, withFeedback, written } from "./rows.ts";
import { button, fill, h, legend, marksOf, rowEditor } from "./shared.ts";
import { go } from "./state.ts";

export function help(): Screen {
  const [boards, guide] = [h("div", { className: "boards" }), h("div", { className: "guide" })];
  const changers = h("p", { className: "buttons changers" });
  const entry = guessEntry({ play, remove: (turn) => change(stored(game).toSpliced(turn, 1)) });
  const advice = advicePanel({
    play: (guess) => play(guess),
    fix: (turn, board, feedback) => change(withFeedback(stored(game), turn, board, feedback)),
    settle,
  });
  let game: Game;
  /** What the boards show, and the editors of each turn. */
  let drawn: string | undefined;
  let editors: ReturnType<typeof replyEditor>[][] = [];
  /** The guesses so far, while the tiles of the last are still being set. */
  let unsettled: string | undefined;

  const turns = () => tidied(game, stored(game));
  const guessesOf = (all: Turn[]) => JSON.stringify(all.map(({ guess }) => guess));
  const pictureOf = (all: Turn[]) => JSON.stringify([game.layout, game.setup.recipe.game, all]);

  function change(to: Turn[], step = true): void {
    go({ ...NO_REVIEW, row: storable(game, to).map(written) }, step);
    draw(game);
  }

  function play(guess: string, turn = stored(game).length): void {
    const to = stored(game).toSpliced(turn, 1, { guess, feedbacks: stored(game)[turn]?.feedbacks ?? [] });
    unsettled = guessesOf(to);
    change(to);
    editors[turn]?.[0]?.focus();
  }

  function settle(): void {
    unsettled = undefined;
    draw(game);
  }

  /** The tiles already show the change, and keep their focus unless it adds or removes some. */
  function retile(turn: number, board: number, feedback: string): void {
    const shape = ({ guess, feedbacks }: Turn) =>
      feedbacks.map((own) => own === null || (own === "WIN" && hasLookAlike(game, guess)));
    const to = withFeedback(stored(game), turn, board, feedback);
    if (`${tidied(game, to).map(shape)}` === `${turns().map(shape)}`) drawn = pictureOf(tidied(game, to));
    change(to, false);
  }

  function row({ guess, feedbacks }: Turn, turn: number, board: number): HTMLElement {
    const [{ layout }, place] = [game, editors[turn].length];
    const onTyped = () => editors[turn][place + 1] ?? settle();
    const listeners = {
      onChange: (feedback: string) => retile(turn, board, feedback),
      onTyped,
      onDone() {
        onTyped();
        (editors[turn][place + 1] ?? entry).focus();
      },
    };
    const editor = layout.replies
      ? replyEditor(layout.replies, guess, feedbacks[board] ?? "", listeners)
      : rowEditor(layout, { guess }, feedbacks[board] ?? "", listeners);
    editors[turn].push(editor);
    editor.element.querySelector(".name")?.replaceWith(guessName(game, guess));
    if (hasLookAlike(game, guess)) {
      const box = h("input", { type: "checkbox", checked: feedbacks[board] === layout.win });
      const unwon = marksOf(layout, layout.win).join("");
      box.onchange = () =>
        change(withFeedback(stored(game), turn, board, box.checked ? layout.win : unwon), false);
      editor.element.firstChild?.after(h("label", { className: "toggle won" }, box, "That was it"));
    }
    return editor.element;
  }

  /** The rows of one guess stand together, so that on a phone those to fill in are next to the keyboard. */
  function onEachBoard(own: Turn, turn: number): HTMLElement {
    if (game.rules.boards === 1) return row(own, turn, 0);
    const board = (feedback: string | null, at: number) =>
      feedback !== null &&
      h("div", { className: "board" }, h("h3", {}, `Board ${at + 1}`), row(own, turn, at));
    return h("div", { className: "several" }, ...own.feedbacks.map(board));
  }

  function drawBoards(all: Turn[]): void {
    editors = all.map(() => []);
    fill(boards, ...all.map(onEachBoard));
    const changer = ({ guess }: Turn, turn: number) => {
      const made = button(guessName(game, guess), () => entry.edit(turn, guess));
      made.ariaLabel = `Change or remove guess ${turn + 1}, ${guess}`;
      return made;
    };
    const restart = button("New game", () => change([]));
    fill(
      changers,
      ...(all.length ? [h("span", { className: "quiet" }, "Change"), ...all.map(changer), restart] : []),
    );
    entry.stopEditing();
  }

  function draw(now: Game): void {
    game = now;
    const all = turns();
    if (drawn !== pictureOf(all)) drawBoards(all);
    drawn = pictureOf(all);
    entry.draw(game);
    const tip = game.layout.replies
      ? "Type each question that you have asked. Then choose its reply."
      : "Type each guess that you have played. Then tap its tiles until they match your game.";
    redraw(guide, all.length < 2 && quiet(tip), legend(game.layout));
    advice.show(game, all.map(written), unsettled === guessesOf(all));
  }

  const left = h("section", {}, h("h2", {}, "Your game"), boards, entry.element, guide, changers);
  return { element: h("div", { className: "halves" }, left, advice.element), draw, leave: advice.stop };
}
