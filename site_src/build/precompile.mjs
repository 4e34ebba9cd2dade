// Runs precompile.py in Pyodide, whose bytecode the build machine's Python cannot write.
// Usage: node precompile.mjs stdlib|library|core CORE_DIR OUT_STEM [FAST_STDLIB_ZIP]
// Writes OUT_STEM.zip and, gzipped, OUT_STEM.bin: hosts would unpack a .gz on the way, or not.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { loadPyodide } from "pyodide";

const [task, coreDir, output, stdLibURL] = process.argv.slice(2);
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.FS.mkdirTree("/source/minimax_core");
pyodide.mountNodeFS("/source/minimax_core", coreDir);
pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
pyodide.runPython(`write_${task}("/tmp/out.zip")`);
const archive = pyodide.FS.readFile("/tmp/out.zip");
writeFileSync(`${output}.zip`, archive);
writeFileSync(`${output}.bin`, gzipSync(archive, { level: 9 }));
