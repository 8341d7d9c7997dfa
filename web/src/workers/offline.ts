// The service worker. It keeps the app's files, and each list that has been used, for visits without a network.

declare const self: ServiceWorkerGlobalScope;
declare const FILES: string[];
declare const VERSION: string;

/** Other apps may share the host. */
const FAMILY = `deduce ${self.registration.scope} `;
const cache = caches.open(FAMILY + VERSION);

async function keep(files: string[]): Promise<void> {
  await (await cache).addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropEarlierVersions(): Promise<void> {
  const earlier = (await caches.keys()).filter(
    (name) => name.startsWith(FAMILY) && name !== FAMILY + VERSION,
  );
  await Promise.all(earlier.map((name) => caches.delete(name)));
}

async function kept(request: RequestInfo): Promise<Response | undefined> {
  return (await cache).match(request, { ignoreSearch: true, ignoreVary: true });
}

// Some hosts redirect `index.html`, and a redirected response cannot answer a visit.
self.oninstall = (event) => event.waitUntil(keep(FILES.map((file) => (file === "index.html" ? "./" : file))));
self.onactivate = (event) => event.waitUntil(dropEarlierVersions().then(() => self.clients.claim()));
self.onmessage = (event) =>
  event.waitUntil(kept(event.data).then((found) => (found ? undefined : keep([event.data]))));
self.onfetch = (event) => {
  const address = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  event.respondWith(kept(address).then((found) => found ?? fetch(event.request)));
};

export {};
