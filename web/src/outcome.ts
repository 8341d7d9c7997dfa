// What a search or a check has established, with its files and its tree.

import { errorLine, names, note, quiet } from "./parts.ts";
import type { About, Calls, Figures, Files, Objective } from "./protocol.ts";
import { bars, button, type Child, counted, explorer, grouped, h, named, Outline } from "./shared.ts";

const DOWNLOADS: Record<string, string> = {
  "tree.html": "Offline page",
  "tree.json": "Tree as JSON",
  "tree.csv": "Tree as CSV",
  "playbook.json": "Strategy as JSON",
  proof: "Proof",
};

const headline = (verdict: string, text: string) =>
  h("p", { className: "headline", tabIndex: -1 }, h("b", {}, verdict), ` ${text}`);

/** A lower bound in words. Every claim is about the strategies that `scope` describes. */
function claim(minimize: Objective, bound: number, { game, limit, rows }: About): string {
  const more = rows.length ? "more " : "";
  if (minimize === "worst") return `No strategy always wins in fewer than ${counted(bound, `${more}guess`)}.`;
  if (minimize === "losses") {
    return `No strategy loses ${game.weighted ? `a weight below ${grouped(bound)}` : `fewer than ${counted(bound, "game")}`}.`;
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

export async function solutionReport(
  { result: solution, about, note: remark }: ReturnType<Calls["solve"]>,
  files: Files,
): Promise<Child[]> {
  const { status, lower_bound, upper_bound, proven, reason, distribution } = solution;
  const bound = claim(solution.minimize, lower_bound, about);
  const found = solution.first
    ? "This is the best strategy found."
    : upper_bound
      ? `The best found reaches ${grouped(upper_bound)}.`
      : "No strategy was found.";
  const verdicts = {
    optimal: headline("Proven optimal.", bound),
    impossible: headline(
      "Proven impossible.",
      `No strategy always wins within ${counted(about.limit ?? 0, "guess")}.`,
    ),
    stopped: headline("Stopped early.", `${found} Proven so far: ${bound}`),
  };
  return [
    verdicts[status],
    scope(about),
    reason && note("These answers can take too long: ", ...names(reason.words, 16), "."),
    typeof proven === "number" &&
      proven < lower_bound &&
      note(`The proof reaches only a bound of ${grouped(proven)}.`),
    remark && note(remark),
    figures(solution),
    downloads(files, about),
    files["tree.html"] ? await explored(files["tree.html"]) : distribution && bars(distribution, 1),
  ];
}

export async function auditReport(
  name: string,
  { result: audit, about }: ReturnType<Calls["verify"]>,
  files: Files,
): Promise<Child[]> {
  if (!about || !audit.valid)
    return [errorLine(`${name} is not valid: ${audit.reason ?? "some games pass the limit"}`)];
  const bound =
    audit.minimize &&
    typeof audit.lower_bound === "number" &&
    claim(audit.minimize, audit.lower_bound, about);
  let verdict = headline("Valid strategy.", "The file makes no claim that it is the best.");
  if (audit.complete === false)
    verdict = headline("Incomplete.", `It lacks ${counted(audit.missing?.length ?? 0, "answer")}.`);
  else if (bound)
    verdict = headline(audit.optimal ? "Valid proof of optimality." : "Valid proof of a bound.", bound);
  return [verdict, scope(about), figures(audit), files["tree.html"] && (await explored(files["tree.html"]))];
}
