// Gets advice from the workers: rough at once, and then better until it is exact.

import { isWorse } from "./choices.ts";
import { deep, quick } from "./engine.ts";
import type { Game } from "./game.ts";
import type { Advice, Suspect } from "./protocol.ts";

/** The seconds of each exact search. A later one goes on from what the earlier have learned. */
const ATTEMPTS = [1.5, 6, 30, 180, 1200];
/** Rivals and traps get a small share of a search's time, so they are looked for again once the best guess is known. */
const FOR_RIVALS = 60;
/** With more deals on several boards, no exact search would end. */
const MOST_DEALS = 20_000;

/** What is known about one position. */
export type Counsel = {
  advice?: Advice;
  /** `brief` and `long` are searches that go on, and `rivals` is the one for those of an exact guess. */
  stage: "brief" | "long" | "rivals" | "stopped" | "done";
  error?: unknown;
  /** The typos that could explain the error. */
  suspects?: Suspect[];
};

/** Calls `hear` with each piece of news, until `signal` is aborted. */
export async function advise(
  game: Game,
  rows: string[],
  signal: AbortSignal,
  hear: (news: Partial<Counsel>) => void,
) {
  const [question, isOne] = [{ ...game.rules, rows }, game.rules.boards === 1];
  let latest: Advice | undefined;
  const tell = (news: Partial<Counsel>) => signal.aborted || hear(news);
  const take = (advice: Advice) => {
    signal.throwIfAborted();
    // The two workers do not know of each other, and one that is replaced forgets what it had found.
    if (!latest || !isWorse(advice, latest)) latest = advice;
    tell({ advice: latest });
  };
  const exactly = async (seconds: number) =>
    (await deep.ask("hint", [game.setup, { ...question, time_limit: seconds }, {}], { signal })).result;
  const isDone = ({ choices, exact, games }: Advice) =>
    choices.length === 0 || exact || (!isOne && (games ?? Infinity) > MOST_DEALS);

  try {
    // On one board, the first exact search starts beside the rough one, and may well end before it.
    let next = isOne ? exactly(ATTEMPTS[0]) : undefined;
    const rough = (isOne ? quick : deep)
      .ask("hint", [game.setup, question, isOne ? { player: "entropy", rivals: 0 } : {}], { signal })
      .then(({ result }) => result);
    take(await Promise.any([rough, next ?? rough]).catch(() => next ?? rough));
    for (const seconds of ATTEMPTS) {
      if (!next && latest && isDone(latest)) break;
      tell({ stage: seconds > ATTEMPTS[0] ? "long" : "brief" });
      take(await (next ?? exactly(seconds)));
      next = undefined;
    }
    if (isOne && latest?.exact) {
      tell({ stage: "rivals" });
      take(await exactly(FOR_RIVALS));
    }
    tell({ stage: "done" });
  } catch (error) {
    const hasMode = !latest && !signal.aborted && question.mode !== "normal";
    const found = hasMode
      ? await quick.ask("suspects", [game.setup, question]).catch(() => undefined)
      : undefined;
    tell({ stage: "done", error, suspects: found?.result });
  }
}
