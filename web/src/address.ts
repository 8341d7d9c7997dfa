// The position and the settings live in the address, after the `#`, which no server sees.

export type Changes = Record<string, string | string[] | undefined>;

const listeners: (() => void)[] = [];

export const address = () => new URLSearchParams(location.hash.slice(1));

/** The present address with some fields changed. An empty field is left out. */
export function linkTo(changes: Changes): string {
  const fields = address();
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
  for (const listener of listeners) listener();
}

export function onMove(listener: () => void): void {
  listeners.push(listener);
  addEventListener("hashchange", listener);
}
