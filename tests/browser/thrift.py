"""What most tests do without, to save processor time. One that is marked `seen_and_heard` has it all."""

from patience_duel.app.table.faces import PREPARE_GAP_MS

from tests.browser.harness import HIDDEN_ADDRESSES

# Most tests end before optimised code has repaid its compilation. Not for benchmarks.
QUICK_COMPILER = (
    "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"
    " --no-maglev --no-turbofan --no-flush-bytecode --min-semi-space-size=32"
)

# Handing work to another process or thread only pays while a core is free.
FEW_HANDOVERS = (
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    f"--disable-features={HIDDEN_ADDRESSES},ScriptStreaming,BackgroundResourceFetch,RenderDocument"
    ",SpareRendererForSitePerProcess",
)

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
