// The loading screen: all that must happen before Python can run.
// The build joins all modules of this folder into this file, so their top-level names must differ.
import { showCrash } from "./crash.js";
import { address, build, download, workers } from "./downloads.js";
import { greet } from "./greeting.js";
import { start } from "./interpreter.js";
import { page, ready, whenReady } from "./ready.js";
import { dropSnapshot, loadSnapshot } from "./snapshot.js";
import { substitute } from "./substitute.js";

const STALLED_MS = 30_000;

const panel = document.getElementById("loading");
const retryButton = panel.querySelector("[data-retry]");
let stall;
let failed = false;

// "downloading", "starting" or "failed": the panel marks its parts for each with data-when.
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
  await dropSnapshot();
  // The snapshot may be to blame, so the page tries once without it.
  const resumed = performance.getEntriesByName("python-resumed").length > 0;
  if (resumed && !(await loadSnapshot())) location.reload();
  else show("failed");
}

// Without its stylesheet, the first screen would show all its hidden parts.
function failUnstyled() {
  document.querySelector("main").replaceChildren(document.querySelector("h1"), panel);
  fail(new Error("The stylesheet did not arrive."));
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
  hooks.main.onReady.add(({ interpreter, io }) => {
    interpreter._api.on_fatal = (error) => (ready() ? showCrash() : fail(error));
    const log = io.stderr;
    io.stderr = (output) => (output instanceof Error && !ready() ? fail(output) : log(output));
  });
}

function load() {
  show("downloading");
  if (build) {
    showProgress(0);
    download(showProgress).then(showArrival, fail);
  }
  // Asking makes the browser style the page, which the downloads need not wait for.
  // The build ends its stylesheet with --whole, which one that was cut short lacks.
  if (!getComputedStyle(page).getPropertyValue(build ? "--whole" : "--pace")) return failUnstyled();
  if (build) start().catch(fail);
  startPyScript().catch(fail);
}

document.addEventListener("click", keepPress, true);
addEventListener("unhandledrejection", (event) => fail(event.reason));
// Not sooner, or storing the game for offline use would share the line with starting it.
whenReady(() => workers?.register("sw.js").catch(console.warn));
workers?.addEventListener("controllerchange", () => page.setAttribute("data-new-worker", ""));

greet();
// The script in index.html has tested the browser.
if (panel.dataset.state !== "unsupported") load();
