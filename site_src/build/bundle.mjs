// Bundles the widgets, the worker and the styles.
// Usage: node bundle.mjs OUT_DIR TREE_CSS DEFINITIONS_JSON
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const [outdir, treeCss, definitions] = process.argv.slice(2);
const define = Object.fromEntries(
  Object.entries(JSON.parse(definitions)).map(([name, value]) => [name, JSON.stringify(value)]),
);
const common = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  legalComments: "none",
  logLevel: "warning",
  outdir,
  define,
};

await Promise.all([
  build({ ...common, entryPoints: { minimax: "widgets/main.ts" }, splitting: true }),
  build({
    ...common,
    entryPoints: {
      worker: "widgets/solver/worker.ts",
      "service-worker": "widgets/site/service-worker.ts",
    },
    external: ["node:*", "ws"],
  }),
  build({
    ...common,
    entryPoints: { minimax: "widgets/styles/main.css" },
    alias: { "core-tree.css": treeCss },
  }),
]);
