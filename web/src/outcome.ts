// What a search or a check has established, with its files and its tree.

import { errorLine } from "./errors.ts";
import { familiarCost, names, note, quiet } from "./parts.ts";
import type { About, Calls, Figures, Files, Objective } from "./protocol.ts";
import { bars, button, type Child, counted, explorer, grouped, h, named, Outline } from "./shared.ts";
import type { Outcome } from "./state.ts";

const DOWNLOADS: Record<string, string> = {
  "tree.html": "Offline page",
  "sheet.html": "Cheat sheet",
  "tree.json": "Tree as JSON",
  "tree.csv": "Tree as CSV",
  "playbook.json": "Strategy as JSON",
  proof: "Proof",
};

const headline = (...text: Child[]) => h("p", { className: "headline", tabIndex: -1 }, ...text);
const verdict = (word: string, text: string) => h("p", {}, h("b", {}, word), ` ${text}`);

/** The strategy in one sentence. */
function lead({ first, worst, mean, weighted_mean, lost }: Figures): Child {
  const average = (weighted_mean ?? mean)?.toFixed(2);
  const ending = lost
    ? `lose only ${counted(lost, "game")}`
    : `always win within ${counted(worst ?? 0, "guess")}`;
  return first && worst
    ? headline(
        "Open with ",
        named(first),
        `, and ${ending}`,
        average && `, taking ${average} on average`,
        ".",
      )
    : null;
}

/** A lower bound in words. Every claim is about the strategies that `scope` describes. */
function claim(minimize: Objective, bound: number, about: About, depth?: number | null): string {
  const { game, limit, within, rows } = about;
  if (minimize === "worst,average") {
    const total = claim("average", bound, { ...about, limit: depth ? depth + rows.length : limit });
    return depth ? `${claim("worst", depth, about)} ${total}` : total;
  }
  const more = rows.length ? "more " : "";
  if (minimize === "worst") return `No strategy always wins in fewer than ${counted(bound, `${more}guess`)}.`;
  if (minimize === "losses") {
    const amount = game.weighted
      ? `a weight below ${grouped(bound)}`
      : `fewer than ${counted(bound, "game")}`;
    return within === null
      ? `No strategy loses ${amount}.`
      : `No strategy that always wins within ${limit} takes more than ${within} in ${amount}.`;
  }
  const which = limit === null ? "" : ` that always wins within ${limit}`;
  return `No strategy${which} takes fewer than ${grouped(bound)} ${more}guesses over all games${game.weighted ? ", by weight" : ""}.`;
}

function scope({ game, mode, boards, limit, rows, first, avoided }: About): HTMLElement {
  const lists = `${counted(game.answers, "answer")} and ${counted(game.guesses, "legal guess")}`;
  return quiet(
    `This is for ${game.title ? `${game.title}, with ${lists}` : lists}, in ${mode} mode`,
    boards > 1 && `, on ${boards} boards`,
    limit !== null && `, with a limit of ${counted(limit, "guess")}`,
    game.weighted && ", with weights",
    ...(rows.length ? [", after ", ...names(rows, 12)] : []),
    ...(first.length ? [", opening with ", ...names(first, 12)] : []),
    avoided > 0 && `, never playing any of ${counted(avoided, "word")} as a probe`,
    ".",
  );
}

function figures({ first, worst, total, mean, weighted_mean, mean_turn_sum, lost }: Figures): HTMLElement {
  const figure = (label: string, value: Child) =>
    value && h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h(
    "dl",
    { className: "figures" },
    figure("Opening guess", first && named(first)),
    figure("Worst case", worst?.toString()),
    figure("Average", mean?.toFixed(4)),
    figure("Average by weight", weighted_mean?.toFixed(4)),
    figure("Average turn sum", mean_turn_sum?.toFixed(4)),
    figure("Guesses in all", total ? grouped(total) : ""),
    figure("Games lost", lost ? grouped(lost) : ""),
  );
}

