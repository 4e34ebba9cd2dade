// Runs precompile.py in Pyodide, whose bytecode the build machine's Python cannot write.
// Usage: node precompile.mjs stdlib|library|core CORE_DIR OUT_ZIP [FAST_STDLIB_ZIP]
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [task, coreDir, output, stdLibURL] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.FS.mkdirTree("/source/minimax_core");
pyodide.mountNodeFS("/source/minimax_core", coreDir);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
pyodide.runPython(`write_${task}("/tmp/out.zip")`);
writeFileSync(output, pyodide.FS.readFile("/tmp/out.zip"));
