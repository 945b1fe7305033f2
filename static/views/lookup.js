// One term: its typed suggestions, beside the paper's G7 and G10 lists.

/** @import { Suggestions, Synonyms, Visit, WordCount } from "../types.js" */
import { link, remember } from "../address.js";
import { api, Problem } from "../api.js";
import { button, counted, element, number, table } from "../dom.js";
import { confidence, relation } from "../parts/comparison.js";
import { searchBox } from "../parts/completion.js";
import { empty, loaded, noTitles, sentence } from "../parts/states.js";

/** @typedef {ReturnType<typeof api>} Server */

/** The confidence down to which weaker suggestions are listed. */
const WEAK = 0.01;

/** @param {Visit} visit */
export function lookup({ stats, params, signal }) {
  if (stats.documents === 0) return noTitles(stats);
  const server = api(stats.collection, signal);
  const word = params.get("word")?.trim() ?? "";

  /** @type {(prefix: string, limit?: number) => Promise<WordCount[]>} */
  const complete = async (prefix, limit = 8) =>
    /** @type {{words: WordCount[]}} */ (await server.get("words", { prefix, limit })).words;
  const search = searchBox(word, complete, (it) => (location.hash = link("lookup", { word: it })));

  if (word) {
    const waiting = "Reading the titles. The first lookup takes the longest…";
    const answer = loaded(element("div"), () => entry(server, word, params).catch(absent), waiting);
    return element("div", "stack", search, answer);
  }
  // The commonest short words tend to be symbols and units.
  const openers = async () => {
    const words = (await complete("", 60)).filter((it) => it.word.length > 4);
    return words.slice(0, 12).map((it) => chip(it.word));
  };
  const size = `${counted(stats.documents, "title")} and ${counted(stats.words, "word")}`;
  return element(
    "div",
    "welcome",
    element("h1", {}, "What else do your titles call it?"),
    element(
      "p",
      "muted",
      `Synonyms, spellings and abbreviations among the ${size} of ${stats.collection}.`,
    ),
    search,
    loaded(element("div", "chips"), openers),
  );
}

/** @param {string} word */
const chip = (word) => element("a", { className: "chip", href: link("lookup", { word }) }, word);

/** @param {unknown} error */
function absent(error) {
  if (!(error instanceof Problem) || !["unknown_word", "stop_word"].includes(error.code))
    throw error;
  const text = error.message.replace(/; did you mean .*/s, ". Did you mean one of these?");
  return empty("No answer for this one", sentence(text), ...error.near.map(chip));
}

/**
 * @param {Server} server
 * @param {string} word
 * @param {URLSearchParams} params
 */
async function entry(server, word, params) {
  /** @type {(weak: boolean) => Promise<Suggestions>} */
  const ask = (weak) =>
    server.get("suggestions", { word, min_confidence: weak ? WEAK : null, limit: 15 });
  const weak = params.has("weak");
  /** @type {[Suggestions, Suggestions]} */
  const [reply, opposites] = await Promise.all([
    ask(weak),
    server.get("suggestions", { word, relation: "antonym", limit: 5 }),
  ]);

  const list = element("div", {}, suggestions(reply));
  const weaker = toggle("Show weaker ones", weak, (on) => {
    remember({ weak: on || null });
    loaded(list, async () => suggestions(await ask(on)));
  });
  const antonyms = opposites.suggestions.map(({ term }) =>
    element("a", { className: "chip", href: link("pair", { a: reply.term, b: term }) }, term),
  );
  const forms = reply.forms.length > 0 ? ` · also written ${reply.forms.join(", ")}` : "";
  return [
    element("h1", {}, reply.term),
    element("p", "muted lead", `In ${counted(reply.count, "title")}${forms}`),
    element(
      "div",
      "entry",
      element(
        "section",
        "card",
        element("div", "heading", element("h2", {}, "Suggestions"), weaker),
        list,
        antonyms.length > 0 && element("div", "chips", element("h3", {}, "Opposites"), antonyms),
      ),
      measures(server, reply.term, params.has("raw")),
    ),
  ];
}

/** @param {Suggestions} reply */
function suggestions({ term: a, suggestions: rows, reason = "" }) {
  if (rows.length === 0) {
    const tooWeak = reason.includes("min_confidence");
    return element("p", "muted", tooWeak ? "No term is likely to stand for it." : sentence(reason));
  }
  const cells = rows.map((row) => [
    [
      element("a", { className: "term", href: link("pair", { a, b: row.term }) }, row.term),
      element("small", "muted", row.evidence.shared_contexts.slice(0, 5).join(", ")),
    ],
    relation(row.relation),
    row.accepted ? element("span", "badge accept", "accepted") : confidence(row.confidence),
    number(row.count),
  ]);
  return table(
    "suggestions",
    ["Term and shared contexts", "Relation", "Confidence", "Titles"],
    cells,
  );
}

/**
 * @param {Server} server
 * @param {string} word
 * @param {boolean} raw
 */
function measures(server, word, raw) {
  /** @param {boolean} unscreened */
  const lists = async (unscreened) => {
    /** @type {(measure: string) => Promise<Synonyms>} */
    const ask = (measure) => server.get("synonyms", { word, measure, screen: !unscreened });
    try {
      const [g7, g10] = await Promise.all([ask("g7"), ask("g10")]);
      if (g7.candidates.length === 0) {
        return element(
          "p",
          "muted",
          unscreened ? "Every word shares a title with it." : "No likely word stays apart from it.",
        );
      }
      return element("div", "measures", ranking("G7", g7), ranking("G10", g10));
    } catch (error) {
      if (!(error instanceof Problem) || error.code !== "several_words") throw error;
      return element("p", "muted", "These measures compare single words, and this is a phrase.");
    }
  };
  const body = loaded(element("div"), () => lists(raw));
  const unscreened = toggle("Unscreened", raw, (on) => {
    remember({ raw: on || null });
    loaded(body, () => lists(on));
  });
  return element(
    "section",
    "card",
    element("div", "heading", element("h2", {}, "Never in the same title"), unscreened),
    element(
      "p",
      "muted",
      "Words that keep the same company, by the measures of Lewis, Baxendale and Bennett.",
    ),
    body,
  );
}

/**
 * @param {string} name
 * @param {Synonyms} reply
 */
function ranking(name, { word: a, candidates }) {
  const rows = candidates.map(({ word: b, score }) => [
    element("a", { href: link("pair", { a, b }) }, b),
    number(score),
  ]);
  return table("ranking", [name, "Score"], rows);
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean) => void} change
 */
function toggle(label, on, change) {
  const flip = () => {
    node.ariaPressed = String(node.ariaPressed !== "true");
    change(node.ariaPressed === "true");
  };
  const node = Object.assign(button(label, flip, "small"), { ariaPressed: String(on) });
  return node;
}
