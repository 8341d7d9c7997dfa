// A row of a game that is given as a matrix, whose reply is chosen from a list.

import { h, named, type rowEditor } from "./shared.ts";

export function replyEditor(
  replies: string[],
  guess: string,
  reply: string,
  { onChange, onDone }: Parameters<typeof rowEditor>[3],
): Pick<ReturnType<typeof rowEditor>, "element" | "focus"> {
  const options = replies.map((value) => h("option", { value }, value));
  const select = h("select", { ariaLabel: `The reply to ${guess}` }, ...options);
  select.value = reply;
  select.hidden = !replies.includes(reply);
  select.onchange = () => onChange?.(select.value);
  select.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    onDone();
  };
  const element = h("div", { className: "row", role: "group", ariaLabel: guess }, named(guess), select);
  return { element, focus: () => select.focus() };
}
