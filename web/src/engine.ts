// The page's side of the engine's workers.

import type { Calls, Files, Message, Progress, Request } from "./protocol.ts";

/** The milliseconds that a stopped call gets to hand in what it has. Then its worker is replaced. */
const PATIENCE = 5000;

type Options = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };
type Answer<Name extends keyof Calls> = { result: ReturnType<Calls[Name]>; files: Files };

async function compiled(file: string): Promise<WebAssembly.Module> {
  const module = await WebAssembly.compile(await (await fetch(file)).arrayBuffer());
  keepOffline(file);
  return module;
}

class Engine {
  #module: Promise<WebAssembly.Module>;
  #worker = new Worker("worker.js");
  #queue: Promise<unknown> = Promise.resolve();

  constructor(module: Promise<WebAssembly.Module>) {
    this.#module = module;
  }

  /** Calls take turns. One that is aborted while it runs still ends with the best that it has found. */
  ask<Name extends keyof Calls>(
    name: Name,
    args: Parameters<Calls[Name]>,
    options: Options = {},
  ): Promise<Answer<Name>> {
    const answer = this.#queue.then(async () =>
      this.#run({ module: await this.#module, name, args }, options),
    );
    this.#queue = answer.catch(() => {});
    return answer as Promise<Answer<Name>>;
  }

  #run(request: Omit<Request, "running">, { signal, onProgress }: Options): Promise<unknown> {
    if (signal?.aborted) throw new Error("stopped");
    const running = URL.createObjectURL(new Blob());
    let deadline: number | undefined;
    let stop = () => {};
    const answer = new Promise((resolve, reject) => {
      const fail = (message: string, isFatal: boolean) => {
        if (isFatal) this.#replace();
        reject(new Error(message));
      };
      stop = () => {
        URL.revokeObjectURL(running);
        deadline = window.setTimeout(() => fail("stopped before there was a result", true), PATIENCE);
      };
      this.#worker.onerror = () => fail("the engine could not start", true);
      this.#worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("fetched" in data) keepOffline(data.fetched);
        else if ("error" in data) fail(data.error, data.isFatal);
        else resolve(data);
      };
    });
    signal?.addEventListener("abort", stop);
    this.#worker.postMessage({ ...request, running });
    return answer.finally(() => {
      signal?.removeEventListener("abort", stop);
      clearTimeout(deadline);
      URL.revokeObjectURL(running);
    });
  }

  #replace(): void {
    this.#worker.terminate();
    this.#worker = new Worker("worker.js");
  }
}

function keepOffline(file: string): void {
  navigator.serviceWorker?.ready.then((registration) => registration.active?.postMessage(file));
}

const small = compiled("small.wasm");
let fast: Engine | undefined;

/** For what takes a moment, so that it never waits for a search. */
export const quick = new Engine(small);
/** For exact hints and reviews. */
export const deep = new Engine(small);

/** For whole games and their proofs. It is twice as fast, but too large for a first visit, so it is fetched when asked for. */
export function solving(): Engine {
  fast ??= new Engine(compiled("fast.wasm").catch(() => small));
  return fast;
}
