// A search box that completes the word being typed.

/** @import { WordCount } from "../types.js" */
import { element, fill, form, number } from "../dom.js";

/**
 * @param {string} value
 * @param {(prefix: string) => Promise<WordCount[]>} complete
 * @param {(text: string) => void} submit
 */
export function searchBox(value, complete, submit) {
  const list = element("ul", { id: "completions", role: "listbox", ariaLabel: "Completions" });
  const input = element("input", {
    type: "search",
    role: "combobox",
    value,
    placeholder: "A word or a phrase",
    ariaLabel: "Word or phrase",
    ariaAutoComplete: "list",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    autofocus: !value,
  });
  input.setAttribute("aria-controls", list.id);

  /** @type {WordCount[]} */
  let offered = [];
  let active = -1;

  /** @type {(words: WordCount[], chosen?: number) => void} */
  const offer = (words, chosen = -1) => {
    [offered, active] = [words, chosen];
    const options = words.map(({ word, count }, at) => {
      const properties = {
        id: `completion-${at}`,
        role: "option",
        ariaSelected: `${at === active}`,
      };
      const option = element("li", properties, word, element("span", "muted", number(count)));
      // A click would come too late: the list closes when the box loses the focus.
      option.addEventListener("mousedown", () => choose(word));
      return option;
    });
    fill(list, options);
    list.hidden = words.length === 0;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  };

  /** @param {string} text */
  const choose = (text) => {
    offer([]);
    if (text.trim()) submit(text.trim());
  };

  input.addEventListener("input", async () => {
    const typed = input.value;
    const start = typed.lastIndexOf(" ") + 1;
    offer(offered);
    // The lookup itself will say what is wrong.
    const words = start < typed.length ? await complete(typed.slice(start)).catch(() => []) : [];
    if (input.value !== typed || document.activeElement !== input) return;
    offer(words.map((it) => ({ ...it, word: typed.slice(0, start) + it.word })));
  });
  input.addEventListener("keydown", (event) => {
    if (offered.length === 0) return;
    if (event.key === "ArrowDown") offer(offered, (active + 1) % offered.length);
    else if (event.key === "ArrowUp") offer(offered, (active < 1 ? offered.length : active) - 1);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", () => offer([]));
  offer([]);

  const controls = [
    element("div", "combobox", input, list),
    element("button", "primary", "Look up"),
  ];
  const node = form(controls, () => choose(offered[active]?.word ?? input.value));
  return Object.assign(node, { role: "search" });
}
