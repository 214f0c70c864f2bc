"""Counts what a page holds on to from round to round."""

from tests.browser.duelling import button
from tests.browser.playing import Table, greedy, perform, wait_phase

# The page's clock and timers run faster by this init script, for real, unlike under a fake clock.
FASTER = """(rate => {
  const now = performance.now.bind(performance);
  performance.now = () => now() * rate;
  for (const name of ["setTimeout", "setInterval"]) {
    const start = window[name];
    window[name] = (callback, ms = 0) => start(callback, ms / rate);
  }
})"""

_PYTHON = """(await (await import(new URL(
  document.documentElement.dataset.static + "loader/main.js", document.baseURI))).start())"""

_COUNT = f"""async () => {{
  const python = {_PYTHON};
  const objects = python.runPython("import gc; gc.collect(); gc.collect(); len(gc.get_objects())");
  return {{
    "Python objects": objects,
    "proxies of Python objects": python._module.pyproxy_alloc_map.size,
    "proxies of JavaScript objects": python._module._hiwire_num_refs(),
  }};
}}"""

# Notes the running timers: the `timeouts`, and the `periods` of the intervals.
NOTE_TIMERS = """{
  const {setTimeout: later, setInterval: every} = window;
  window.timeouts = new Set(), window.periods = new Map();
  window.setTimeout = (callback, ms) => {
    const timer = later(() => (timeouts.delete(timer), callback()), ms);
    return timeouts.add(timer), timer;
  };
  window.setInterval = (callback, ms) => {
    const timer = every(callback, ms);
    return periods.set(timer, ms), timer;
  };
  for (const name of ["clearTimeout", "clearInterval"]) {
    const stop = window[name];
    window[name] = timer => (timeouts.delete(timer), periods.delete(timer), stop(timer));
  }
}"""
# The one interval under 100 ms loads the faces, and then ends.
_SETTLED = """!timeouts.size && [...periods.values()].every(ms => ms >= 100)
  && !document.querySelector(".confetti, .toast, .sparks > *")
  && !Object.keys(localStorage).some(key => key.includes("finished:"))"""


def run_python(page, code):
    """Runs code in the page's own interpreter, and returns its last expression."""
    return page.evaluate(f"async code => {_PYTHON}.runPython(code)", code)


def start_counting(page):
    page.evaluate(f"() => {NOTE_TIMERS}")
    page.evaluate(f"async () => {_PYTHON}._module.enable_pyproxy_allocation_tracing()")


def dom_counters(page, collections=0):
    """Without collections, these include the nodes of past rounds that wait to be freed."""
    session = page.context.new_cdp_session(page)
    for _ in range(collections):
        session.send("HeapProfiler.collectGarbage")
    counters = session.send("Memory.getDOMCounters")
    session.detach()
    return counters


def census(page):
    """Taken once all that ends by itself has ended: effects, timers and the filing of the game."""
    page.wait_for_function(_SETTLED)
    # Python's collection comes first: a past round's objects refer to each other, and hold its nodes.
    page.evaluate(_COUNT)
    counters = dom_counters(page, collections=2)
    return page.evaluate(_COUNT) | {"listeners": counters["jsEventListeners"], "DOM nodes": counters["nodes"]}


def resign(page):
    for label in "Menu", "Resign", "Resign":
        button(page, label).click()
    wait_phase(page, "over")


def short_round(*pages, actions=3):
    """Each page plays a little, and then the first resigns."""
    for page in pages:
        wait_phase(page, "playing")
        for _ in range(actions):
            table = Table(page)
            perform(page, greedy(table), table=table)
    resign(pages[0])
    wait_phase(pages[-1], "over")


def rematch(*pages):
    for page in pages:
        button(page, "Rematch").click()
