// Runs the engine, one call at a time, off the page's thread.

import singulars from "../../generated/offensive.json";
import init, { type Reply, Session, verify } from "../../generated/small/engine.js";
import type { Calls, Message, Request, Setup } from "../protocol.ts";

/** A quarter of the device's memory, where the browser tells it. */
const MEMORY = Math.min((navigator as { deviceMemory?: number }).deviceMemory ?? 3, 8) * 250e6;
/** The library refuses a longer list by its size, so no more of one has to be read. */
const LONGEST_LIST = 64e6;
/** The milliseconds between two reports of progress. */
const PULSE = 100;

const offensive = singulars
  .flatMap((word) => [word, `${word}s`, ...(/(s|x|z|ch|sh|o)$/.test(word) ? [`${word}es`] : [])])
  .filter((word) => word.length > 2);

const post = (message: Message) => postMessage(message);
let running = "";
let reported = 0;
let session: { key: string; value: Session } | undefined;

/** The engine is in the middle of a call, and cannot wait for a promise. */
function fetchNow(address: string): string | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.responseText : undefined;
}

const host = {
  // Shared memory would need headers that a plain file host does not send. A revoked address needs none.
  isStopped: () => fetchNow(running) === undefined,
  list(path: string) {
    const text = fetchNow(`lists/${path}`);
    if (text !== undefined) post({ fetched: `lists/${path}` });
    return text;
  },
  report(line: string, fields: string) {
    if (line.includes(" nodes") && performance.now() - reported < PULSE) return;
    reported = performance.now();
    post({ progress: { line, ...JSON.parse(fields) } });
  },
};
Object.assign(globalThis, { host });

const bytesOf = (file: Blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));

function open({ key, recipe, files, allowsOffensive }: Setup): Session {
  if (session?.key !== key) {
    session?.value.free();
    session = undefined;
    const sources = Object.entries(files).map(([role, file]) => [
      role,
      { name: file.name, bytes: bytesOf(role === "matrix" ? file : file.slice(0, LONGEST_LIST + 1)) },
    ]);
    const value = new Session(
      { ...recipe, ...Object.fromEntries(sources) },
      MEMORY,
      allowsOffensive ? [] : offensive,
    );
    session = { key, value };
  }
  return session.value;
}

const calls: { [Name in keyof Calls]: (...args: Parameters<Calls[Name]>) => Reply } = {
  describe: (setup) => open(setup).describe(),
  guess: (setup, typed) => open(setup).guess(typed),
  completions: (setup, typed) => open(setup).completions(typed),
  hint: (setup, question, request) => open(setup).hint(JSON.stringify(question), JSON.stringify(request)),
  review: (setup, question, secret) => open(setup).review(JSON.stringify(question), secret),
  solve: (setup, question, request) => open(setup).solve(JSON.stringify(question), JSON.stringify(request)),
  verify(file) {
    if (file.size > MEMORY / 2)
      throw new Error(`${file.name} is too large to check here; use the command line`);
    return verify(bytesOf(file), MEMORY);
  },
};

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  try {
    await init({ module_or_path: request.module });
    running = request.running;
    const reply = (calls[request.name] as (...args: unknown[]) => Reply)(...request.args);
    const files = reply
      .names()
      .map((name, at) => [name, new Blob([reply.take(at) as Uint8Array<ArrayBuffer>])]);
    post({ result: JSON.parse(reply.json()), files: Object.fromEntries(files) });
    reply.free();
  } catch (error) {
    // The engine's own errors are plain ones. Any other has left its memory in an unknown state.
    const isFatal = !(error instanceof Error) || error.constructor !== Error;
    post({
      error: isFatal ? `the engine has run out of memory, or failed (${error})` : error.message,
      isFatal,
    });
  }
};
