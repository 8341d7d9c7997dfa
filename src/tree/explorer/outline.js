// A tree as the page holds it, with the figures of every position.

/**
 * @import {Layout} from "./board.js"
 * @typedef {{guess: string, letters?: string[] | null, wins?: boolean, next?: Record<string, number>}} Position
 * @typedef {{game: string, mode: string, limit: number | null, rows: string[], layout: Layout, candidates: number, nodes: Position[]}} Data
 * @typedef {{at: number, feedback: string}} Step
 */

/** A name without case, accents, spaces or punctuation. @param {string} name */
const loose = (name) =>
  name
    .normalize("NFD")
    .replace(/[\p{M}\p{P}\s]/gu, "")
    .toLowerCase();

export class Outline {
  /** @param {Data} data */
  constructor({ game, mode, limit, rows, layout, candidates, nodes }) {
    this.game = game;
    this.mode = mode;
    this.limit = limit;
    this.rows = rows;
    this.layout = layout;
    this.candidates = candidates;
    this.nodes = nodes;
    /** How each position is reached. @type {Step[]} */
    this.arrivals = [];
    /** For each position, how many games take one more guess, two, and so on. @type {number[][]} */
    this.counts = nodes.map((node) => [node.wins ? 1 : 0]);
    // Branches lead to later positions only, so one pass backwards adds everything up.
    for (let at = nodes.length - 1; at >= 0; at--) {
      for (const [feedback, to] of Object.entries(nodes[at].next ?? {})) {
        this.arrivals[to] = { at, feedback };
        this.counts[to].forEach((games, turn) => {
          this.counts[at][turn + 1] = (this.counts[at][turn + 1] ?? 0) + games;
        });
      }
    }
  }

  /** The answers that are left at a position. @param {number} at */
  size(at) {
    return this.counts[at].reduce((sum, games) => sum + games);
  }

  /** Where `feedback` leads from a position, if anywhere. @param {number} at @param {string} feedback */
  after(at, feedback) {
    const { next = {} } = this.nodes[at];
    return Object.hasOwn(next, feedback) ? next[feedback] : undefined;
  }

  /** Plays as many of `feedbacks` as the tree has. @param {string[]} feedbacks */
  follow(feedbacks) {
    /** @type {Step[]} */
    const steps = [];
    let at = 0;
    for (const feedback of feedbacks) {
      const isWon = feedback === this.layout.win && this.nodes[at].wins;
      const to = this.after(at, feedback);
      if (isWon || to !== undefined) steps.push({ at, feedback });
      if (to === undefined) return { steps, at, isWon };
      at = to;
    }
    return { steps, at, isWon: false };
  }

  /** The whole game that is won at a position. @param {number} at */
  gameOf(at) {
    const steps = [{ at, feedback: this.layout.win }];
    for (let step = this.arrivals[at]; step; step = this.arrivals[step.at]) steps.unshift(step);
    return steps;
  }

  /** The positions that win with the answer that was `typed`, or else with those that hold it. @param {string} typed */
  find(typed) {
    const wanted = loose(typed);
    const similar = [...this.nodes.keys()].filter(
      (at) => this.nodes[at].wins && loose(this.nodes[at].guess).includes(wanted),
    );
    const exact = similar.filter((at) => this.nodes[at].guess === typed);
    const alike = similar.filter((at) => loose(this.nodes[at].guess) === wanted);
    return exact.length ? exact : alike.length ? alike : similar;
  }
}
