// Python marks the page when it takes input.
export const page = document.documentElement;

export const ready = () => page.hasAttribute("data-ready");

export function whenReady(callback) {
  const observer = new MutationObserver(() => {
    observer.disconnect();
    callback();
  });
  observer.observe(page, { attributeFilter: ["data-ready"] });
}
