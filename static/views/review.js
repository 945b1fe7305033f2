// The queue, one pair at a time, by keyboard.

/** @import { Comparison, Decision, QueuedPair, Visit } from "../types.js" */
import { link } from "../address.js";
import { api } from "../api.js";
import { button, counted, element, fill, number, percent, select } from "../dom.js";
import { comparison, confidence, relation, termsHeading } from "../parts/comparison.js";
import { inWords, meaning, rejected } from "../parts/decision.js";
import { empty, failure, loaded, noTitles, readOnly } from "../parts/states.js";
import { Worklist } from "../parts/worklist.js";

/** @type {[string, string][]} */
const FILTERS = [
  ["", "All relations"],
  ["synonym", "Synonyms"],
  ["variant", "Variants"],
  ["abbreviation", "Abbreviations"],
  ["narrower", "Narrower terms"],
  ["antonym", "Opposites"],
];

/** @param {Visit} visit */
export function review(visit) {
  const { stats, params, signal } = visit;
  if (stats.documents === 0) return noTitles(stats);
  const filter = Object.assign(select(FILTERS, params.get("relation") ?? ""), {
    ariaLabel: "Relation to review",
  });
  filter.addEventListener(
    "change",
    () => (location.hash = link("review", { relation: filter.value })),
  );
  const waiting = "Judging every term of the collection. In a large one this takes a while…";
  const start = async () => {
    const list = new Worklist(api(stats.collection, signal), { relation: filter.value });
    await list.moveTo(0, params.has("fresh"));
    return [
      list.version < stats.version && outdated(filter.value),
      new Desk(visit, list, filter).node,
    ];
  };
  return element(
    "div",
    "stack",
    stats.read_only && readOnly(stats),
    loaded(element("div", "stack"), start, waiting),
  );
}

/** @param {string} relation */
function outdated(relation) {
  const again = element(
    "a",
    { href: link("review", { relation, fresh: true }) },
    "Find them again",
  );
  return element("p", "notice", "Titles have changed since these pairs were found. ", again);
}

/** The current pair, the controls for it, and the pairs around it. */
class Desk {
  #heading = element("div", { ariaLive: "polite" });
  #fields = element("div", "row");
  #evidence = element("div");
  #trouble = element("div");
  #last = element("p", { className: "muted last", role: "status" });
  #count = element("h2");
  #upcoming = element("ol", "upcoming");
  #card = element("article", { className: "card pair", tabIndex: -1 });
  /** @type {(pair: QueuedPair) => Decision} */
  #accepted = rejected;
  /** Keys may come faster than the server answers, so actions wait their turn. */
  #turn = Promise.resolve();

  /**
   * @param {Visit} visit
   * @param {Worklist} list
   * @param {HTMLElement} filter
   */
  constructor({ stats, signal }, list, filter) {
    this.list = list;
    this.server = api(stats.collection, signal);
    this.writable = !stats.read_only;
    this.accept = this.#command("Accept", "A", () => this.#decide(this.#accepted), "primary");
    this.reject = this.#command("Reject", "R", () => this.#decide(rejected));
    this.skip = this.#command("Skip", "J", () => list.moveTo(list.position + 1));
    this.back = this.#command("Back", "K", () => list.moveTo(list.position - 1));
    this.undo = this.#command("Undo", "U", () => list.undo());
    const commands = [this.accept, this.reject, this.skip, this.back, this.undo];
    addEventListener("keydown", (event) => press(event, commands), { signal });
    // A list that kept the focus would take the next key for itself.
    this.#fields.addEventListener("keydown", (event) => {
      if (/^[a-z]$/i.test(event.key)) this.#card.focus();
    });

    const controls = element(
      "div",
      "row controls",
      element("div", "row commands", commands),
      this.#fields,
    );
    fill(this.#card, this.#heading, controls, this.#last, this.#trouble, this.#evidence);
    const aside = element(
      "aside",
      "card",
      element("div", "heading", this.#count, filter),
      this.#upcoming,
    );
    this.node = element("div", "desk", this.#card, aside);
    this.#show();
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {() => Promise<unknown>} action
   * @param {string} [className]
   */
  #command(label, key, action, className) {
    const hint = element("kbd", { ariaHidden: "true" }, key);
    return Object.assign(
      button([label, hint], () => this.#act(action), className),
      { ariaKeyShortcuts: key },
    );
  }

  /** @param {() => Promise<unknown>} action */
  #act(action) {
    this.#turn = this.#turn.then(async () => {
      const before = this.list.current;
      try {
        await action();
        fill(this.#trouble);
      } catch (error) {
        fill(this.#trouble, failure(error));
      }
      if (this.list.current !== before) this.#show();
    });
  }

  /** @param {(pair: QueuedPair) => Decision} decide */
  async #decide(decide) {
    if (this.list.current) await this.list.decide(decide(this.list.current));
  }

  #show() {
    const { current, position, pairs, done, total } = this.list;
    this.accept.disabled = this.reject.disabled = !current || !this.writable;
    this.skip.disabled = position >= pairs.length - 1;
    this.back.disabled = position === 0;
    this.undo.disabled = done.length === 0;
    const last = done.at(-1)?.decision;
    fill(this.#last, last && `${last.a} and ${last.b}. ${inWords(last)}.`);
    fill(this.#count, `${number(total)} to go`);
    const first = Math.max(0, position - 2);
    fill(
      this.#upcoming,
      pairs.slice(first, first + 12).map((pair, at) => this.#row(pair, first + at)),
    );
    if (current) return this.#showPair(current);

    const exportLink = element(
      "a",
      { className: "button primary", href: link("export") },
      "Export the rules",
    );
    fill(
      this.#heading,
      empty("Nothing left to review", "More titles bring more pairs.", exportLink),
    );
    fill(this.#fields);
    loaded(this.#evidence, async () => null, "");
  }

  /** @param {QueuedPair} pair */
  #showPair(pair) {
    const { a, b, gain } = pair;
    const reach =
      gain > 0 && element("span", "muted", `A rule would newly match ${counted(gain, "title")}`);
    const facts = element(
      "p",
      "row facts",
      relation(pair.relation),
      confidence(pair.confidence),
      reach,
    );
    fill(this.#heading, termsHeading(pair), facts);
    const { fields, accepted } = meaning(pair.relation, pair);
    this.#accepted = accepted;
    fill(this.#fields, this.writable && fields);
    loaded(this.#evidence, async () =>
      comparison(/** @type {Comparison} */ (await this.server.get("comparison", { a, b }))),
    );
  }

  /**
   * @param {QueuedPair} pair
   * @param {number} position
   */
  #row(pair, position) {
    const label = [
      element("span", {}, pair.a, element("span", "muted", " · "), pair.b),
      element("span", "muted", percent(pair.confidence)),
    ];
    const open = button(label, () => {
      this.#act(() => this.list.moveTo(this.list.pairs.indexOf(pair)));
      this.#card.focus();
    });
    open.ariaCurrent = String(position === this.list.position);
    return element("li", {}, open);
  }
}

/**
 * Clicks the command that a key stands for, unless the key is meant for something else.
 * @param {KeyboardEvent} event
 * @param {HTMLButtonElement[]} commands
 */
function press(event, commands) {
  const typing = document.activeElement?.matches("input, select, dialog *");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = { ArrowRight: "J", ArrowLeft: "K" }[event.key] ?? event.key.toUpperCase();
  const command = commands.find((it) => it.ariaKeyShortcuts === key);
  // A key that is held down may move on, but must not decide pairs unseen.
  if (!command || (event.repeat && !"JK".includes(key))) return;
  event.preventDefault();
  command.click();
}
