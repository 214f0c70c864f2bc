// Stands where PyScript expects pyodide.mjs, and starts Pyodide from the files that are already on their way.
import { address, build, fetchRest, files } from "./downloads.js";
import { substitute } from "./substitute.js";
import { dropSnapshot, keepSnapshot, loadSnapshot } from "./snapshot.js";

// Where app/archives.py looks.
const APP = "/lib/app.zip";
const REST = "/lib/rest.zip";
// What every start needs and a snapshot can hold: modules that do not touch the browser.
const PREPARE = `
import sys
sys.path[:] = [sys.path[1], "${APP}", ""]
import base64, html, json, ${build?.snapshot.join()}
sys.meta_path.insert(0, patience_duel.app.archives.Finder())
`;
// All other such modules, which most tables need. See tools/site/parts.py.
const ALL_LOGIC = "patience_duel.app.all_logic";
// PyScript begins by writing out the sources of its package, which the library has compiled.
const PYSCRIPT_SOURCES = /^_path\.write_text\(.*\n/gm;

// Emscripten compiles a tiny module for each of hundreds of functions, though few of them differ.
function remembering(Module) {
  const known = {};
  const construct = (_, [bytes]) => (bytes.length < 256 ? (known[bytes] ??= new Module(bytes)) : new Module(bytes));
  return new Proxy(Module, { construct });
}

async function boot(snapshot) {
  const scripts = ["pyodide.js", "module.js"].map((name) => import(address(build.runtime + name)));
  const [pyodide, module] = await Promise.all(scripts);
  const [wasm, library] = await Promise.all([files.wasm, files.library]);
  let refuse;
  // Pyodide would only log a failure to instantiate, and wait for ever.
  const refused = new Promise((_, reject) => (refuse = reject));
  const instantiate = (_, imports) =>
    WebAssembly.instantiate(wasm, imports).then((instance) => ({ module: wasm, instance }), refuse);
  // Pyodide takes addresses, where the loader has contents.
  const indexURL = address(build.runtime);
  const contents = { [`${indexURL}pyodide.asm.wasm`]: null, [`${indexURL}python_stdlib.zip`]: library };
  const { fetch } = globalThis;
  const answer = async (url, init) => (url in contents ? new Response(contents[url]) : fetch(url, init));
  const restorers = [
    substitute(globalThis, "fetch", answer),
    substitute(WebAssembly, "instantiateStreaming", instantiate),
    substitute(WebAssembly, "Module", remembering(WebAssembly.Module)),
  ];
  const settings = {
    indexURL,
    lockFileContents: build.packages,
    createPyodideModule: module.default,
    _loadSnapshot: snapshot,
  };
  let python;
  try {
    python = await Promise.race([pyodide.loadPyodide(settings), refused]);
  } finally {
    for (const restore of restorers) restore();
  }
  python.FS.writeFile(APP, await files.app, { canOwn: true });
  return python;
}

async function resume() {
  const snapshot = await loadSnapshot();
  try {
    return snapshot && (await boot(snapshot));
  } catch (error) {
    console.warn("Python could not resume, and starts afresh.", error);
    return dropSnapshot();
  }
}

async function startAfresh() {
  const python = await boot();
  python.runPython(PREPARE);
  keepSnapshot(python);
  return python;
}

const keepRest = (python, bytes) => python.FS.writeFile(REST, bytes, { canOwn: true });

function widenSnapshot(python) {
  try {
    if (python.runPython(`"${ALL_LOGIC}" in sys.modules`)) return;
    python.runPython(`import ${ALL_LOGIC}`);
    keepSnapshot(python);
  } catch (error) {
    console.warn("Tables will not open faster next time.", error); // such as a draft with a broken file
  }
}

async function resumeOrStart() {
  const resumed = await resume();
  if (resumed) performance.mark("python-resumed");
  const python = resumed ?? (await startAfresh());
  if (files.rest) keepRest(python, await files.rest);
  // A first start is long enough as it is.
  if (files.rest && resumed) widenSnapshot(python);
  return python;
}

let starting;
export const start = () => (starting ??= resumeOrStart());

export const version = build?.pyodide;

export async function loadPyodide({ stdout, stderr }) {
  const python = await start();
  python.registerJsModule("loader", { fetchRest: () => fetchRest().then((bytes) => keepRest(python, bytes)) });
  python.setStdout({ batched: stdout });
  python.setStderr({ batched: stderr });
  for (const name of ["runPython", "runPythonAsync"]) {
    const run = python[name].bind(python);
    python[name] = (code, options) => run(code.replace(PYSCRIPT_SOURCES, ""), options);
  }
  return python;
}
