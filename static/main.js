// The frame of the page: which collection is open, and which view shows it.

/** @import { Stats, Visit } from "./types.js" */
import { current, link } from "./address.js";
import { api } from "./api.js";
import { counted, element, fill } from "./dom.js";
import { failure } from "./parts/states.js";
import { decisions } from "./views/decisions.js";
import { exportRules } from "./views/export.js";
import { lookup } from "./views/lookup.js";
import { pair } from "./views/pair.js";
import { review } from "./views/review.js";
import { upload } from "./views/upload.js";

/** @type {{name: string, title: string, show: (visit: Visit) => Node, under?: string}[]} */
const VIEWS = [
  { name: "lookup", title: "Look up", show: lookup },
  { name: "pair", title: "Pair", show: pair, under: "lookup" },
  { name: "review", title: "Review", show: review },
  { name: "decisions", title: "Decisions", show: decisions },
  { name: "export", title: "Export", show: exportRules },
  { name: "upload", title: "Add titles", show: upload },
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));
const switcher = /** @type {HTMLSelectElement} */ (document.querySelector("#collection"));
const theme = /** @type {HTMLElement} */ (document.querySelector("#theme"));

let visiting = new AbortController();

/**
 * Settles the view and the collection, and writes them into the address and the header.
 * @param {AbortSignal} signal
 * @param {string | null} wanted
 */
async function frame(signal, wanted) {
  /** @type {{collections: Stats[]}} */
  const { collections } = await api("", signal).get("collections");
  const filled = collections.filter((it) => it.documents > 0).map((it) => it.collection);
  const collection =
    wanted || (["default", "demo"].find((it) => filled.includes(it)) ?? filled[0]) || "default";
  let stats = collections.find((it) => it.collection === collection);
  if (!stats) {
    stats = { collection, documents: 0, words: 0, decisions: 0, version: 0, read_only: false };
    collections.push(stats);
  }

  const { view: name, params } = current();
  const opening = stats.documents > 0 ? "lookup" : "upload";
  const [view] = [name, opening].flatMap((it) => VIEWS.filter((known) => known.name === it));
  history.replaceState(null, "", link(view.name, { ...Object.fromEntries(params), collection }));
  document.title = `${params.get("word") ?? view.title} · ${collection} · synonymy`;

  const tabs = VIEWS.filter((it) => !it.under).map((it) => {
    const ariaCurrent = it.name === (view.under ?? view.name) ? "page" : null;
    return element("a", { href: link(it.name), ariaCurrent }, it.title);
  });
  fill(nav, tabs);
  const options = collections.map(({ collection: value, documents }) =>
    element("option", { value }, `${value} · ${counted(documents, "title")}`),
  );
  fill(switcher, options);
  switcher.value = collection;
  return { view, stats };
}

async function open() {
  visiting.abort();
  visiting = new AbortController();
  const { signal } = visiting;
  try {
    const { view, stats } = await frame(signal, current().params.get("collection"));
    const switchTo = (/** @type {string} */ collection) => frame(signal, collection);
    fill(main, view.show({ stats, params: current().params, signal, switchTo }));
    /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus({
      preventScroll: true,
    });
    scrollTo(0, 0);
  } catch (error) {
    if (!signal.aborted) fill(main, failure(error, open));
  }
}

switcher.addEventListener("change", () => {
  const { view, params } = current();
  location.hash = link(view, { ...Object.fromEntries(params), collection: switcher.value });
});

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem("theme") ?? "";
theme.addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = next === system ? "" : next;
  localStorage.setItem("theme", dataset.theme);
});

// A file that is dragged over any view brings up the one that takes it.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (!["upload", "decisions"].includes(current().view)) location.hash = link("upload");
});
addEventListener("drop", (event) => {
  const isChooser = event.target instanceof HTMLInputElement && current().view === "decisions";
  // The browser would open the file in place of the page.
  if (event.dataTransfer?.files.length && !isChooser) event.preventDefault();
});

addEventListener("hashchange", open);
open();
