// The frame of the app: it follows the address, loads the game that this names, and shows one screen.

import { address, go, linkTo, onMove } from "./address.ts";
import { quick } from "./engine.ts";
import { help } from "./help.ts";
import { errorLine, type Game, note, quiet, type Screen } from "./parts.ts";
import { review } from "./review.ts";
import { chosen, OF_ONE_LIST, settings, useFile } from "./settings.ts";
import { fill, h } from "./shared.ts";
import { solve } from "./solve.ts";

const SCREENS = { "": "Help", review: "Review", solve: "Solve" };

const [tabs, stage, panel] = [
  h("nav", { ariaLabel: "Screens" }),
  h("div", {}, quiet("Loading…")),
  settings(),
];
let shown: { key: string; game?: Game; screen?: Screen } | undefined;
/** The Solve screen of the present game, whose search and result outlast a look at another screen. */
let solver: { key: string; screen: ReturnType<typeof solve> } | undefined;
/** A proof that waits for the Solve screen. */
let dropped: File | undefined;

async function follow(): Promise<void> {
  const wanted = address().get("screen") ?? "";
  const name = Object.hasOwn(SCREENS, wanted) ? wanted : "";
  const tab = ([own, label]: [string, string]) =>
    h("a", { href: linkTo({ screen: own }), ariaCurrent: own === name ? "page" : null }, label);
  const focused = [...tabs.children].indexOf(document.activeElement as Element);
  fill(tabs, ...Object.entries(SCREENS).map(tab));
  tabs.querySelectorAll("a")[focused]?.focus();

  const { setup, rules, isMissing } = chosen();
  const gameKey = JSON.stringify([setup.key, rules]);
  const key = name + gameKey;
  if (shown?.key !== key) {
    if (shown?.screen !== solver?.screen) shown?.screen?.leave();
    if (solver?.key !== gameKey) {
      solver?.screen.leave();
      solver = undefined;
    }
    const own: NonNullable<typeof shown> = { key };
    shown = own;
    panel.show();
    if (isMissing) {
      panel.element.open = true;
      fill(
        stage,
        note(
          "Choose a word list, a table or a matrix above. Files are not part of a link, and do not outlast a reload.",
        ),
      );
      return;
    }
    try {
      const { result } = await quick.ask("describe", [setup]);
      if (shown !== own) return;
      own.game = { setup, rules, ...result };
      if (name === "solve") solver ??= { key: gameKey, screen: solve(own.game) };
      own.screen = name === "solve" ? solver?.screen : (name === "review" ? review : help)(own.game);
      fill(stage, own.screen?.element);
    } catch (error) {
      panel.element.open = true;
      if (shown === own) fill(stage, errorLine(error));
    }
  }
  panel.show(shown.game);
  shown.screen?.update();
  if (dropped && solver) {
    solver.screen.check(dropped);
    dropped = undefined;
  }
}

async function takeDrop(file: File): Promise<void> {
  const start = await file.slice(0, 200).text();
  if (/"format"\s*:\s*"deduce-/.test(start) || file.name.endsWith(".proof")) {
    dropped = file;
    go({ screen: "solve", ...(!shown?.game && { ...OF_ONE_LIST, game: "" }) });
  } else if (/^\W*(question|guess)(e?s)?"?[,;\t]/i.test(start) && /\.[ct]sv$/i.test(file.name)) {
    useFile("matrix", file);
  } else {
    // A header and a row of several cells make a table. The settings can take any file in either role.
    const isTable = /\.[ct]sv$/i.test(file.name)
      ? /^(.*[,;\t]){2}.*\r?\n./.test(start)
      : /^\s*\[\s*\{/.test(start);
    useFile(isTable ? "table" : "answers", file);
  }
}

function credits(): HTMLElement {
  return h(
    "footer",
    { className: "quiet" },
    h("p", {}, "Everything is worked out on this device, and nothing is sent anywhere."),
    h("p", {}, h("a", { href: "notices.txt" }, "Licences and credits")),
  );
}

document.body.append(
  h("header", {}, h("h1", {}, "deduce"), tabs),
  h("main", {}, panel.element, stage),
  credits(),
);
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takeDrop(file);
};
onMove(follow);
follow().then(() => navigator.serviceWorker?.register("offline.js").catch(() => {}));
