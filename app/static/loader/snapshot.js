// A copy of Python's memory, taken at an earlier start on this device, from which later visits resume.
//
// It is taken before the game runs, so it holds nothing of any game, and the game draws all its randomness
// from the browser. It serves one version of the code in one version of one browser, and carries a checksum.
import { address, build } from "./downloads.js";
import { page, whenReady } from "./ready.js";

const CACHE = `patience-duel-python ${address("./")}`;
const ENTRY = address("python-memory");
// Each of these addresses is named after its content.
const CODE = [page.dataset.static, ...Object.values(build?.downloads ?? {}).map(({ url }) => url)];
const OWNER = encodeURI([...CODE, navigator.userAgent].join());
// Half of the memory is empty, and only the blocks that are not are stored.
const BLOCK = 1 << 18;

async function checksum(bytes, layout) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return `${OWNER} ${layout} ${hash.join(".")}`;
}

// Undefined if there is none that can be trusted. Storage may be missing, blocked or damaged.
export async function loadSnapshot() {
  try {
    const response = await caches.match(ENTRY, { cacheName: CACHE });
    const [layout, expected] = ["Layout", "Checksum"].map((name) => response.headers.get(name));
    const stored = new Uint8Array(await response.arrayBuffer());
    if ((await checksum(stored, layout)) !== expected) return undefined;
    const { length, starts } = JSON.parse(layout);
    const memory = new Uint8Array(length);
    starts.forEach((start, index) => memory.set(stored.subarray(index * BLOCK, (index + 1) * BLOCK), start));
    return memory;
  } catch {
    return undefined;
  }
}

async function store(memory) {
  const block = (start) => memory.subarray(start, start + BLOCK);
  const words = new Uint32Array(memory.buffer);
  const starts = [];
  for (let start = 0; start < memory.length; start += BLOCK) {
    const end = Math.min(words.length, (start + BLOCK) / 4);
    let word = start / 4;
    while (word < end && !words[word]) word++;
    if (word < end) starts.push(start);
  }
  const layout = JSON.stringify({ length: memory.length, starts });
  const blob = new Blob(starts.map(block));
  const headers = { Layout: layout, Checksum: await checksum(await blob.arrayBuffer(), layout) };
  await (await caches.open(CACHE)).put(ENTRY, new Response(blob, { headers }));
}

export function keepSnapshot(python) {
  try {
    if (!globalThis.caches) return;
    // Set only now: from the start it would put every use of the browser behind a slow proxy.
    python._api.config._makeSnapshot = true;
    const memory = python.makeMemorySnapshot();
    const keep = () => store(memory).then(() => performance.mark("python-stored"), dropSnapshot);
    // Only a memory in which the game did start is worth keeping.
    whenReady(() => setTimeout(keep));
  } catch (error) {
    console.warn("Python will not start faster next time.", error);
  }
}

export async function dropSnapshot() {
  try {
    await caches.delete(CACHE);
  } catch {
    // Then none can be read either.
  }
}
