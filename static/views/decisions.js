// What has been decided, and the ways to decide without the queue: by hand, or from a file.

/** @import { Child } from "../dom.js" */
/** @import { Decision, Imported, Visit } from "../types.js" */
import { link, remember } from "../address.js";
import { api } from "../api.js";
import { button, counted, element, field, fill, form, number, select, table } from "../dom.js";
import { inWords, meaning } from "../parts/decision.js";
import { failure, loaded, readOnly, sentence } from "../parts/states.js";

const PAGE = 100;

/** @param {Visit} visit */
export function decisions({ stats, params, signal }) {
  if (stats.read_only) return readOnly(stats);
  const server = api(stats.collection, signal);
  const containing = element("input", {
    type: "search",
    placeholder: "Filter by term",
    ariaLabel: "Filter by term",
    value: params.get("containing") ?? "",
  });
  const ruling = select(
    [
      ["", "All"],
      ["accept", "Accepted"],
      ["reject", "Rejected"],
    ],
    params.get("decision") ?? "",
  );
  ruling.ariaLabel = "Filter by decision";
  const list = element("div");
  const outcome = element("div", { role: "status" });
  let limit = PAGE;

  /** @param {() => Promise<Child | Child[]>} write Gives what to say once it is done. */
  const change = async (write) => {
    fill(outcome, await write().then((said) => element("div", "notice", said), failure));
    refresh();
  };

  /** @param {Decision} decision */
  const row = (decision) => {
    const { a, b } = decision;
    const undo = async () => {
      await server.write("DELETE", "decisions", [decision]);
      const redo = () => server.write("PUT", "decisions", [decision]).then(() => "It is back.");
      return [
        `${a} and ${b} are undecided again. `,
        button("Restore", () => change(redo), "small"),
      ];
    };
    return [
      element("a", { href: link("pair", { a, b }) }, `${a} · ${b}`),
      element("span", decision.decision, inWords(decision)),
      Object.assign(
        button("Undo", () => change(undo), "small"),
        { ariaLabel: `Undo ${a} and ${b}` },
      ),
    ];
  };

  const refresh = () =>
    loaded(list, async () => {
      const filter = { containing: containing.value, decision: ruling.value };
      /** @type {{total: number, decisions: Decision[]}} */
      const { total, decisions: rows } = await server.get("decisions", { ...filter, limit });
      remember(filter);
      if (total === 0) {
        const start = [
          "None yet. ",
          element("a", { href: link("review") }, "Start with the queue"),
          ".",
        ];
        return element(
          "p",
          "muted",
          filter.containing || filter.decision ? "None fits the filter." : start,
        );
      }
      const more = () => {
        limit += PAGE;
        refresh();
      };
      return [
        table("decided", [counted(total, "pair"), "Decision", ""], rows.map(row)),
        rows.length < total && button("Show more", more),
      ];
    });
  for (const control of [containing, ruling]) control.addEventListener("input", refresh);
  refresh();

  return element(
    "div",
    "stack",
    element("h1", {}, "Decisions"),
    outcome,
    element(
      "div",
      "entry",
      element("section", "card", element("div", "row filters", containing, ruling), list),
      element("div", "stack", byHand(server, change), fromFile(server, change)),
    ),
  );
}

/** @typedef {(write: () => Promise<Child | Child[]>) => void} Change */

/**
 * @param {ReturnType<typeof api>} server
 * @param {Change} change
 */
function byHand(server, change) {
  const [a, b] = [0, 1].map(() => element("input", { required: true, autocapitalize: "off" }));
  const { fields, accepted } = meaning("synonym", { a: "A", b: "B" });
  const add = async () => {
    const decision = accepted({ a: a.value.trim(), b: b.value.trim() });
    await server.write("PUT", "decisions", [decision]);
    a.value = b.value = "";
    a.focus();
    return `${decision.a} and ${decision.b}. ${inWords(decision)}.`;
  };
  const controls = [
    field("Term A", a),
    field("Term B", b),
    ...fields,
    element("button", "primary", "Accept"),
  ];
  return element(
    "section",
    "card own",
    element("h2", {}, "Add a pair"),
    form(controls, () => change(add)),
  );
}

/**
 * @param {ReturnType<typeof api>} server
 * @param {Change} change
 */
function fromFile(server, change) {
  const input = element("input", { type: "file", ariaLabel: "Vocabulary file" });
  const send = async () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    /** @type {Imported} */
    const reply = await server.upload("decisions/import", {}, files);
    const kept = `${number(reply.already_accepted)} already accepted, ${number(reply.still_rejected)} still rejected`;
    const unlisted = reply.problem_count - reply.problems.length;
    const problems = [...reply.problems, ...(unlisted > 0 ? [`and ${number(unlisted)} more`] : [])];
    return [
      `${counted(reply.accepted, "pair")} accepted from ${files[0].name} (${kept}).`,
      element(
        "ul",
        {},
        problems.map((it) => element("li", {}, sentence(it))),
      ),
    ];
  };
  input.addEventListener("change", () => change(send));
  return element(
    "section",
    "card",
    element("h2", {}, "Import a vocabulary"),
    element(
      "p",
      "muted",
      "A Solr synonym file, SKOS, or one concept a line with tabs. Pairs that you have decided stay as they are.",
    ),
    input,
  );
}
