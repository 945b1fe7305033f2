// Two terms side by side: a picture of the company that they keep, and titles with both marked.

/** @import { Comparison, Context, MarkedExample, Opinion, TermPair } from "../types.js" */
import { link } from "../address.js";
import { bar, counted, element, number, percent } from "../dom.js";

/** @param {string} name */
export const relation = (name) => element("span", `badge ${name}`, name);

/** @param {number} share */
export const confidence = (share) => element("span", "confidence", bar(share), percent(share));

/** @param {TermPair} pair */
export function termsHeading({ a, b }) {
  /** @type {(word: string, className: string) => Node} */
  const term = (word, className) =>
    element("a", { className, href: link("lookup", { word }) }, word);
  return element("h1", "terms", term(a, "a"), element("span", "muted", " and "), term(b, "b"));
}

/** @param {Opinion} opinion */
export function grounds({ evidence: { g7, g10, dictionary } }) {
  const scores = g7 !== undefined && g10 !== undefined && `G7 ${number(g7)} · G10 ${number(g10)}`;
  return [scores, dictionary].map((it) => it && element("span", "muted", it));
}

/** @param {Comparison} pair */
export function comparison(pair) {
  const { a, b } = pair;
  return [
    element("h2", {}, "The company they keep"),
    picture(pair),
    element(
      "div",
      "examples",
      titles(`With ${a.term}`, a.count, a.examples),
      titles(`With ${b.term}`, b.count, b.examples),
      pair.together > 0
        ? titles("With both", pair.together, pair.examples)
        : element("p", "muted", "No title holds both."),
    ),
  ];
}

/**
 * Two overlapping sets of words. A bar is the share of a term's titles that hold the word.
 * @param {Comparison} pair
 */
function picture({ a, b, shared }) {
  /** @param {Context} context */
  const shares = ({ n_a, n_b }) => [n_a / (a.count || 1), n_b / (b.count || 1)];
  const widest = Math.max(...[a.only, shared, b.only].flat().flatMap(shares));

  /** @param {Context} context */
  const row = (context) => {
    const [left, right] = shares(context).map((share) => Math.sqrt(share / widest));
    const title = `${number(context.n_a)} with ${a.term}, ${number(context.n_b)} with ${b.term}`;
    const bars = element("span", { className: "bars", role: "img", ariaLabel: title });
    bars.append(...(left ? [bar(left, "a")] : []), ...(right ? [bar(right, "b")] : []));
    return element(
      "li",
      { title: `${context.word}: ${title}` },
      element("span", "word", context.word),
      bars,
    );
  };

  /** @type {(className: string, heading: string, contexts: Context[]) => Node} */
  const region = (className, heading, contexts) =>
    element(
      "section",
      className,
      element("h3", { title: heading }, heading),
      contexts.length ? element("ul", {}, contexts.map(row)) : element("p", "muted", "none"),
    );

  return element(
    "figure",
    {},
    element(
      "div",
      "venn",
      region("only-a", `Only ${a.term}`, a.only),
      region("shared", "Shared", shared),
      region("only-b", `Only ${b.term}`, b.only),
    ),
    element(
      "figcaption",
      "muted",
      "The longer a bar, the more of that term's titles hold the word.",
    ),
  );
}

/**
 * @param {string} heading
 * @param {number} count
 * @param {MarkedExample[]} examples
 */
function titles(heading, count, examples) {
  const items = examples.map((example) => element("li", { dir: "auto" }, marked(example)));
  const none = count > 0 ? "Every such title holds both." : "No title holds it.";
  return element(
    "section",
    {},
    element("h3", {}, heading, element("span", "muted", ` · ${counted(count, "title")}`)),
    items.length ? element("ul", {}, items) : element("p", "muted", none),
  );
}

/**
 * The title in pieces. Where one term lies inside the other, the longer is marked.
 * @param {MarkedExample} example
 */
function marked(example) {
  const bytes = new TextEncoder().encode(example.title);
  /** @type {(start: number, end?: number) => string} */
  const text = (start, end) => new TextDecoder().decode(bytes.subarray(start, end));
  const sides = /** @type {const} */ (["a", "b"]);
  const places = sides.flatMap((side) =>
    example[side].map(([start, end]) => ({ side, start, end })),
  );
  places.sort((x, y) => x.start - y.start || y.end - x.end);
  const pieces = [];
  let done = 0;
  for (const { side, start, end } of places) {
    if (start < done) continue;
    pieces.push(text(done, start), element("mark", side, text(start, end)));
    done = end;
  }
  return [...pieces, text(done)];
}
