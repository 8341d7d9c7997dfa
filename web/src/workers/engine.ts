// Runs the engine, one call at a time, off the page's thread.

import init, { type Reply, Session, verify } from "../../generated/full/engine.js";
import singulars from "../../generated/offensive.json";
import { type Calls, isOfOurs, LARGEST_FILE, type Message, type Request, type Setup } from "../protocol.ts";

/** The milliseconds between two reports of progress. */
const PULSE = 100;

const offensive = singulars
  .flatMap((word) => [word, `${word}s`, ...(/(s|x|z|ch|sh|o)$/.test(word) ? [`${word}es`] : [])])
  .filter((word) => word.length > 2);

const post = (message: Message) => postMessage(message);
let running = "";
let memory = 0;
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
    const text = fetchNow(`../lists/${path}`);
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

function bytesOf(file: File, most: number): Uint8Array {
  if (file.size > most) {
    throw new Error(
      `${file.name} passes the ${Math.floor(most / 1e6)} MB that fit here; use the command line`,
    );
  }
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
}

function open({ key, recipe, files, allowsOffensive }: Setup): Session {
  if (session?.key !== key) {
    session?.value.free();
    session = undefined;
    const sources = Object.entries(files).map(([role, file]) => [
      role,
      { name: file.name, bytes: bytesOf(file, role === "matrix" ? memory : LARGEST_FILE) },
    ]);
    const value = new Session(
      { ...recipe, ...Object.fromEntries(sources) },
      memory,
      allowsOffensive ? [] : offensive,
    );
    session = { key, value };
  }
  return session.value;
}

const calls: { [Name in keyof Calls]: (...args: Parameters<Calls[Name]>) => Reply } = {
  describe: (setup, question) => open(setup).describe(JSON.stringify(question)),
  role: (setup, file) => open(setup).role(file.name, bytesOf(file, memory)),
  suspects: (setup, question) => open(setup).suspects(JSON.stringify(question)),
  guess: (setup, typed) => open(setup).guess(typed),
  completions: (setup, typed) => open(setup).completions(typed),
  hint: (setup, question, request) => open(setup).hint(JSON.stringify(question), JSON.stringify(request)),
  review: (setup, question, secret) => open(setup).review(JSON.stringify(question), secret),
  solve: (setup, question, request) => open(setup).solve(JSON.stringify(question), JSON.stringify(request)),
  verify(setup, question, file) {
    const bytes = bytesOf(file, memory / 2);
    return isOfOurs(bytes) ? verify(bytes, memory) : open(setup).verify(bytes, JSON.stringify(question));
  },
};

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  try {
    await init({ module_or_path: request.module });
    ({ running, memory } = request);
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
