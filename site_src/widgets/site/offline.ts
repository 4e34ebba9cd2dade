import { isEmbedded } from "./embedding";

const RECHECK_MS = 1000;

/** Have the site kept for use offline, if it was built for that, once the solver is ready. */
export function keepOffline(): void {
  const savesData = (navigator as { connection?: { saveData?: boolean } }).connection?.saveData;
  if (savesData || isEmbedded || !document.querySelector("meta[name=minimax-offline]")) return;
  setTimeout(() => {
    if (!document.querySelector("[data-solver=ready]")) return keepOffline();
    // Where storage is blocked, the site simply stays an online one.
    askToStore().catch(() => {});
  }, RECHECK_MS);
}

async function askToStore(): Promise<void> {
  const { serviceWorker } = navigator;
  serviceWorker.addEventListener("controllerchange", () =>
    serviceWorker.controller?.postMessage("store"),
  );
  serviceWorker.onmessage = () => document.documentElement.setAttribute("data-offline-ready", "");
  await serviceWorker.register(new URL("../../sw.js", import.meta.url));
  (await serviceWorker.ready).active?.postMessage("store");
}
