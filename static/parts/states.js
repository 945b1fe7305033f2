// What a view shows while it waits, has nothing to show, or has failed.

/** @import { Child } from "../dom.js" */
/** @import { Stats } from "../types.js" */
import { link } from "../address.js";
import { button, element, fill } from "../dom.js";

/**
 * One of the server's sentences, whose backticks set off terms and names.
 * @param {string} text
 */
export function sentence(text) {
  const whole = text.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  const parts = whole.replace(/[^.?]$/, "$&.").split("`");
  return parts.map((part, at) => (at % 2 ? element("b", {}, part) : part));
}

/**
 * @param {string} heading
 * @param {Child | Child[]} text
 * @param {Child[]} actions
 */
export function empty(heading, text, ...actions) {
  const parts = [element("h2", {}, heading), element("p", "muted", text)];
  return element("div", "card empty", parts, element("div", "row", actions));
}

/** @param {Stats} stats */
export function noTitles({ collection, fault }) {
  if (fault) return failure(new Error(fault));
  return empty(
    `There are no titles in ${collection} yet`,
    "Synonyms are found in your own titles. A few thousand are enough to start with.",
    element("a", { className: "button primary", href: link("upload") }, "Add titles"),
  );
}

/** @param {Stats} stats */
export function readOnly({ collection }) {
  const add = element("a", { href: link("upload") }, "Add your own titles");
  const text = [element("b", {}, `${collection} is read-only.`), " You can look, but not decide. "];
  return element("p", "notice", text, add, " to review their pairs.");
}

/**
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function failure(error, retry) {
  const text = sentence(error instanceof Error ? error.message : String(error));
  const parts = [element("p", {}, text), retry && button("Try again", retry)];
  return element("div", { className: "notice failure", role: "alert" }, parts);
}

/** @type {WeakMap<Element, object>} */
const latest = new WeakMap();

/**
 * Fills `node` with what `load` gives, or with its failure. A later call overtakes an earlier one.
 * @template {HTMLElement} Target
 * @param {Target} node
 * @param {() => Promise<Child | Child[]>} load
 * @param {string} waiting What to say if it takes a while and there is nothing to show yet.
 */
export function loaded(node, load, waiting = "Loading…") {
  const call = {};
  latest.set(node, call);
  node.ariaBusy = "true";
  if (!node.hasChildNodes())
    fill(node, element("p", { className: "waiting", role: "status" }, waiting));
  load()
    .catch((error) => failure(error, () => loaded(node, load, waiting)))
    .then((content) => {
      if (latest.get(node) !== call) return;
      node.ariaBusy = null;
      fill(node, content);
    });
  return node;
}
