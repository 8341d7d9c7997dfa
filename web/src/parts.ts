// Small pieces of the page that several screens use.

import type { Game } from "./game.ts";
import type { Unrestricted } from "./protocol.ts";
import { type Child, counted, fill, h, named } from "./shared.ts";
import { go, state } from "./state.ts";

/** `draw` is called at every change of the state, and `leave` when another screen takes over. */
export type Screen = { element: HTMLElement; draw(game: Game): void; leave(): void };

/** Like `fill`, for what is drawn again and again. What has not changed stays, and the focus stays on its button. */
export function redraw(parent: Element, ...children: Child[]): void {
  const fresh = fill(parent.cloneNode() as Element, ...children);
  if (fresh.isEqualNode(parent)) return;
  const nameOf = (control: Element) => control.ariaLabel ?? control.textContent;
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...fresh.childNodes);
  if (!focused) return;
  const controls = [...parent.querySelectorAll<HTMLElement>("a, button")];
  (controls.find((control) => nameOf(control) === nameOf(focused)) ?? controls[0])?.focus();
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

export function familiarCost(unrestricted: Unrestricted | undefined): Child {
  const about = unrestricted?.exact ? "" : "about ";
  return (
    unrestricted &&
    quiet(
      `Keeping to familiar words costs ${about}${Math.max(unrestricted.cost, 0).toFixed(4)} guesses a game.`,
    )
  );
}

export function filePicker(label: string, use: (file: File) => void): HTMLElement {
  const input = h("input", { type: "file" });
  input.onchange = async () => {
    if (input.files?.[0]) await use(input.files[0]);
    input.value = "";
  };
  return h("label", { className: "picker" }, input, label);
}

// Controls whose values are fields of the address. `showAddress` brings those under an element up to date.

export function choice(name: string, options: string[][], also = {}): HTMLSelectElement {
  const select = h("select", { name }, ...options.map(([value, text]) => h("option", { value }, text)));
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

export function showAddress(within: HTMLElement, kept: Record<string, string> = {}): void {
  for (const control of within.querySelectorAll<HTMLInputElement | HTMLSelectElement>("[name]")) {
    const value = kept[control.name] ?? state.fields.get(control.name) ?? "";
    // What someone is typing is not in the address yet.
    if (control.dataset.shown === value) continue;
    control.dataset.shown = value;
    if (control instanceof HTMLSelectElement && ![...control.options].some((own) => own.value === value)) {
      control.append(h("option", { value }, value));
    }
    if (control.type === "checkbox") control.checked = value !== "";
    else control.value = value;
  }
}
