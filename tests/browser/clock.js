// Puts one page's time in a test's hands. Playwright's own clock would stay in the context for good.
(() => {
  const realNow = performance.now.bind(performance), realDate = Date.now;
  const {setTimeout: later, clearTimeout: cancel} = window;
  const timers = new Map();
  let skipped = 0, stoppedAt = null, lastId = 0;

  performance.now = () => (stoppedAt ?? realNow()) + skipped;
  // In the tab's storage, so that the date holds across a reload.
  const dateShift = () => Number(sessionStorage.dateShift ?? 0);
  Date.now = () => realDate() + dateShift();

  function arm(id) {
    const timer = timers.get(id);
    cancel(timer.real);
    if (stoppedAt === null) timer.real = later(fire, Math.ceil(timer.due - performance.now()), id);
  }
  function fire(id) {
    const timer = timers.get(id);
    if (timer.repeats) {
      timer.due = performance.now() + timer.ms;
      arm(id);
    } else clearTimeout(id);
    timer.call();
  }
  const starter = repeats => (call, ms = 0) => {
    timers.set(++lastId, {call, ms, repeats, due: performance.now() + ms});
    arm(lastId);
    return lastId;
  };
  [window.setTimeout, window.setInterval] = [starter(false), starter(true)];
  window.clearTimeout = window.clearInterval = id => {
    cancel(timers.get(id)?.real);
    timers.delete(id);
  };
  AbortSignal.timeout = ms => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), ms);
    return controller.signal;
  };
  const armAll = () => timers.forEach((_, id) => arm(id));

  window.clock = {
    setDate(time) { sessionStorage.dateShift = time - realDate(); },
    stop() { stoppedAt = realNow(); armAll(); },
    resume() { skipped -= realNow() - stoppedAt; stoppedAt = null; armAll(); },
    // As after a sleep, each timer that has come due fires once.
    async skip(ms) {
      skipped += ms;
      sessionStorage.dateShift = dateShift() + ms;
      const due = [...timers].filter(([, timer]) => timer.due <= performance.now());
      for (const [id] of due.sort(([, one], [, other]) => one.due - other.due)) {
        if (timers.has(id)) await fire(id);
      }
      armAll();
    },
  };
})();
