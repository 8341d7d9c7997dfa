// Rows of tiles, to look at or to fill in. Each mark has a sign and a name as well as a colour.

import { h, named } from "./dom.js";

/**
 * @typedef {{label: string | null, values: string[]}} Tile
 * @typedef {{tiles: Tile[], replies?: string[], win: string}} Layout
 * @typedef {{guess: string, letters?: string[] | null}} Word
 */

/** For each mark: its sign, and what it means for a letter and for a column. @type {Record<string, string[]>} */
const MEANINGS = {
  G: ["✓", "right place", "the same"],
  Y: ["↔", "elsewhere", "partly right"],
  B: ["✕", "not in the word", "different"],
  H: ["↑", "the answer's letter is later", "the answer's is higher"],
  L: ["↓", "the answer's letter is earlier", "the answer's is lower"],
};
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** @param {Layout} layout */
export const hasLetters = ({ tiles }) => tiles[0]?.label === null;

/** Can an answer match on every tile, and still not be the one? @param {Layout} layout */
export const hasLookAlikes = ({ win }) => win === "WIN";

/** The feedback that a new row starts with. @param {Layout} layout */
export const blank = ({ tiles }) => tiles.map(({ values }) => values[0]).join("");

/**
 * The mark of each tile. Whatever a tile cannot show becomes its first mark.
 * @param {Layout} layout
 * @param {string} feedback
 */
export function marksOf({ tiles }, feedback) {
  const matching = tiles.map(({ values }) => (values.includes("G") ? "G" : values[values.length - 1]));
  const marks = feedback === "WIN" ? matching : (feedback.match(/\d+\D?|\D/g) ?? []);
  return tiles.map(({ values }, place) => (values.includes(marks[place]) ? marks[place] : values[0]));
}

/** @param {Layout} layout @param {string} guess */
const direction = (layout, guess) => (hasLetters(layout) && RIGHT_TO_LEFT.test(guess) ? "rtl" : "ltr");

