// From the repository's root: node tests/browser/run.mjs FOLDER [pytest's arguments]
// FOLDER holds Pyodide in node_modules/ and the Python packages in site/.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, ...args] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(resolve(folder, "node_modules/pyodide/pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/site:/project/tests" } });
pyodide.mountNodeFS("/site", join(resolve(folder), "site"));
pyodide.mountNodeFS("/project", process.cwd());
pyodide.FS.chdir("/project");
pyodide.runPython("import importlib; importlib.invalidate_caches()");
process.exitCode = pyodide.pyimport("browser.testing").run(pyodide.toPy(args));
