/** Runs the core in Pyodide, one job at a time. */
import { loadPyodide, type PyodideInterface } from "pyodide";
import { address, download, inflated, joinLayers } from "./downloads";
import { type Files, importsOf } from "./imports";
import type { Reply, Request } from "./messages";

type RunJob = (job: string, json: string, report: (json: string) => void) => string;

const SANDBOX_BYTES = 512 * 1024 * 1024;
const SECOND_LAYERS_MS = 1000;
const WASM_PAGE_BYTES = 65_536;
const WASM_TYPE = { "content-type": "application/wasm" };
const BESIDE = "/beside";
const isSandbox = self.name === "sandbox";

const send = (reply: Reply) => postMessage(reply);

/** The layers to start with: the first, or all for a reader's own code, which may import anything. */
const layersOf = (archive: Download[]) => (isSandbox ? archive : archive.slice(0, 1));

function progressReporter(files: Download[]): (count: number) => void {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let [arrived, told] = [0, 0];
  return (count) => {
    arrived += count;
    const percent = Math.floor((20 * arrived) / total) * 5;
    if (percent > told) send({ type: "progress", id: 0, json: String(percent) });
    told = percent;
  };
}

/** Answer `fetch` for these addresses, as Pyodide takes its files in no other way. */
function supply(files: Record<string, () => Promise<Response>>): void {
  const { fetch } = self;
  self.fetch = (input, init) => files[String(input)]?.() ?? fetch(input, init);
}

/**
 * Give Pyodide a module that is being compiled already. Left alone, it would start only once its
 * loader has been parsed, and would wait for ever if that failed.
 */
function supplyWebAssembly(compiled: Promise<WebAssembly.Module>, fail: (error: unknown) => void) {
  compiled.catch(fail);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      fail(error);
      return new Promise(() => {});
    }
  };
}

/** Cap the memory. A refusal to grow reaches Python as a MemoryError, before the tab would crash. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * WASM_PAGE_BYTES > SANDBOX_BYTES)
      throw new RangeError();
    return grow.call(this, pages);
  };
}

/** Fetch and import NumPy before a job, whose limits that would pass. The job can go on without. */
async function loadNumpy(pyodide: PyodideInterface): Promise<void> {
  const { numpy } = DOWNLOADS;
  const warn = (cause: string) =>
    send({ type: "warning", message: `This program imports NumPy, ${cause}` });
  if (!numpy) return warn("which this site lacks. In a shell, minimax check can use yours.");
  send({ type: "loading" });
  try {
    const archive = await download(numpy, progressReporter([numpy]));
    pyodide.FS.writeFile("/numpy.zip", new Uint8Array(archive));
    pyodide.runPython(`
import os, sys, zipfile
zipfile.ZipFile("/numpy.zip").extractall("/packages")
os.remove("/numpy.zip")
sys.path.append("/packages")
import numpy, numpy.random`);
  } catch {
    warn("which could not be loaded. Check your connection, and try again.");
  }
  send({ type: "ready" });
}

/** Provide what a reader's program imports: NumPy, and the files beside it. */
async function provideImports(pyodide: PyodideInterface, source: string, files: Files) {
  if (importsOf(source, files).has("numpy")) await loadNumpy(pyodide);
  pyodide.FS.mkdirTree(BESIDE);
  for (const [name, text] of Object.entries(files)) pyodide.FS.writeFile(`${BESIDE}/${name}`, text);
  pyodide.runPython(`
from minimax_core.checker.neighbours import use_folder
use_folder("${BESIDE}")`);
}

