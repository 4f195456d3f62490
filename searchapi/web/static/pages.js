// Going from page to page without a reload, so that the next pair can be fetched while this one is read.

const main = document.querySelector("main");
const preloaded = new Map();
let shown = location.pathname + location.search;

async function fetchPage(url) {
  const response = await fetch(url, { headers: { Accept: "text/html" } });
  return { url: response.url, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

export function preload() {
  preloaded.clear();
  for (const { href } of main.querySelectorAll("a[data-preload]")) {
    preloaded.set(href, fetchPage(href).catch(() => null));
  }
}

export function forgetPreloaded() {
  preloaded.clear();
}

export async function go(address) {
  const href = new URL(address, location).href;
  const early = await preloaded.get(href);
  // Any page but a pair may list what has just been decided.
  const { url, page } = early?.page.querySelector("[data-pair]") ? early : await fetchPage(href);
  if (!page.getElementById("toast")) return location.assign(url);
  const isSamePage = url === location.href;
  if (!isSamePage) history.pushState(null, "", url);
  shown = location.pathname + location.search;
  document.title = page.title;
  document.querySelector(".top nav").replaceWith(page.querySelector(".top nav"));
  main.replaceChildren(...page.querySelector("main").childNodes);
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  if (!isSamePage) scrollTo(0, 0);
  preload();
}

addEventListener("popstate", () => {
  if (location.pathname + location.search !== shown) location.reload();
});
addEventListener("pageshow", (event) => {
  if (event.persisted && !main.querySelector("textarea")) location.reload();
});
