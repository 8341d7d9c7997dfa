// The frame of the app: at each change of the state, it loads the game that this names, and draws one screen.

import { quick, useFullEngine } from "./engine.ts";
import { errorLine } from "./errors.ts";
import { chosen, type Game, gameName, loadGame, OF_ONE_LIST, useFile } from "./game.ts";
import { help } from "./help.ts";
import { note, quiet, redraw, type Screen } from "./parts.ts";
import { isOfOurs } from "./protocol.ts";
import { review } from "./review.ts";
import { settings } from "./settings.ts";
import { fill, h } from "./shared.ts";
import { solve } from "./solve.ts";
import { go, keep, linkTo, start, state } from "./state.ts";

const solver = solve();
const SCREENS = new Map<string, [string, Screen]>([
  ["", ["Help", help()]],
  ["review", ["Review", review()]],
  ["solve", ["Solve", solver]],
]);

const [tabs, notice, panel] = [h("nav", { ariaLabel: "Screens" }), h("div", {}), settings()];
const stage = h("div", {}, quiet("Loading…"));
let loaded: { key: string; game: Promise<Game> } | undefined;
let shown: Screen | undefined;

function show(screen: Screen | undefined, instead?: HTMLElement): void {
  if (screen && screen === shown) return;
  shown?.leave();
  shown = screen;
  fill(stage, screen?.element ?? instead);
  panel.element.open ||= !screen;
}

function adoptPastAnswers(): void {
  const linked = state.fields.get("past");
  if (linked && !Object.hasOwn(state.kept.past, gameName()))
    keep("past", { ...state.kept.past, [gameName()]: linked });
}

const screenName = () => [...SCREENS.keys()].find((name) => name === state.fields.get("screen")) ?? "";

async function draw(): Promise<void> {
  adoptPastAnswers();
  const tab = ([name, [label]]: [string, [string, Screen]]) =>
    h("a", { href: linkTo({ screen: name }), ariaCurrent: name === screenName() ? "page" : null }, label);
  redraw(tabs, ...[...SCREENS].map(tab));
  redraw(
    notice,
    state.isUnsaved &&
      note("This browser does not let the page store your files and results, so a reload loses them."),
  );

  const { key } = chosen();
  if (loaded?.key !== key) panel.draw();
  if (gameName() === "own" && Object.keys(state.kept.own.files).length === 0) {
    loaded = undefined;
    return show(
      undefined,
      note("Choose a word list, a table or a matrix above. Files are not part of a link."),
    );
  }
  if (loaded?.key !== key) loaded = { key, game: loadGame() };
  const own = loaded;
  try {
    const game = await own.game;
    if (loaded !== own) return;
    panel.draw(game);
    show(SCREENS.get(screenName())?.[1]);
    shown?.draw(game);
  } catch (error) {
    if (loaded === own) show(undefined, errorLine(error));
  }
}

async function takeDrop(file: File): Promise<void> {
  useFullEngine();
  const game = await loaded?.game.catch(() => undefined);
  if (!game) go({ ...OF_ONE_LIST, game: "", rule: "", mode: "", boards: "" });
  const isNamed =
    isOfOurs(new Uint8Array(await file.slice(0, 200).arrayBuffer())) || file.name.endsWith(".proof");
  const role = isNamed ? "check" : (await quick.ask("role", [(game ?? chosen()).setup, file])).result;
  if (role !== "check") return useFile(role, file);
  go({ screen: "solve" });
  solver.check(file, game ?? chosen());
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
  h("main", {}, panel.element, notice, stage),
  credits(),
);
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  takeDrop(file).catch((error) => fill(notice, errorLine(error)));
};
start(draw)
  .then(() => loaded?.game)
  .catch(() => {})
  .then(() => navigator.serviceWorker?.register("offline.js").catch(() => {}));
