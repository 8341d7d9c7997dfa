// All that the app knows, from which the screens are drawn. The position and the settings are in the address, after the
// `#`, which no server sees. What is too large or too personal for a link is kept on the device.

import { createStore, get, set, type UseStore } from "idb-keyval";
import type { Calls, Files } from "./protocol.ts";

export type Role = "answers" | "guesses" | "table" | "matrix";

/** What the last search or check came back with. `about` is the key of the game that the panel had. */
export type Outcome = { about: string; files: Files } & (
  | { solved: ReturnType<Calls["solve"]> }
  | { checked: ReturnType<Calls["verify"]>; name: string }
);

type Kept = {
  /** The user's own game, and a text that changes whenever it does. */
  own: { files: Partial<Record<Role, File>>; stamp: string };
  /** The past answers of each game. */
  past: Record<string, string>;
  outcome: Outcome | null;
};

export type Changes = Record<string, string | string[] | undefined>;

const kept: Kept = { own: { files: {}, stamp: "" }, past: {}, outcome: null };
let listener = () => {};
let store: UseStore | undefined;

export const state = {
  get fields() {
    return new URLSearchParams(location.hash.slice(1));
  },
  kept: kept as Readonly<Kept>,
  /** Whether the browser has refused to store something, which then lasts only until a reload. */
  isUnsaved: false,
};

/** Reads what the device has kept, and from then on calls `draw` at each change. */
export async function start(draw: () => void): Promise<void> {
  try {
    // Other apps may share the host. The number is that of the stored format.
    store = createStore(`deduce 1 ${new URL(".", location.href).pathname}`, "kept");
    for (const name of Object.keys(kept)) {
      const value = await get(name, store);
      if (value) Object.assign(kept, { [name]: value });
    }
  } catch {
    store = undefined;
  }
  listener = draw;
  addEventListener("hashchange", draw);
  draw();
}

export async function keep<Name extends keyof Kept>(name: Name, value: Kept[Name]): Promise<void> {
  kept[name] = value;
  try {
    await set(name, value, store ?? (() => Promise.reject()));
  } catch {
    state.isUnsaved = true;
  }
  listener();
}

/** The present address with some fields changed. An empty field is left out. */
export function linkTo(changes: Changes): string {
  const { fields } = state;
  for (const [name, value] of Object.entries(changes)) {
    fields.delete(name);
    for (const own of [value ?? []].flat().filter(Boolean)) fields.append(name, own);
  }
  // These need no escape in a value, and rows are easier to read without.
  return `#${fields.toString().replace(/%3D|%2F|%3A|%2C/g, decodeURIComponent)}`;
}

/** Unless the change is a `step`, Back passes over it. */
export function go(changes: Changes, step = true): void {
  history[step ? "pushState" : "replaceState"](null, "", linkTo(changes));
  listener();
}