/** Load Python and the core, and return the function that runs a job. */
async function start(): Promise<(request: Request) => Promise<string>> {
  if (isSandbox) limitMemory();
  const [stdlibFiles, coreFiles] = [layersOf(DOWNLOADS.stdlib), layersOf(DOWNLOADS.core)];
  const onBytes = progressReporter([
    DOWNLOADS.wasm,
    DOWNLOADS.loader,
    ...stdlibFiles,
    ...coreFiles,
  ]);
  const all = (files: Download[]) => Promise.all(files.map((file) => download(file, onBytes)));
  const wasm = inflated(DOWNLOADS.wasm, onBytes).then((bytes) =>
    WebAssembly.compileStreaming(new Response(bytes, { headers: WASM_TYPE })),
  );
  const broken = new Promise<never>((_, reject) => {
    supplyWebAssembly(wasm, reject);
    addEventListener("unhandledrejection", (event) => {
      event.preventDefault();
      reject(event.reason);
    });
  });
  const [stdlib, core] = [all(stdlibFiles), all(coreFiles)];
  const loader = download(DOWNLOADS.loader, onBytes).then(
    (code) => import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))),
  );
  const [indexURL, stdLibURL] = [address(`${RUNTIME}/`), address("stdlib.zip")];
  supply({
    [`${indexURL}pyodide.asm.wasm`]: async () => new Response(),
    [stdLibURL]: async () => new Response(joinLayers(await stdlib)),
  });
  const loading = loadPyodide({
    indexURL,
    stdLibURL,
    createPyodideModule: async (settings) => (await loader).default(settings),
    // Python has no business with the page's storage or the network.
    jsglobals: { setTimeout, clearTimeout },
    // A reader's moves are kept by their places, so a set of texts must list them alike each time.
    env: isSandbox ? { PYTHONHASHSEED: "0" } : {},
  });
  const arrived = Promise.all([loading, core, stdlib, wasm, loader]);
  const [pyodide, firstCore, firstStdlib] = await Promise.race([arrived, broken]);
  pyodide.FS.writeFile("/core.zip", joinLayers(firstCore));
  // A reader's own code finds the API loaded, as importing it would count towards its limits.
  const runJob: RunJob = pyodide.runPython(`
import gc, sitecustomize, sys
del sys.modules["asyncio"]  # a stand-in: see build/sitecustomize.py
sys.path.insert(0, "/core.zip")
${isSandbox ? "" : "sitecustomize.defer_api()"}
import minimax_core.jobs.tree  # so that the first edit is as quick as the rest
from minimax_core.jobs.dispatch import run_job
gc.freeze()
gc.enable()
gc.set_threshold(100_000)  # a huge tree is many objects, and none of them garbage
run_job`);

  async function addSecondLayers(): Promise<void> {
    const second = (archive: Download[]) =>
      Promise.all(archive.slice(1, 2).map((f) => download(f)));
    const [moreCore, moreStdlib] = await Promise.all([
      second(DOWNLOADS.core),
      second(DOWNLOADS.stdlib),
    ]);
    const stdlibPath = pyodide.runPython("next(p for p in sys.path[1:] if p.endswith('.zip'))");
    pyodide.FS.writeFile("/core.zip", joinLayers([...firstCore, ...moreCore]));
    pyodide.FS.writeFile(stdlibPath, joinLayers([...firstStdlib, ...moreStdlib]));
    // Not importlib.invalidate_caches, which imports much that is in neither layer.
    pyodide.runPython(
      "for f in filter(None, sys.path_importer_cache.values()): f.invalidate_caches()",
    );
    isWhole = true;
  }

  let isWhole = isSandbox;
  let completing: Promise<void> | undefined;
  const complete = () => {
    completing ??= addSecondLayers().finally(() => {
      completing = undefined;
    });
    return completing;
  };
  // A waiting edit comes first. After a failure, the job that needs these layers asks again.
  setTimeout(() => isWhole || complete().catch(() => {}), SECOND_LAYERS_MS);
  let hasProgram = false;
  return async ({ id, job, json, files = {} }) => {
    // A sandbox serves one program: new code gets a new worker.
    const input = isSandbox && !hasProgram ? JSON.parse(json) : {};
    const source = input.source ?? input.board?.source;
    if (source !== undefined) {
      hasProgram = true;
      await provideImports(pyodide, source, files);
    }
    const run = () =>
      runJob(job, json, (progress) => send({ type: "progress", id, json: progress }));
    if (!isWhole && job.startsWith("tree.")) {
      try {
        return run();
      } catch (error) {
        if (!/ImportError|ModuleNotFoundError/.test(String(error))) throw error;
      }
    }
    if (!isWhole) await complete();
    return run();
  };
}

start().then(
  (run) => {
    self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
      const { id } = request;
      try {
        send({ type: "done", id, json: await run(request) });
      } catch (error) {
        send({ type: "crashed", id, reason: String(error).trim().split("\n").at(-1) ?? "" });
      }
    };
    send({ type: "ready" });
  },
  (error) => send({ type: "failed", reason: String(error) }),
);
