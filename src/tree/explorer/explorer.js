// Playing along with a tree, and looking through it. Turns are always counted from the start of the game.

import { blank, hasLookAlikes, legend, marksOf, playedRow, rowEditor, strip } from "./board.js";
import { bars, button, counted, fill, grouped, h, named } from "./dom.js";

/** @import {Outline, Step} from "./outline.js" */

/**
 * @param {Outline} tree
 * @param {(feedbacks: string[]) => void} [onMove] hears of each move that the player makes
 */
export function explorer(tree, onMove) {
  const { layout, nodes } = tree;
  const game = h("div", {});
  const advice = h("p", { className: "advice", role: "status" });
  const fault = h("div", { role: "alert" });
  const entry = h("div", {});
  const outlook = h("section", {});
  /** The feedbacks that are on show, or nothing before the first showing. @type {string[] | undefined} */
  let shown;
  /** @type {ReturnType<typeof rowEditor> | undefined} */
  let editor;

  /** @param {string[]} feedbacks */
  function move(feedbacks) {
    show(feedbacks);
    onMove?.(feedbacks);
    if (editor && layout.tiles.length) editor.focus();
    else entry.querySelector("button")?.focus();
  }

  /** @param {string[]} feedbacks */
  function show(feedbacks) {
    const { steps, at, isWon } = tree.follow(feedbacks);
    const played = steps.map(({ feedback }) => feedback);
    if (shown?.join() === played.join()) return;
    shown = played;
    const { guess, wins } = nodes[at];
    const turn = tree.rows.length + steps.length;
    const kind = tree.size(0) < tree.candidates ? " in this tree" : "";
    const left = `${counted(tree.size(at), "answer")}${kind} ${tree.size(at) === 1 ? "is" : "are"} left.`;
    const probe = !wins && " This guess cannot win, but it tells them apart.";

    fill(game, ...rowsOf(tree, steps));
    fill(
      advice,
      ...(isWon ? [named(guess), ` wins on guess ${turn}.`] : ["Play ", named(guess), `. ${left}`, probe]),
    );
    fill(fault);
    const ways =
      played.length > 0
        ? [button("Back", () => move(played.slice(0, -1))), button("Start over", () => move([]))]
        : [];
    editor = undefined;
    fill(entry, ...(isWon ? [h("p", { className: "buttons" }, ...ways)] : controls(at, played, ways)));
    fill(outlook, ...(isWon ? [] : prospects(tree, at, turn, (feedback) => move([...played, feedback]))));
  }

  /**
   * @param {number} at
   * @param {string[]} played
   * @param {HTMLElement[]} ways
   */
  function controls(at, played, ways) {
    const { guess, wins } = nodes[at];
    const matching = marksOf(layout, layout.win).join("");
    /** @param {string} feedback */
    const go = (feedback) => move([...played, feedback]);

    function submit() {
      const feedback = own.feedback();
      const [mayWin, goesOn] = [wins && feedback === matching, tree.after(at, feedback) !== undefined];
      if (mayWin && goesOn) {
        const choices = [
          button("Yes, that was it", () => go(layout.win)),
          button("No, only alike", () => go(feedback)),
        ];
        fill(
          fault,
          h(
            "p",
            { className: "note" },
            "Another answer matches in every column. Was it ",
            named(guess),
            "? ",
            h("span", { className: "buttons" }, ...choices),
          ),
        );
        choices[0].focus();
      } else if (mayWin || goesOn) {
        go(mayWin ? layout.win : feedback);
      } else {
        fill(fault, h("p", { className: "error" }, ...refusal(tree, guess, played.length)));
      }
    }

    const own = rowEditor(layout, nodes[at], wins && tree.size(at) === 1 ? matching : blank(layout), {
      onDone: submit,
    });
    editor = own;
    const next = layout.tiles.length > 0 && button("Next guess", submit, "main");
    const won = wins && hasLookAlikes(layout) && button("That was it", () => go(layout.win));
    const help =
      next && h("p", { className: "quiet" }, "Tap the tiles until they match your game, or type their keys.");
    return [own.element, h("p", { className: "buttons" }, next, won, ...ways), help, legend(layout)];
  }

  const play = h("section", {}, h("h2", {}, "Play along"), game, advice, entry, fault, ...finder(tree));
  const element = h(
    "div",
    { className: "explorer" },
    summary(tree),
    h("div", { className: "halves" }, play, outlook),
  );
  document.onkeydown = (event) => {
    if (event.target === document.body && element.checkVisibility() && layout.tiles.length)
      editor?.type(event);
  };
  return { element, show };
}

