// Small pieces of the page that several screens use.

import { address, go } from "./address.ts";
import type { Description, Layout, Question, Setup } from "./protocol.ts";
import { type Child, counted, h, named } from "./shared.ts";

/** The game that the settings describe, as the engine has understood it. */
export type Game = { setup: Setup; rules: Omit<Question, "rows">; layout: Layout; description: Description };

/** `update` is called at every change of the address, and `leave` when another screen or game takes over. */
export type Screen = { element: HTMLElement; update(): void; leave(): void };

export function errorLine(error: unknown): HTMLElement {
  const text = error instanceof Error ? error.message : String(error);
  return h("p", { className: "error", role: "alert" }, text.charAt(0).toUpperCase() + text.slice(1));
}

export const note = (...text: Child[]) => h("p", { className: "note" }, ...text);
export const quiet = (...text: Child[]) => h("p", { className: "quiet" }, ...text);
export const field = (label: string, control: HTMLElement) =>
  h("label", { className: "field" }, h("span", {}, label), control);

/** Up to `most` names, and how many more there are. */
export function names(all: string[], most: number): Child[] {
  const shown = all.slice(0, most).flatMap((name, at) => [at > 0 && ", ", named(name)]);
  return [...shown, all.length > most && ` and ${counted(all.length - most, "other")}`];
}

/** A share that reads 0% or 100% only when it is that. */
export function percent(share: number): string {
  if (share === 0 || share === 1) return `${100 * share}%`;
  return share < 0.001 ? "<0.1%" : share > 0.999 ? ">99.9%" : `${(100 * share).toFixed(1)}%`;
}

// Controls whose values are fields of the address. `showAddress` brings those under an element up to date.

export function choice(name: string, options: Record<string, string>, also = {}): HTMLSelectElement {
  const select = h(
    "select",
    { name },
    ...Object.entries(options).map(([value, text]) => h("option", { value }, text)),
  );
  select.onchange = () => go({ ...also, [name]: select.value });
  return select;
}

export function toggle(name: string, label: string): HTMLElement {
  const box = h("input", { name, type: "checkbox" });
  box.onchange = () => go({ [name]: box.checked ? "yes" : "" });
  return h("label", { className: "toggle" }, box, label);
}

export function typed<Control extends HTMLInputElement | HTMLTextAreaElement>(
  name: string,
  control: Control,
): Control {
  Object.assign(control, {
    name,
    dir: "auto",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: false,
  });
  return control;
}

export function showAddress(within: HTMLElement): void {
  const fields = address();
  for (const control of within.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")) {
    const value = fields.get(control.name) ?? "";
    if (control instanceof HTMLSelectElement && ![...control.options].some((own) => own.value === value)) {
      control.append(h("option", { value }, value));
    }
    if (control.type === "checkbox") control.checked = value !== "";
    else control.value = value;
  }
}
