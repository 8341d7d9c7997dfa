// Serves `dist` under a folder, as a plain file host would, and opens it in the Chromium that is on the PATH, or with
// BROWSER=firefox in that.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BrowserContextOptions, chromium, firefox, type Page } from "playwright-core";

const FOLDER = "/some/folder/";
const PATIENCE = Number(process.env.PATIENCE ?? 120) * 1000;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
};
const at = (path: string) => new URL(path, import.meta.url).pathname;

/** The command line that `cargo test` has built, or the one in DEDUCE. */
export const DEDUCE = process.env.DEDUCE ?? at("../../target/debug/deduce");
export const isFirefox = process.env.BROWSER === "firefox";
export const scratch = mkdtempSync(join(tmpdir(), "deduce-web-"));

export function command(line: string) {
  return JSON.parse(
    spawnSync(DEDUCE, [...line.split(" "), "--json"], { encoding: "utf8", cwd: scratch }).stdout,
  );
}

export async function site() {
  /** The gzipped size of each file that has been asked for. */
  const served = new Map<string, number>();
  const packed = new Map<string, Buffer>();
  /** A text in the names and the content of the files, and what the host has in its place. */
  let renamed = ["", ""];
  const contentOf = (file: string) => {
    const [before, after] = renamed;
    if (before && file.includes(before)) throw new Error("gone");
    const bytes = readFileSync(at(`../dist/${before ? file.replace(after, before) : file}`));
    return before && /\.(js|html)$/.test(file) ? bytes.toString().replaceAll(before, after) : bytes;
  };
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : path;
    try {
      const body = packed.get(file) ?? gzipSync(contentOf(file));
      packed.set(file, body);
      served.set(file, body.length);
      response.writeHead(200, {
        "content-type": TYPES[extname(file)] ?? "text/plain",
        "content-encoding": "gzip",
      });
      response.end(body);
    } catch {
      served.set(`missing ${file}`, 0);
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const home = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  const path = (program: string) => execFileSync("which", [program], { encoding: "utf8" }).trim();
  // Later releases of Playwright than ours need a later Firefox than the one with long support.
  const browser = await (isFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath: path("firefox-esr") })
    : chromium.launch({ executablePath: path("chromium") }));
  /** Uncaught errors, and requests to anywhere else. */
  const faults: string[] = [];

  /** A first visit, on a phone unless the options say otherwise. */
  async function visit(address = "", options: BrowserContextOptions = {}): Promise<Page> {
    await Promise.all(browser.contexts().map((context) => context.close()));
    const context = await browser.newContext({
      viewport: { width: 360, height: 740 },
      hasTouch: true,
      ...options,
    });
    context.setDefaultTimeout(PATIENCE);
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(home).origin) || faults.push(request.url()),
    );
    const page = await context.newPage();
    // As in Safari, which leaves the app its smallest budget.
    await page.addInitScript("delete Navigator.prototype.deviceMemory");
    // Firefox reports a request that failed even if the page has dealt with that.
    page.on(
      "pageerror",
      ({ message }) => (isFirefox && /^(NetworkError|Failed to load)/.test(message)) || faults.push(message),
    );
    await page.goto(home + address);
    return page;
  }

  /** Makes the host serve a later version of the app, in another folder, and no more of this one. */
  function update(): void {
    renamed = [readdirSync(at("../dist")).find((name) => name.startsWith("code-")) ?? "", "code-later"];
    packed.clear();
  }

  function unplug(): void {
    server.close();
    server.closeAllConnections();
  }

  return { visit, served, faults, update, unplug, close: () => browser.close().then(unplug) };
}

export const textOf = async (page: Page, selector: string) =>
  (await page.locator(selector).first().textContent()) ?? "";
export const settled = (page: Page) => page.waitForSelector('.advice[data-is-final="yes"]');
export const saying = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();
export const fitsWidth = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

/** Adds a guess by keyboard, with the keys for its tiles. */
export async function enter(page: Page, guess: string, keys: string): Promise<void> {
  await page.getByLabel("Guess", { exact: true }).fill(guess);
  await page.keyboard.press("Enter");
  await page.waitForSelector(".tile:focus");
  await page.keyboard.type(keys);
}

/** Each guess in the table of advice, with its average. */
export async function choices(page: Page): Promise<string[][]> {
  await settled(page);
  const rows = await page.locator(".choices tr:has(td)").all();
  return Promise.all(
    rows.map(async (row) => [
      (await row.locator(".name").textContent()) ?? "",
      (await row.locator("td").nth(1).textContent()) ?? "",
    ]),
  );
}

export async function download(page: Page, label: string, name: string): Promise<void> {
  if (isFirefox) {
    // Its driver does not hear of a download, so the test reads what the link points to.
    await page.evaluate("HTMLAnchorElement.prototype.click = function () { window.saved = this.href }; 0");
    await page.getByRole("button", { name: label }).click();
    return writeFileSync(
      join(scratch, name),
      await page.evaluate<string>("fetch(saved).then((own) => own.text())"),
    );
  }
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: label }).tap(),
  ]);
  await file.saveAs(join(scratch, name));
}

export async function drop(page: Page, name: string, text: string): Promise<void> {
  await page.waitForSelector("main h2");
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true }).click();
export const figure = (page: Page, label: string) => textOf(page, `dt:text-is("${label}") + dd`);

/** Waits for what no element shows. */
export async function eventually(holds: () => Promise<unknown>): Promise<void> {
  const end = Date.now() + PATIENCE;
  while (!(await holds())) {
    if (Date.now() > end) throw new Error(`still not so: ${holds}`);
    await new Promise((resume) => setTimeout(resume, 100));
  }
}
