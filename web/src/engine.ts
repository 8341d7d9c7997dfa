// The page's side of the engine's workers, which share one budget of memory.

import type { Calls, Files, Message, Progress, Request } from "./protocol.ts";

/** The folder of this version's files. */
declare const FOLDER: string;

/** The milliseconds that a stopped call gets to hand in what it has. Then its worker is ended. */
const PATIENCE = 5000;
/** The bytes for all workers together. A device that does not tell its gigabytes is taken for a small phone. */
const BUDGET = Math.min((navigator as { deviceMemory?: number }).deviceMemory ?? 2, 8) * 360e6;
let unclaimed = BUDGET;

type Options = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };
type Answer<Name extends keyof Calls> = { result: ReturnType<Calls[Name]>; files: Files };

async function compiled(file: string): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(await (await fetch(FOLDER + file)).arrayBuffer());
  keepOffline(FOLDER + file);
  return module;
}

const small = compiled("small.wasm");
let build = small;

/** The full engine is twice as fast and reads every kind of file, but is too large for a first visit. */
export function useFullEngine(): void {
  if (build === small) build = compiled("full.wasm").catch(() => small);
}

class Engine {
  #share: number;
  #live?: { worker: Worker; module: WebAssembly.Module; memory: number };
  #queue: Promise<unknown> = Promise.resolve();

  /** Its worker gets this `share` of the budget, or what the others have left. */
  constructor(share: number) {
    this.#share = share;
  }

  /** Calls take turns. One that is aborted while it runs still ends with the best that it has found. */
  ask<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    options: Options = {},
  ): Promise<Answer<Name>> {
    return this.#inTurn(async () => this.#run(await build, { name, args }, options)) as Promise<Answer<Name>>;
  }

  /** Gives its memory back, once its calls have ended. */
  rest(): Promise<void> {
    return this.#inTurn(async () => this.#end());
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  #run(module: WebAssembly.Module, call: Pick<Request, "name" | "args">, options: Options): Promise<unknown> {
    const { signal, onProgress } = options;
    if (signal?.aborted) throw new Error("stopped");
    const { worker, memory } = this.#live?.module === module ? this.#live : this.#begin(module);
    const running = URL.createObjectURL(new Blob());
    let deadline: number | undefined;
    let stop = () => {};
    const answer = new Promise((resolve, reject) => {
      const fail = (message: string, isFatal: boolean) => {
        if (isFatal) this.#end();
        const [text, setting = "null"] = message.split("\0");
        reject(new Error(text, { cause: JSON.parse(setting) }));
      };
      stop = () => {
        URL.revokeObjectURL(running);
        deadline = window.setTimeout(() => fail("stopped before there was a result", true), PATIENCE);
      };
      worker.onerror = () => fail("the engine could not start; reload the page", true);
      worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("fetched" in data) keepOffline(data.fetched);
        else if ("error" in data) fail(data.error, data.isFatal);
        else resolve(data);
      };
    });
    signal?.addEventListener("abort", stop);
    worker.postMessage({ ...call, module, memory, running } satisfies Request);
    return answer.finally(() => {
      signal?.removeEventListener("abort", stop);
      clearTimeout(deadline);
      URL.revokeObjectURL(running);
    });
  }

  #begin(module: WebAssembly.Module) {
    this.#end();
    const memory = Math.floor(Math.min(this.#share * BUDGET, unclaimed));
    unclaimed -= memory;
    this.#live = { worker: new Worker(`${FOLDER}worker.js`), module, memory };
    return this.#live;
  }

  #end(): void {
    this.#live?.worker.terminate();
    unclaimed += this.#live?.memory ?? 0;
    this.#live = undefined;
  }
}

function keepOffline(file: string): void {
  navigator.serviceWorker?.ready.then((registration) => registration.active?.postMessage(file));
}

/** For what takes a moment, so that it never waits for a search. */
export const quick = new Engine(0.17);
/** For exact hints and reviews. */
export const deep = new Engine(0.56);
const long = new Engine(0.56);

/** For whole games and their proofs. It takes the memory of the exact hints, and gives it back. */
export async function askAtLength<Name extends keyof Calls>(
  name: Name,
  args: Parameters<Calls[Name]>,
  options: Options,
): Promise<Answer<Name>> {
  useFullEngine();
  await deep.rest();
  return long.ask(name, args, options).finally(() => long.rest().then(() => void deep.rest()));
}
