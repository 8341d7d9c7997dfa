// The service worker. It keeps the app's files, and each list that has been used, for visits without a network.
//
// The page is part of this script, and names the folder of its own version. So a page never meets another version's engine.

declare const self: ServiceWorkerGlobalScope;
declare const PAGE: string;
declare const FILES: string[];
declare const LISTS: string[];
declare const FOLDER: string;

const HOME = self.registration.scope;
/** Other apps may share the host. */
const FAMILY = `deduce ${HOME} `;
const cache = caches.open(FAMILY + FOLDER);

async function keep(files: string[]): Promise<void> {
  await (await cache).addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

const earlierVersions = async () =>
  (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== FAMILY + FOLDER);

/** Fetches this version's files, and its copy of each that an earlier one fetched on demand. */
async function install(): Promise<void> {
  const wanted = new Set(FILES);
  for (const name of await earlierVersions()) {
    for (const { url } of await (await caches.open(name)).keys()) {
      if (LISTS.includes(url.slice(HOME.length))) wanted.add(url);
      if (url.endsWith("full.wasm")) wanted.add(`${FOLDER}full.wasm`);
    }
  }
  await keep([...wanted]);
}

async function activate(): Promise<void> {
  await Promise.all((await earlierVersions()).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function kept(request: RequestInfo): Promise<Response | undefined> {
  return (await cache).match(request, { ignoreSearch: true, ignoreVary: true });
}

async function respond(request: Request): Promise<Response> {
  if ([HOME, `${HOME}index.html`].includes(request.url.replace(/[?#].*/, ""))) {
    return new Response(PAGE, { headers: { "content-type": "text/html; charset=utf-8" } });
  }
  return (await kept(request.url)) ?? fetch(request);
}

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());
self.onmessage = (event) =>
  event.waitUntil(kept(event.data).then((found) => (found ? undefined : keep([event.data]))));
self.onfetch = (event) => event.respondWith(respond(event.request));

export {};
