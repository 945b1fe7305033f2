// Two terms, the evidence on them, and the decision.

/** @import { Comparison, Decision, Visit } from "../types.js" */
import { api } from "../api.js";
import { button, element, fill } from "../dom.js";
import { comparison, confidence, grounds, relation, termsHeading } from "../parts/comparison.js";
import { inWords, meaning, rejected } from "../parts/decision.js";
import { empty, failure, loaded } from "../parts/states.js";

/** @param {Visit} visit */
export function pair({ stats, params, signal }) {
  const [a, b] = ["a", "b"].map((name) => params.get(name)?.trim());
  if (!a || !b)
    return empty("This link names no pair", "Look a word up, and open one of its suggestions.");
  const server = api(stats.collection, signal);
  const controls = element("div", "row controls");
  const trouble = element("div");

  /**
   * @param {string} suggested
   * @param {Decision[]} decisions
   */
  const offer = (suggested, decisions) => {
    /** @type {(method: string, body: Decision[], after: Decision[]) => Promise<void>} */
    const write = async (method, body, after) => {
      try {
        await server.write(method, "decisions", body);
        fill(trouble);
        offer(suggested, after);
        controls.querySelector("button")?.focus();
      } catch (error) {
        fill(trouble, failure(error));
      }
    };
    if (decisions.length > 0) {
      const verdict = element(
        "b",
        { className: decisions[0].decision, role: "status" },
        inWords(decisions[0]),
      );
      return fill(
        controls,
        verdict,
        button("Undo", () => write("DELETE", decisions, [])),
      );
    }
    const { fields, accepted } = meaning(suggested, { a, b });
    const decide = (/** @type {Decision} */ decision) => write("PUT", [decision], [decision]);
    const accept = button("Accept", () => decide(accepted({ a, b })), "primary");
    fill(
      controls,
      accept,
      button("Reject", () => decide(rejected({ a, b }))),
      fields,
    );
  };

  return loaded(element("article", "card pair"), async () => {
    /** @type {Comparison} */
    const reply = await server.get("comparison", { a, b });
    const { opinion } = reply;
    offer(opinion?.relation ?? "synonym", reply.decisions);
    return [
      termsHeading({ a, b }),
      opinion &&
        element(
          "p",
          "row facts",
          relation(opinion.relation),
          confidence(opinion.confidence),
          grounds(opinion),
        ),
      !stats.read_only && controls,
      trouble,
      ...comparison(reply),
    ];
  });
}
