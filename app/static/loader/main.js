// The loading screen: all that must happen before Python can run.
import { address, build, download, workers } from "./downloads.js";
import { greet } from "./greeting.js";
import { start } from "./interpreter.js";
import { ready, whenReady } from "./ready.js";
import { dropSnapshot, loadSnapshot } from "./snapshot.js";
import { substitute } from "./substitute.js";

const STALLED_MS = 30_000;

const page = document.documentElement;
const panel = document.getElementById("loading");
const retryButton = panel.querySelector("[data-retry]");
let stall;
let failed = false;

// "downloading", "starting", "failed" or "unsupported": the panel marks its parts for each with data-when.
function show(state) {
  panel.dataset.state = state;
  for (const part of panel.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
  if (state === "failed") retryButton.focus();
}

function showProgress(fraction) {
  clearTimeout(stall);
  if (failed) return;
  // A download that hangs reports nothing. If it moves again, the bar comes back.
  stall = setTimeout(() => show("failed"), STALLED_MS);
  panel.querySelector("progress").value = fraction;
  if (panel.dataset.state !== "downloading") show("downloading");
}

function showArrival() {
  clearTimeout(stall);
  if (!failed) show("starting");
}

async function fail(error) {
  if (ready() || failed) return;
  failed = true;
  clearTimeout(stall);
  console.error("The game did not start.", error);
  const unsupported = !globalThis.WebAssembly || error instanceof WebAssembly.CompileError;
  await dropSnapshot();
  // The snapshot may be to blame, so the page tries once without it.
  const resumed = performance.getEntriesByName("python-resumed").length > 0;
  if (resumed && !(await loadSnapshot())) location.reload();
  else show(unsupported ? "unsupported" : "failed");
}

// Without its stylesheet, the first screen would show all its hidden parts.
function failUnstyled() {
  document.querySelector("main").replaceChildren(document.querySelector("h1"), panel);
  fail(new Error("The stylesheet did not arrive."));
}

// The stored build may be what fails, and then the host's is the better hope.
async function retry() {
  const registration = navigator.onLine && (await workers?.getRegistration().catch(() => {}));
  if (registration?.waiting) await registration.unregister();
  location.reload();
}

// Python acts on the marked element as soon as it starts.
function keepPress(event) {
  const pressed = !ready() && event.target.closest("[data-do]");
  if (!pressed) return;
  event.preventDefault();
  document.querySelector("[data-pressed]")?.removeAttribute("data-pressed");
  pressed.setAttribute("data-pressed", "");
}

// PyScript opens databases for packages and files, of which the game has none, and fails where that is blocked.
function lendEmptyDatabase() {
  const answer = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => answer([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const takeBack = substitute(globalThis, "indexedDB", { open: () => answer(database) });
  addEventListener("py:progress", (event) => event.detail === "Loaded Storage" && takeBack());
}

async function startPyScript() {
  lendEmptyDatabase();
  const { hooks } = await import(address(page.dataset.pyscript));
  // An exception in Python reaches nothing but this stream.
  hooks.main.onReady.add(({ io }) => {
    const log = io.stderr;
    io.stderr = (output) => (output instanceof Error && !ready() ? fail(output) : log(output));
  });
}

function load() {
  if (!globalThis.WebAssembly) return fail(new Error("This browser has no WebAssembly."));
  if (build) {
    showProgress(0);
    download(showProgress).then(showArrival, fail);
  }
  // Asking makes the browser style the page, which the downloads need not wait for.
  if (!getComputedStyle(page).getPropertyValue("--pace")) return failUnstyled();
  if (build) start().catch(fail);
  startPyScript().catch(fail);
}

document.addEventListener("click", keepPress, true);
retryButton.addEventListener("click", retry);
addEventListener("unhandledrejection", (event) => fail(event.reason));
// Not sooner, or storing the game for offline use would share the line with starting it.
whenReady(() => workers?.register("sw.js").catch(console.warn));
workers?.addEventListener("controllerchange", () => page.setAttribute("data-new-worker", ""));

greet();
show("downloading");
load();