function downloads(files: Files, { game }: About): HTMLElement {
  const save = (name: string) => {
    const href = URL.createObjectURL(files[name]);
    h("a", { href, download: `${game.title?.replace(/\W+/g, "-") ?? "game"}.${name}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const offered = Object.keys(DOWNLOADS).filter((name) => files[name]);
  return h(
    "p",
    { className: "buttons downloads" },
    ...offered.map((name) => button(`↓ ${DOWNLOADS[name]}`, () => save(name))),
  );
}

/** Lets the page answer its user between two pieces of work. */
const pause = () => new Promise((resume) => setTimeout(resume));

/** The explorer of the offline page, on the tree that the page holds. */
async function explored(page: Blob): Promise<HTMLElement> {
  const data = (await page.text()).match(/<script id="data" type="application\/json">([^<]*)/)?.[1];
  const tree = new Outline(JSON.parse(data ?? ""));
  await pause();
  const view = explorer(tree);
  view.show([]);
  await pause();
  return view.element;
}

export function report(outcome: Outcome): Promise<Child[]> {
  return "solved" in outcome
    ? solutionReport(outcome.solved, outcome.files)
    : auditReport(outcome.name, outcome.checked, outcome.files);
}

async function solutionReport(
  { result: solution, about, note: remark }: ReturnType<Calls["solve"]>,
  files: Files,
): Promise<Child[]> {
  const { status, lower_bound, upper_bound, proven, reason, distribution } = solution;
  const bound = claim(solution.minimize, lower_bound, about, solution.least_worst);
  // A proof that was cut short says less than the result does.
  const { proof, ...others } = files;
  const isWhole = status === "impossible" || proven === lower_bound;
  const found = solution.first
    ? "This is the best strategy found."
    : upper_bound
      ? `The best found reaches ${grouped(upper_bound)}.`
      : "No strategy was found.";
  const verdicts = {
    optimal: verdict("Proven optimal.", bound),
    impossible: verdict(
      "Proven impossible.",
      `No strategy always wins within ${counted(about.limit ?? 0, "guess")}.`,
    ),
    stopped: verdict("Stopped early.", `${found} The search has shown this much: ${bound}`),
  };
  return [
    lead(solution) ?? headline(...verdicts[status].childNodes),
    verdicts[status].hasChildNodes() && verdicts[status],
    scope(about),
    reason && note("These answers can take too long: ", ...names(reason.words, 16), "."),
    proof &&
      !isWhole &&
      note("There is no proof file, since the time or the memory ran out before it was written."),
    solution.minimize === "worst" &&
      status === "optimal" &&
      about.boards === 1 &&
      quiet(
        "Its average is good, but may not be the best for that worst case. The next aim in the list proves the best.",
      ),
    familiarCost(solution.unrestricted),
    remark && note(remark),
    figures(solution),
    downloads(isWhole ? files : others, about),
    files["tree.html"]
      ? await explored(files["tree.html"])
      : distribution && bars(distribution, 1, about.limit),
  ];
}

async function auditReport(
  name: string,
  { result: audit, about }: ReturnType<Calls["verify"]>,
  files: Files,
): Promise<Child[]> {
  if (!about || !audit.valid)
    return [errorLine(`${name} is not valid: ${audit.reason ?? "some games pass the limit"}`)];
  const bound =
    audit.minimize &&
    typeof audit.lower_bound === "number" &&
    claim(audit.minimize, audit.lower_bound, about, audit.least_worst);
  let [word, text] = ["Valid strategy.", "The file makes no claim that it is the best."];
  if (audit.complete === false)
    [word, text] = ["Incomplete.", `It lacks ${counted(audit.missing?.length ?? 0, "answer")}.`];
  else if (bound)
    [word, text] = [audit.optimal ? "Valid proof of optimality." : "Valid proof of a bound.", bound];
  const tree = files["tree.html"] && (await explored(files["tree.html"]));
  return [headline(h("b", {}, word), ` ${text}`), scope(about), figures(audit), tree];
}
