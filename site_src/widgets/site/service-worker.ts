/**
 * Serves a release from a cache, and all that the cache lacks from the network. A new release takes
 * over at once, so no failure to store it can keep a reader on an old one. The last release that
 * was stored is kept, for pages that are still open and for when there is no network.
 */

/** Written in front of this script when the site is built. The values are integrity digests. */
declare const SITE: { digest: string; pack: string; files: Record<string, string> };

interface WorkerEvent extends Event {
  request: Request;
  source: { postMessage(message: string): void };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(): Promise<{ url: string; navigate?(url: string): Promise<unknown> }[]>;
  };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = worker.registration;
const PREFIX = `minimax-lab ${scope} `;
const CACHE = `${PREFIX}${RELEASE} ${SITE.digest}`;
const keepsSite = !!SITE.pack;
const HOME = `${scope}index.html`;
let storing = Promise.resolve();

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** Fill this release's cache, unless it is whole already. */
async function store(): Promise<void> {
  if (await caches.match(HOME, { cacheName: CACHE })) return;
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]: [string, string]) => {
    // What the page has just loaded is not sent again. The digest shows whether it is this release's.
    const get = (mode: RequestCache) => fetch(scope + path, { integrity, cache: mode });
    const response = await get("force-cache").catch(() => get("reload"));
    await cache.put(
      scope + path,
      new Response(await response.blob(), { headers: response.headers }),
    );
  };
  // A host may hide a file, such as _redirects. But pages are no use without the solver.
  await Promise.all(
    Object.entries(SITE.files).map((file) =>
      file[0].startsWith("assets/minimax/") ? keep(file) : keep(file).catch(() => {}),
    ),
  );
  const pack = await fetch(`${scope}offline.bin`, { integrity: SITE.pack, cache: "no-cache" });
  const { "index.html": home, ...others }: Record<string, [string, string]> = await new Response(
    pack.body?.pipeThrough(new DecompressionStream("gzip")),
  ).json();
  const put = ([path, [type, text]]: [string, [string, string]]) =>
    cache.put(scope + path, new Response(text, { headers: { "content-type": type } }));
  // Pages come after what they load. The home page comes last, and marks the release as whole.
  const texts = Object.entries(others);
  await Promise.all(texts.filter(([path]) => !path.endsWith(".html")).map(put));
  await Promise.all(texts.filter(([path]) => path.endsWith(".html")).map(put));
  if (home) await put(["index.html", home]);
}

/** Delete older releases but the last whole one. If the site is no longer kept offline, delete all. */
async function activate(): Promise<void> {
  const older = (await ownCaches()).filter((name) => name !== CACHE);
  const homes = await Promise.all(older.map((cacheName) => caches.match(HOME, { cacheName })));
  const kept = keepsSite ? older.findLast((_, place) => homes[place]) : undefined;
  await Promise.all(older.filter((name) => name !== kept).map((name) => caches.delete(name)));
  if (keepsSite) return worker.clients.claim();
  await worker.registration.unregister();
  for (const page of await worker.clients.matchAll()) page.navigate?.(page.url.split("#")[0] ?? "");
}

/** The response for an address from the first of the named caches that has it. */
async function stored(url: URL, names: string[]): Promise<Response | undefined> {
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  for (const cacheName of names) {
    const kept = await caches.match(file, { cacheName });
    if (kept) return kept;
    if (await caches.match(`${file}/index.html`, { cacheName }))
      return Response.redirect(`${file}/${url.search}`);
  }
  return undefined;
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  // Scripts ask for each other by release, or by names that hold a digest.
  const release = url.searchParams.get("v");
  const names = (await ownCaches()).reverse().filter((n) => n.startsWith(PREFIX + (release ?? "")));
  const kept = await stored(url, release ? names : [CACHE]);
  if (kept) return kept;
  const sent = await fetch(request).catch(() => undefined);
  if (sent?.ok && request.url.endsWith(`/${DOWNLOADS.numpy?.path}`)) {
    // NumPy is large and few need it, so it is stored only now. A full storage is no failure.
    const copy = sent.clone();
    caches
      .open(CACHE)
      .then((cache) => cache.put(request.url, copy))
      .catch(() => {});
  }
  const isGone = !sent || (sent.status === 404 && url.pathname.includes("/assets/"));
  return (isGone && (await stored(url, names))) || sent || Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A page sends one when its solver is ready. Each gets a try, since the one under way may fail.
worker.addEventListener("message", (event) => {
  if (!keepsSite) return;
  const tell = () => event.source.postMessage("stored");
  storing = storing
    .then(store)
    .then(tell)
    .catch(() => {});
  event.waitUntil(storing);
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (keepsSite && request.method === "GET" && request.url.startsWith(scope)) {
    event.respondWith(respond(request));
  }
});

export {};