/** `evolution_stage` as `Evolution stage`. @param {string} label */
function readable(label) {
  const words = label.replace(/[_\s]+/g, " ").replace(/(\p{Ll})(\p{Lu}|\d)/gu, "$1 $2");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/**
 * @param {HTMLElement} tile
 * @param {Tile} kind
 * @param {string} letter
 * @param {string} mark
 */
function paint(tile, { label }, letter, mark) {
  const [sign = mark.replace(/\D$/, ""), ofLetter, ofColumn = sign] = MEANINGS[mark] ?? [];
  const capital = letter.toUpperCase().length === letter.length ? letter.toUpperCase() : letter;
  const [face, foot] = label === null ? [capital, sign] : [sign, readable(label)];
  tile.replaceChildren(h("span", { className: "face" }, face), h("small", {}, foot));
  tile.ariaLabel = label === null ? `${capital}: ${ofLetter}` : `${foot}: ${ofColumn}`;
  tile.dataset.mark = mark;
}

/**
 * @param {Layout} layout
 * @param {Word} word
 * @param {HTMLElement[]} tiles
 */
function frame(layout, { guess }, tiles) {
  const isWord = hasLetters(layout);
  const strip = h("div", { className: isWord ? "tiles letters" : "tiles columns" }, ...tiles);
  strip.dir = direction(layout, guess);
  strip.style.setProperty("--tiles", `${tiles.length}`);
  return h("div", { className: "row", role: "group", ariaLabel: guess }, !isWord && named(guess), strip);
}

/** A segmenter is slow to start, and plain words need none. @param {Word} word */
function lettersOf({ guess, letters }) {
  if (letters || /^[ -~]*$/.test(guess)) return letters ?? [...guess];
  return [...new Intl.Segmenter().segment(guess)].map((own) => own.segment);
}

/**
 * A row that has been played.
 * @param {Layout} layout
 * @param {Word} word
 * @param {string} feedback
 */
export function playedRow(layout, word, feedback) {
  const letters = lettersOf(word);
  const tiles = marksOf(layout, feedback).map((mark, place) => {
    const tile = h("span", { className: "tile", role: "img" });
    paint(tile, layout.tiles[place], letters[place] ?? "", mark);
    return tile;
  });
  const row = frame(layout, word, tiles);
  if (feedback === "WIN" || tiles.length === 0) {
    row.firstChild?.after(feedback === "WIN" ? ": that was it" : `: ${feedback}`);
  }
  return row;
}

/** The last click on anything but a tile. @type {MouseEvent | undefined} */
let elsewhere;

/** @param {MouseEvent} event */
function noteClick(event) {
  if (!(event.target instanceof Element && event.target.closest(".tile"))) elsewhere = event;
}

/** Whether `click` ends a double click on a button, in whose place a tile has come. @param {MouseEvent} click */
function isStray({ timeStamp, x, y, detail }) {
  if (!elsewhere || detail === 0) return false;
  return timeStamp - elsewhere.timeStamp < 400 && Math.hypot(x - elsewhere.x, y - elsewhere.y) < 12;
}

/**
 * A row whose marks are tapped in or typed. Backspace takes back one mark, and Enter calls `onDone`.
 * Typing the last mark calls `onTyped`.
 * @param {Layout} layout
 * @param {Word} word
 * @param {string} feedback
 * @param {{onChange?: (feedback: string) => void, onTyped?: () => void, onDone: () => void}} listeners
 */
export function rowEditor(layout, word, feedback, { onChange, onTyped, onDone }) {
  const [letters, marks] = [lettersOf(word), marksOf(layout, feedback)];
  /** The tile that the next typed mark is for. It passes the last when all are typed. */
  let cursor = 0;
  addEventListener("click", noteClick, true);

  /** @param {number} place @param {string} mark */
  function set(place, mark) {
    marks[place] = mark;
    paint(tiles[place], layout.tiles[place], letters[place] ?? "", mark);
    onChange?.(marks.join(""));
  }

  /** @param {number} place */
  function moveTo(place) {
    tiles[Math.min(place, tiles.length - 1)]?.focus();
    cursor = place;
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const mark = layout.tiles[cursor]?.values.find((value) => value[0] === event.key.toUpperCase());
    if (mark) {
      set(cursor, mark);
      moveTo(cursor + 1);
      if (cursor === tiles.length) onTyped?.();
    } else if (event.key === "Backspace") {
      moveTo(Math.max(cursor - 1, 0));
      set(cursor, layout.tiles[cursor].values[0]);
    } else if (event.key === "Enter") {
      if (!event.repeat) onDone();
    } else {
      return;
    }
    event.preventDefault();
  }

  const tiles = layout.tiles.map((kind, place) => {
    const tile = h("button", { type: "button", className: "tile", onkeydown: type });
    tile.onfocus = () => {
      cursor = place;
    };
    tile.onclick = (event) => {
      if (isStray(event)) return;
      set(place, kind.values[(kind.values.indexOf(marks[place]) + 1) % kind.values.length]);
    };
    paint(tile, kind, letters[place] ?? "", marks[place]);
    return tile;
  });
  return {
    element: frame(layout, word, tiles),
    feedback: () => marks.join(""),
    focus: () => moveTo(0),
    type,
  };
}

/** A feedback in little room. @param {Layout} layout @param {string} guess @param {string} feedback */
export function strip(layout, guess, feedback) {
  const dir = direction(layout, guess);
  const chips = marksOf(layout, feedback).map(chip);
  return h("span", { className: "strip", dir }, ...(chips.length ? chips : [feedback]));
}

/** @param {string} mark */
function chip(mark) {
  const made = h("span", { className: "chip", ariaHidden: "true" }, MEANINGS[mark]?.[0] ?? mark);
  made.dataset.mark = mark;
  return made;
}

/** What each mark means, and the key that types it. @param {Layout} layout */
export function legend(layout) {
  const used = new Set(layout.tiles.flatMap(({ values }) => values));
  const entries = Object.entries(MEANINGS)
    .filter(([mark]) => used.has(mark))
    .map(([mark, names]) =>
      h("span", {}, chip(mark), ` ${names[hasLetters(layout) ? 1 : 2]} `, h("kbd", {}, mark)),
    );
  const pegs = used.has("0B") && "Black pegs are in the right place, and white ones belong elsewhere.";
  return h("p", { className: "legend quiet" }, pegs, ...entries);
}
