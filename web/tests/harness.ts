// Serves `dist` under a folder, as a plain file host would, and opens it in the Chromium that is on the PATH.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const at = (path: string) => new URL(path, import.meta.url).pathname;

/** The command line that `cargo test` has built, or the one in DEDUCE. */
export const DEDUCE = process.env.DEDUCE ?? at("../../target/debug/deduce");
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
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || "index.html" : path;
    try {
      const body = packed.get(file) ?? gzipSync(readFileSync(at(`../dist/${file}`)));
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
  const browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  });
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
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 120) * 1000);
    context.on(
      "request",
      (request) =>
        request
          .url()
          .replace(/^blob:/, "")
          .startsWith(new URL(home).origin) || faults.push(request.url()),
    );
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(home + address);
    return page;
  }

  function unplug(): void {
    server.close();
    server.closeAllConnections();
  }

  return { visit, served, faults, unplug, close: () => browser.close().then(unplug) };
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
