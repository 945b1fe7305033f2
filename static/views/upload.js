// Adds the titles of files that are dropped or chosen.

/** @import { Ingested, Visit } from "../types.js" */
import { link } from "../address.js";
import { api } from "../api.js";
import { counted, element, field, fill, number, percent } from "../dom.js";
import { failure, sentence } from "../parts/states.js";

/** @param {Visit} visit */
export function upload({ stats, signal, switchTo }) {
  const collection = element("input", {
    value: stats.read_only ? "default" : stats.collection,
    required: true,
    autocapitalize: "off",
  });
  const column = element("input", { placeholder: "found by itself", autocapitalize: "off" });
  const charset = element("input", { placeholder: "UTF-8", autocapitalize: "off" });
  const abstracts = element("input", { type: "checkbox" });
  const chooser = element("input", { type: "file", multiple: true, className: "unseen" });
  const zone = element(
    "label",
    "dropzone",
    chooser,
    element("b", {}, "Drop files here, or choose them"),
    element(
      "span",
      "muted",
      "One title a line, CSV, Excel, JSON, RIS, MEDLINE, Web of Science or BibTeX",
    ),
  );
  const outcome = element("div", { ariaLive: "polite" });
  let turn = Promise.resolve();

  /** @param {File[]} files */
  const store = async (files) => {
    const name = collection.value.trim();
    const options = {
      field: column.value.trim(),
      charset: charset.value.trim(),
      abstracts: abstracts.checked,
    };
    const what = files.length === 1 ? files[0].name : counted(files.length, "file");
    const label = element("b", {}, `Sending ${what}`);
    const progress = element("progress", { max: 1, value: 0, ariaLabel: "Upload" });
    fill(outcome, element("div", "card stack", label, progress));
    /** @param {number} share */
    const advance = (share) => {
      fill(
        label,
        share < 1 ? `Sending ${what}: ${percent(share)}` : `Counting the words of ${what}…`,
      );
      if (share < 1) progress.value = share;
      else progress.removeAttribute("value");
    };
    try {
      /** @type {Ingested} */
      const reply = await api(name).upload("documents", options, files, advance);
      // The titles are stored, whether or not the header can follow.
      await switchTo(name).catch(() => {});
      fill(outcome, receipt(reply, name));
    } catch (error) {
      fill(
        outcome,
        failure(error, () => send(files)),
      );
    }
  };

  /** @param {File[]} files */
  const send = (files) => {
    if (files.length > 0 && collection.reportValidity()) turn = turn.then(() => store(files));
  };
  chooser.addEventListener("change", () => {
    send([...(chooser.files ?? [])]);
    chooser.value = "";
  });
  addEventListener("drop", (event) => send([...(event.dataTransfer?.files ?? [])]), { signal });
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, () => zone.classList.toggle("over", type === "dragover"), { signal });
  }

  return element(
    "div",
    "stack narrow",
    element("h1", {}, stats.documents > 0 ? "Add titles" : "Start with your titles"),
    element(
      "p",
      "muted",
      "Synonyms are found in your own titles. The more, the better; repeats do no harm.",
    ),
    zone,
    outcome,
    element(
      "div",
      "row options",
      field("Collection, old or new", collection),
      field("Title column", column),
      field("Charset", charset),
      element("label", "check", abstracts, "Count abstracts too"),
    ),
  );
}

/**
 * @param {Ingested} reply
 * @param {string} collection
 */
function receipt({ added, replaced, duplicates, skipped, sources }, collection) {
  const others = Object.entries({ replaced, "already there": duplicates, skipped });
  const rest = others
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${number(count)} ${name}`);
  const files = sources.map(({ file, format, field: column, records, problems }) =>
    element(
      "li",
      {},
      `${file}: ${counted(records, "record")}, read as ${format}${column ? ` with titles from ${column}` : ""}`,
      element(
        "ul",
        {},
        problems.map((it) => element("li", {}, `Line ${it.line}: `, sentence(it.reason))),
      ),
    ),
  );
  return element(
    "section",
    "card stack",
    element("h2", {}, [`${counted(added, "title")} added to ${collection}`, ...rest].join(", ")),
    element("ul", "muted", files),
    element(
      "div",
      "row",
      element(
        "a",
        { className: "button primary", href: link("lookup", { collection }) },
        "Look up a word",
      ),
      element("a", { className: "button", href: link("review", { collection }) }, "Review pairs"),
    ),
  );
}
