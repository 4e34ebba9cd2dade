const RECHECK_MS = 1000;

/** Have the site kept for use offline, if it was built for that, once Python has had its turn. */
export function keepOffline(): void {
  if (!document.querySelector("meta[name=minimax-offline]")) return;
  setTimeout(() => {
    if (document.querySelector("[data-solver=loading], [data-solver=failed]")) return keepOffline();
    // Where storage is blocked, the site simply stays an online one.
    Promise.resolve()
      .then(() => navigator.serviceWorker.register(new URL("../../sw.js", import.meta.url)))
      .catch(() => {});
  }, RECHECK_MS);
}
