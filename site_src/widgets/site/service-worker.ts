/**
 * Serves one whole release from a cache. A release is taken on only once every file of it has
 * arrived with the right digest. The one before is kept, for pages that are still open.
 */

/** Written in front of this script when the site is built. */
declare const SITE: { digest: string; files: Record<string, string> };

interface WorkerEvent extends Event {
  request: Request;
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
const keepsSite = Object.keys(SITE.files).length > 0;

async function ownCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const keep = async ([path, integrity]: [string, string]) => {
    const response = await fetch(scope + path, { integrity, cache: "no-cache" });
    // A host may redirect index.html, and a browser refuses to navigate to such a response.
    await cache.put(
      scope + path,
      new Response(await response.blob(), { headers: response.headers }),
    );
  };
  const outcomes = await Promise.allSettled(Object.entries(SITE.files).map(keep));
  if (outcomes.some(({ status }) => status === "rejected")) {
    await caches.delete(CACHE);
    throw new Error("The release is incomplete, so the one before stays in use.");
  }
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await ownCaches()).filter((name) => name !== CACHE);
  const outdated = keepsSite ? older.slice(0, -1) : [...older, CACHE];
  await Promise.all(outdated.map((name) => caches.delete(name)));
  if (keepsSite) return worker.clients.claim();
  await worker.registration.unregister();
  for (const page of await worker.clients.matchAll()) page.navigate?.(page.url.split("#")[0] ?? "");
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  // Scripts ask for each other by release, or by names that hold a digest.
  const release = url.searchParams.get("v") ?? "";
  const isAsset = url.pathname.includes("/assets/");
  const names = [CACHE, ...(isAsset ? await ownCaches() : [])];
  for (const cacheName of names.filter((name) => name.startsWith(PREFIX + release))) {
    const kept = await caches.match(file, { cacheName });
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (keepsSite && request.method === "GET" && request.url.startsWith(scope)) {
    event.respondWith(respond(request));
  }
});

export {};
