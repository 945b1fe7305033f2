// The rules for a search engine: a file to download, and what had to be left out of it.

/** @import { Params } from "../address.js" */
/** @import { ExportReport, Visit } from "../types.js" */
import { link, remember } from "../address.js";
import { api } from "../api.js";
import { button, counted, element, field, number, select, table } from "../dom.js";
import { empty, loaded, sentence } from "../parts/states.js";

const FORMATS = [
  ["solr", "Solr", "Also Lucene, OpenSearch"],
  ["elasticsearch", "Elasticsearch", "A synonyms set"],
  ["meilisearch", "Meilisearch", "The synonyms setting"],
  ["typesense", "Typesense", "A synonym set"],
  ["postgres", "PostgreSQL", "Rules for dict_xsyn"],
  ["skos", "SKOS", "For thesaurus tools"],
  ["csv", "CSV", "For a spreadsheet"],
  ["jsonl", "JSON Lines", "For your own code"],
];
const CONFIDENCES = ["0.9", "0.8", "0.7", "0.5"];
const PREVIEW_CHARACTERS = 3000;
/** A table of more would stall the page. */
const MOST_LEFT_OUT = 500;

/** @typedef {ReturnType<typeof api>} Server */

/** @param {Visit} visit */
export function exportRules({ stats, params, signal }) {
  const server = api(stats.collection, signal);
  let format = params.get("format") ?? "solr";
  // Nothing can be accepted in a read-only collection, so the usual default would be empty.
  const floor = params.get("min_confidence") ?? (stats.read_only ? "0.8" : "");
  const floors = [...new Set([...CONFIDENCES, floor || CONFIDENCES[0]])];
  const include = select(
    [["", "Accepted pairs only"], ...floors.map((it) => withUndecided(it))],
    floor,
  );
  const result = element("div", "stack");
  const refresh = () => {
    const options = { format, min_confidence: include.value };
    remember(options);
    loaded(result, () => outcome(server, options), "Building the rules…");
  };
  include.addEventListener("change", refresh);
  refresh();

  const choices = FORMATS.map(([value, name, note]) => {
    const radio = element("input", {
      type: "radio",
      name: "format",
      value,
      checked: value === format,
    });
    radio.addEventListener("change", () => {
      format = value;
      refresh();
    });
    return element(
      "label",
      "choice",
      radio,
      element("b", {}, name),
      element("small", "muted", note),
    );
  });
  return element(
    "div",
    "stack",
    element("h1", {}, "Export"),
    element("div", { className: "choices", role: "radiogroup", ariaLabel: "Format" }, choices),
    element("div", "row", field("Include", include)),
    result,
  );
}

/** @type {(floor: string) => [string, string]} */
const withUndecided = (floor) => [
  floor,
  `Accepted, and undecided from ${Math.round(Number(floor) * 100)}% confidence`,
];

/**
 * @param {Server} server
 * @param {Params} options
 */
async function outcome(server, options) {
  /** @type {ExportReport} */
  const { rules, left_out: leftOut } = await server.get("export/report", options);
  if (rules === 0 && leftOut.length === 0) {
    const review = element(
      "a",
      { className: "button primary", href: link("review") },
      "Review pairs",
    );
    return empty("No rules yet", "Accept some pairs, or include undecided ones above.", review);
  }
  const response = await server.request("export", options);
  const name = /filename="([^"]+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  const file = await response.blob();
  const start = (await file.slice(0, 4 * PREVIEW_CHARACTERS).text()).slice(
    0,
    PREVIEW_CHARACTERS + 1,
  );
  const preview = start.length > PREVIEW_CHARACTERS ? `${start.slice(0, -1)}…` : start;
  const fileName = name ?? `synonyms.${options.format}`;
  const address = new URL(server.url("export", options), location.href).href;

  return [
    element(
      "section",
      "card",
      element(
        "div",
        "heading",
        element("h2", {}, counted(rules, "rule")),
        button(`Download ${fileName}`, () => save(file, fileName), "primary"),
      ),
      element("pre", { tabIndex: 0, role: "region", ariaLabel: "Start of the file" }, preview),
      element("p", "muted", "Always current at ", element("code", {}, address)),
    ),
    omissions(leftOut),
  ];
}

/** @param {ExportReport["left_out"]} leftOut */
function omissions(leftOut) {
  if (leftOut.length === 0) return element("p", "muted", "Nothing was left out.");
  const rows = leftOut
    .slice(0, MOST_LEFT_OUT)
    .map(({ a, b, reason }) => [
      element("a", { href: link("pair", { a, b }) }, `${a} · ${b}`),
      sentence(reason),
    ]);
  const rest = () => save(new Blob([JSON.stringify(leftOut, null, 1)]), "left-out.json");
  return element(
    "section",
    "card",
    element("h2", {}, `${number(leftOut.length)} left out`),
    table("left-out", ["Pair", "Why"], rows),
    rows.length < leftOut.length && button("Download the whole list", rest),
  );
}

/**
 * A plain link could not send the API key.
 * @param {Blob} file
 * @param {string} download
 */
function save(file, download) {
  const href = URL.createObjectURL(file);
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
