// The explorer's behaviour. Names come from users' files, so they only ever become text nodes.

/**
 * @typedef {{guess: string, letters?: string[], wins?: boolean, next?: Record<string, number>}} Position
 * @typedef {{label?: string, values: string[]}} Tile
 * @typedef {{game: string, mode: string, rows: string[], win: string, tiles: Tile[], nodes: Position[]}} Data
 * @typedef {{from: number, feedback: string}} Step
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLButtonElement & HTMLInputElement} */ (document.getElementById(id));

/** @type {Data} */
const { game, mode, rows, win, tiles, nodes } = JSON.parse(byId("data").textContent ?? "");

/** How each position is reached. @type {Step[]} */
const steps = [];
/** For each position, how many games take one more guess, two, and so on. */
const counts = nodes.map((node) => [node.wins ? 1 : 0]);
// Branches lead to later positions only, so one pass backwards adds everything up.
for (let from = nodes.length - 1; from >= 0; from--) {
  for (const [feedback, to] of Object.entries(nodes[from].next ?? {})) {
    steps[to] = { from, feedback };
    counts[to].forEach((games, turn) => {
      counts[from][turn + 1] = (counts[from][turn + 1] ?? 0) + games;
    });
  }
}

let current = 0;
/** The feedback being entered, a mark for each tile. @type {string[]} */
let entered = [];

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {number} at */
const size = (at) => counts[at].reduce((sum, games) => sum + games);
/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");
/** @param {string} name */
const loose = (name) =>
  name
    .normalize("NFD")
    .replace(/[\p{M}\s.'’:]/gu, "")
    .toLowerCase();

/** The mark of each tile. @param {string} feedback */
function marksOf(feedback) {
  return feedback === "WIN" ? tiles.map(() => "G") : (feedback.match(/\d*\D/g) ?? [feedback]);
}

/**
 * @param {string} tag
 * @param {number} at
 * @param {number} place
 * @param {string} mark
 */
function tile(tag, at, place, mark) {
  const { label } = tiles[place];
  const letter = (nodes[at].letters ?? nodes[at].guess)[place];
  const capital = letter?.toUpperCase().length === letter?.length ? letter?.toUpperCase() : letter;
  const face = label === undefined ? element("span", "letter", capital) : mark;
  const made = element(tag, "tile", face, element("small", "", label ?? mark));
  made.dataset.mark = mark;
  return made;
}

/** @param {Step} step */
function playedRow({ from, feedback }) {
  const marks = marksOf(feedback);
  const row = element("div", "row", ...tiles.map((_, place) => tile("span", from, place, marks[place])));
  if (tiles.length === 0 || tiles[0].label !== undefined) {
    row.append(element("b", "", tiles.length ? nodes[from].guess : `${nodes[from].guess}: ${feedback}`));
  }
  return row;
}

/** @param {[string, number]} branch */
function branchButton([feedback, to]) {
  const marks = marksOf(feedback).map((mark) => element("span", "", mark));
  for (const mark of marks) mark.dataset.mark = mark.textContent ?? "";
  const figures = [nodes[to].guess, grouped(size(to)), `${counts[to].length}`];
  const cells = figures.map((text) => element("span", "", text));
  const button = element("button", "branch", element("span", "", ...marks), ...cells);
  button.ariaLabel = `${feedback}: play ${figures[0]}; ${figures[1]} left, ${figures[2]} more guesses at worst`;
  button.onclick = () => {
    show(to);
    (byId("branches").querySelector("button") ?? byId("back")).focus();
  };
  return button;
}

/** @param {number} [focus] the tile to put the keyboard on, or one past the last for the button */
function drawTiles(focus) {
  const buttons = entered.map((mark, place) => {
    const button = tile("button", current, place, mark);
    const { values } = tiles[place];
    button.onclick = () => {
      entered[place] = values[(values.indexOf(mark) + 1) % values.length];
      drawTiles(place);
    };
    return button;
  });
  byId("tiles").replaceChildren(...buttons);
  if (focus !== undefined) (buttons[focus] ?? byId("next")).focus();
}

/** @param {number} turns the guesses played so far */
function drawBars(turns) {
  const most = Math.max(...counts[current]);
  const cells = counts[current].flatMap((games, turn) => {
    const bar = element("div", "bar");
    bar.style.width = `${(100 * games) / most}%`;
    return [element("span", "", `${turns + turn + 1}`), bar, element("span", "", grouped(games))];
  });
  byId("bars").replaceChildren(...cells);
}

/**
 * @param {number} at
 * @param {boolean} [won] whether the guess there was the answer
 */
function show(at, won = false) {
  current = at;
  const { guess, wins, next = {} } = nodes[at];
  const path = [];
  for (let step = steps[at]; step; step = steps[step.from]) path.unshift(step);
  const turns = rows.length + path.length;
  byId("played").replaceChildren(...[...path, ...(won ? [{ from: at, feedback: win }] : [])].map(playedRow));

  const left = size(at) === 1 ? "It is the only answer left." : `${grouped(size(at))} answers are left.`;
  const probe = wins ? "" : " This guess is a probe: it cannot win, but it tells them apart.";
  const name = element("b", "", guess);
  byId("advice").replaceChildren(
    ...(won ? [name, ` wins on guess ${turns + 1}.`] : ["Play ", name, `. ${left}${probe}`]),
  );

  entered = won
    ? []
    : size(at) === 1 && wins && tiles.length
      ? marksOf(win)
      : tiles.map(({ values }) => values[0]);
  drawTiles();
  drawBars(turns);
  const branches = Object.entries(next).sort(([, a], [, b]) => size(b) - size(a));
  byId("branching").textContent = branches.length ? `What can follow ${guess}` : `Nothing follows ${guess}`;
  byId("branches").replaceChildren(...branches.map(branchButton));
  byId("next").disabled = entered.length === 0;
  byId("back").disabled = byId("restart").disabled = at === 0 && !won;
  byId("back").onclick = () => show(won ? at : steps[at].from);
}

byId("next").onclick = () => {
  const { wins, next = {} } = nodes[current];
  const feedback = entered.join("");
  // In a table game, another answer can match in every column. Then it has a branch of its own.
  if (next[feedback] !== undefined) show(next[feedback]);
  else if (wins && feedback === marksOf(win).join("")) show(current, true);
  else
    byId("advice").textContent = `No answer gives ${feedback} to ${nodes[current].guess}. Check the tiles.`;
  (byId("tiles").querySelector("button") ?? byId("restart")).focus();
};

byId("restart").onclick = () => show(0);

byId("find").onsubmit = (event) => {
  event.preventDefault();
  const typed = byId("word").value.trim();
  const answers = [...nodes.keys()].filter((at) => nodes[at].wins);
  const similar = answers.filter((at) => loose(nodes[at].guess).includes(loose(typed)));
  const found =
    similar.find((at) => nodes[at].guess === typed) ??
    similar.find((at) => loose(nodes[at].guess) === loose(typed));
  const offers = similar
    .slice(0, 12)
    .flatMap((at) => [
      Object.assign(element("button", "", nodes[at].guess), { onclick: () => show(at, true) }),
      " ",
    ]);
  if (found !== undefined) show(found, true);
  byId("matches").replaceChildren(
    ...(found !== undefined ? [] : offers.length ? offers : [`${typed} is not an answer here.`]),
  );
};

document.onkeydown = (event) => {
  if (event.target === byId("word") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Backspace") byId("back").click();
  const focused = [...byId("tiles").children].indexOf(/** @type {Element} */ (event.target));
  const place = Math.max(focused, 0);
  const mark = tiles[place]?.values.find((value) => value[0] === event.key.toUpperCase());
  if (mark !== undefined && entered.length > 0) {
    entered[place] = mark;
    drawTiles(place + 1);
  }
};

const total = counts[0].reduce((sum, games, turn) => sum + games * (turn + 1), 0);
byId("title").textContent = `A strategy for ${game}`;
byId("summary").textContent =
  `${grouped(size(0))} answers in ${mode} mode${rows.length ? `, after ${rows.join(" ")}` : ""}: ` +
  `${(total / size(0)).toFixed(4)} guesses on average, ${counts[0].length} at worst.`;
show(0);
