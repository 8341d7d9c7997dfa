// Writes `dist`: the engine as WebAssembly, the page, its two workers, and the lists that are fetched on demand.

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, parse, posix } from "node:path";
import { promisify } from "node:util";
import { cuss } from "cuss";
import { buildSync } from "esbuild";

const TARGET = "wasm32-unknown-unknown";

async function cargo(line: string, ...paths: string[]): Promise<string> {
  // Searches recurse once a turn, and some games take hundreds of turns.
  const flags = "-C target-feature=+simd128 -C link-arg=-zstack-size=16777216";
  const env = { ...process.env, CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: flags };
  const run = promisify(execFile)("cargo", [...line.split(" "), ...paths], { env });
  run.child.stderr?.pipe(process.stderr);
  return (await run).stdout;
}

async function buildEngine(size: "small" | "full"): Promise<void> {
  const { target_directory } = JSON.parse(await cargo("metadata --no-deps --format-version 1"));
  await cargo(
    `build --locked --package deduce-web --features ${size} --profile web-${size} --target ${TARGET}`,
  );
  const engine = join(target_directory, TARGET, `web-${size}/deduce_web.wasm`);
  await cargo("run --locked --package deduce-web-bindings --example bindings", engine, `generated/${size}`);
}

/** Profane words in English and German. A doubtful one is harmless if Wordle has it as an answer. */
function offensiveWords(): string[] {
  const answers = new Set(readFileSync("../data/wordle/answers.txt", "utf8").split("\n"));
  const english = Object.keys(cuss).filter((word) => cuss[word] > (answers.has(word) ? 1 : 0));
  const listed: Record<string, string[]> = createRequire(import.meta.url)("naughty-words");
  const words = [...english, ...listed.en, ...listed.de].map((word) => word.toLowerCase());
  return [...new Set(words)].filter((word) => /^\p{L}{2,11}$/u.test(word)).sort();
}

/** The mark at the start tells a browser that the text is UTF-8, which not every host does. */
function notices(): string {
  const files = [
    ["deduce", "../LICENSE"],
    ...readdirSync("../data/notices").map((name) => [parse(name).name, `../data/notices/${name}`]),
    ["cuss, for the offensive words", "node_modules/cuss/license"],
    ["naughty-words, likewise", "node_modules/naughty-words/LICENSE"],
    ["idb-keyval", "node_modules/idb-keyval/LICENCE"],
  ];
  return `\ufeff${files.map(([title, file]) => `== ${title}\n\n${readFileSync(file)}`).join("\n\n")}`;
}

function bundle(entryPoints: Record<string, string>, define: Record<string, string> = {}): void {
  buildSync({
    entryPoints,
    define,
    bundle: true,
    minify: true,
    format: "iife",
    outdir: "dist",
    target: "es2022",
  });
}

/** The files under a folder of `dist`, by their addresses. */
function filesIn(folder: string): string[] {
  const entries = readdirSync(join("dist", folder), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => posix.relative("dist", posix.join(file.parentPath, file.name))).sort();
}

/** The page's own code, which fetches the engine from `folder`. */
function bundlePage(folder: string): void {
  const entryPoints = {
    "code/app": "src/main.ts",
    "code/style": "src/style.css",
    "code/worker": "src/workers/engine.ts",
  };
  bundle(entryPoints, { FOLDER: JSON.stringify(folder) });
}

// Each is optimised as one unit, which keeps just one core busy.
await Promise.all([buildEngine("small"), buildEngine("full")]);
writeFileSync("generated/offensive.json", JSON.stringify(offensiveWords()));
rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
writeFileSync("dist/notices.txt", notices());
for (const folder of ["english", "german", "pokedle"]) {
  cpSync(`../data/${folder}`, `dist/lists/${folder}`, { recursive: true });
}
for (const list of ["guesses-2021", "answers-2021", "answers-2022"]) {
  cpSync(`../data/wordle/${list}.txt`, `dist/lists/wordle/${list}.txt`);
}
for (const size of ["small", "full"]) cpSync(`generated/${size}/engine_bg.wasm`, `dist/code/${size}.wasm`);

// The code goes into a folder that is named after the content of all the files.
bundlePage("");
const hash = createHash("sha256");
for (const file of filesIn("")) hash.update(readFileSync(join("dist", file)));
const folder = `code-${hash.digest("hex").slice(0, 12)}/`;
bundlePage(folder);
renameSync("dist/code", `dist/${folder}`);
const page = readFileSync("public/index.html", "utf8").replaceAll('"code/', `"${folder}`);
writeFileSync("dist/index.html", page);

// The service worker keeps these files from the start, and the others once they have been used.
const FILES = [...filesIn(folder).filter((file) => !file.endsWith("full.wasm")), "icon.svg", "manifest.json"];
const known = Object.entries({ PAGE: page, FOLDER: folder, FILES, LISTS: filesIn("lists") });
bundle(
  { offline: "src/workers/offline.ts" },
  Object.fromEntries(known.map(([name, value]) => [name, JSON.stringify(value)])),
);
