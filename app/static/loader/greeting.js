// The first screen as this visitor should see it, before Python can say so: their colours, their language,
// and for a guest, what the game is.
import { build } from "./downloads.js";
import { page, ready } from "./ready.js";

// As app/browser/kit/prefs.py keeps it.
function preference(name) {
  try {
    return JSON.parse(localStorage.getItem(`patience-duel:pref:${name}`)).value;
  } catch {
    return undefined;
  }
}

async function translate(language) {
  const response = await fetch(`${page.dataset.static}locales/${language}.json`);
  const catalogue = await response.json();
  if (ready()) return;
  page.lang = language;
  for (const node of document.querySelectorAll("[data-i18n='']")) {
    const english = (node.dataset.i18n = node.textContent.trim().replace(/\s+/g, " "));
    node.textContent = catalogue[english] ?? english;
  }
}

export function greet() {
  // A page that has a history state was in its room before, and is only being reloaded.
  page.toggleAttribute("data-guest", /^#(join|invite)(=|%)/.test(location.hash) && !history.state);
  if (preference("felt")) page.dataset.felt = preference("felt");
  if (preference("contrast") === true) page.dataset.contrast = "";
  const wanted = [preference("language"), ...navigator.languages].map((tag) => `${tag}`.split("-")[0].toLowerCase());
  const language = wanted.find((code) => code === "en" || build?.languages.includes(code));
  // Python fetches the catalogue too, and says so if that fails.
  if (language && language !== "en") translate(language).catch(() => {});
}