/** @param {Outline} tree @param {Step[]} steps */
function rowsOf(tree, steps) {
  return steps.map(({ at, feedback }) => playedRow(tree.layout, tree.nodes[at], feedback));
}

/** @param {Outline} tree */
function summary(tree) {
  const [games, earlier, counts] = [tree.size(0), tree.rows.length, tree.counts[0]];
  const total = counts.reduce((sum, own, turn) => sum + own * (earlier + turn + 1), 0);
  const covered =
    games < tree.candidates
      ? `${grouped(games)} of the ${counted(tree.candidates, "answer")}`
      : counted(games, "answer");
  return h(
    "p",
    { className: "quiet" },
    `${covered} in ${tree.mode} mode`,
    ...tree.rows.flatMap((row, at) => [at ? " " : ", after ", named(row)]),
    `. A whole game takes ${(total / games).toFixed(4)} guesses on average, and ${earlier + counts.length} at worst.`,
  );
}

/**
 * Why a feedback leads nowhere.
 * @param {Outline} tree
 * @param {string} guess
 * @param {number} turns
 */
function refusal(tree, guess, turns) {
  if (tree.size(0) < tree.candidates) {
    return [
      "This tree has no game for that feedback to ",
      named(guess),
      ". It covers only some of the answers, so your tiles may well be right.",
    ];
  }
  const earlier = turns > 0 ? " If they are right, an earlier row may be wrong: go back and check it." : "";
  return ["No answer gives that feedback to ", named(guess), `. Check the tiles.${earlier}`];
}

/**
 * How the games from a position end, and each feedback that can come there.
 * @param {Outline} tree
 * @param {number} at
 * @param {number} turn the guesses played so far
 * @param {(feedback: string) => void} go
 */
function prospects(tree, at, turn, go) {
  const { guess, next = {} } = tree.nodes[at];
  /** @param {[string, number]} branch */
  const branch = ([feedback, to]) => {
    const [then, left, worst] = [tree.nodes[to].guess, tree.size(to), turn + 1 + tree.counts[to].length];
    const made = button(strip(tree.layout, guess, feedback), () => go(feedback), "branch");
    made.append(named(then), h("span", {}, grouped(left)), h("span", {}, `${worst}`));
    made.ariaLabel = `${feedback}: play ${then}; ${counted(left, "answer")} left, found by guess ${worst}`;
    return made;
  };
  const branches = Object.entries(next).sort(([, a], [, b]) => tree.size(b) - tree.size(a));
  const titles = ["Feedback", "Then play", "Left", "Found by guess"].map((title) => h("span", {}, title));
  const following = [
    h("h2", {}, "What can follow ", named(guess)),
    h("div", { className: "branch quiet", ariaHidden: "true" }, ...titles),
    h("div", { className: "branches" }, ...branches.map(branch)),
  ];
  return [
    h("h2", {}, "How the games end from here"),
    bars(tree.counts[at], turn + 1, tree.limit),
    ...(branches.length ? following : []),
  ];
}

/** Shows the path to any answer, apart from the game in hand. @param {Outline} tree */
function finder(tree) {
  const found = h("div", { className: "found", role: "status" });
  const word = h("input", {
    dir: "auto",
    ariaLabel: "An answer",
    autocapitalize: "off",
  });
  /** @param {number} at */
  function showGame(at) {
    const steps = tree.gameOf(at);
    const end = h("p", {}, named(tree.nodes[at].guess), ` wins on guess ${tree.rows.length + steps.length}.`);
    fill(found, ...rowsOf(tree, steps), end);
  }
  const form = h("form", { className: "line" }, word, h("button", {}, "Find"));
  form.onsubmit = (event) => {
    event.preventDefault();
    const matches = tree.find(word.value.trim());
    const offers = matches.slice(0, 12).map((at) => button(named(tree.nodes[at].guess), () => showGame(at)));
    if (matches.length === 1) showGame(matches[0]);
    else if (matches.length) fill(found, h("p", { className: "buttons" }, ...offers));
    else fill(found, h("p", { className: "error" }, named(word.value), " is not an answer in this tree."));
  };
  return [h("h2", {}, "Find the path to an answer"), form, found];
}
