// Making elements and phrases. Names come from users' files, so they only ever become text nodes.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "autocomplete">>} properties
 * @param {...Child} children
 */
export function h(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * Replaces the children of `parent`.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return parent;
}

/**
 * A button that takes a double click as one click.
 * @param {Child} label
 * @param {() => void} action
 */
export function button(label, action, className = "") {
  return h("button", { type: "button", className, onclick: (event) => event.detail < 2 && action() }, label);
}

/** A name, which may run right to left. @param {string} name */
export const named = (name) => h("bdi", { className: "name" }, name);

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/**
 * `1 answer`, `2,315 answers`.
 * @param {number} number
 * @param {string} one
 */
export function counted(number, one, many = one.endsWith("s") ? `${one}es` : `${one}s`) {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}

/**
 * How many games take each number of guesses.
 * @param {number[]} counts
 * @param {number} first the number of guesses that the first count is for
 * @param {number | null} limit the most guesses that a won game takes
 */
export function bars(counts, first, limit) {
  const most = counts.reduce((most, games) => Math.max(most, games), 1);
  const lines = counts.map((games, at) => {
    const bar = h("div", { className: "bar" });
    bar.style.width = `${(100 * games) / most}%`;
    const isLost = limit !== null && first + at > limit;
    const guesses = h("th", { scope: "row" }, `${first + at}${isLost ? ", lost" : ""}`);
    return h(
      "tr",
      { className: isLost ? "lost" : "" },
      guesses,
      h("td", { ariaHidden: "true" }, bar),
      h("td", {}, grouped(games)),
    );
  });
  const head = h("tr", {}, h("th", {}, "Guess"), h("td", { ariaHidden: "true" }), h("th", {}, "Games"));
  return h("table", { className: "bars" }, head, ...lines);
}
