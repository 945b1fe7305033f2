// How a decision is chosen and how it is put into words.

/** @import { Decision, TermPair } from "../types.js" */
import { field, select } from "../dom.js";

const MUTUAL = ["synonym", "variant", "abbreviation"];

/**
 * The controls for what accepting a pair would mean.
 * @param {string} suggested The relation to start from.
 * @param {TermPair} names What to call the two terms.
 */
export function meaning(suggested, names) {
  const relation = select(
    [
      ["synonym", "Synonyms"],
      ["variant", "Variants"],
      ["abbreviation", "Abbreviation"],
      ["narrower", `${names.b} is narrower`],
      ["broader", `${names.b} is broader`],
      ["related", "Only related"],
      ["antonym", "Opposites"],
    ],
    suggested,
  );
  const direction = select(
    [
      ["both", "Both ways"],
      ["forth", `Only ${names.a} finds ${names.b}`],
      ["back", `Only ${names.b} finds ${names.a}`],
    ],
    "both",
  );
  const fields = [field("Relation", relation), field("In a search", direction)];
  const follow = () => (fields[1].hidden = !MUTUAL.includes(relation.value));
  relation.addEventListener("change", follow);
  follow();

  return {
    fields,

    /** @type {(pair: TermPair) => Decision} */
    accepted(pair) {
      const way = fields[1].hidden ? "both" : direction.value;
      const [a, b] = way === "back" ? [pair.b, pair.a] : [pair.a, pair.b];
      return { a, b, decision: "accept", relation: relation.value, one_way: way !== "both" };
    },
  };
}

/** @type {(pair: TermPair) => Decision} */
export const rejected = ({ a, b }) => ({ a, b, decision: "reject" });

/** @param {Decision} decision */
export function inWords({ a, b, decision, relation = "synonym", one_way }) {
  if (decision === "reject") return "Rejected";
  if (relation === "narrower" || relation === "broader") return `Accepted: ${b} is ${relation}`;
  return `Accepted as ${relation}${one_way ? `, from ${a} to ${b} only` : ""}`;
}
