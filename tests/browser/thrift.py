"""What most tests do without, to save processor time. One that is marked `seen_and_heard` has it all."""

from patience_duel.app.table.faces import PREPARE_GAP_MS

# Most tests end before optimised WebAssembly has repaid its compilation. Not for benchmarks.
QUICK_COMPILER = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"

# Pages are still styled, laid out and painted, but the browser has no memory to turn that into pixels.
NO_PIXELS = "--force-gpu-mem-available-mb=1"

# Each sound is still put together from real audio nodes, but nothing plays it.
NO_SPEAKER = """window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 1, 44100); }
  resume() {}
  suspend() {}
};"""

# A face is loaded when its card turns up. Most never do before the test ends.
NO_FACES_AHEAD = f"""{{
  const repeat = setInterval;
  window.setInterval = (call, ms) => repeat(call, ms === {PREPARE_GAP_MS} ? 1e9 : ms);
}}"""
