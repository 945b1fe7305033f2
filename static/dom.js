// Builds elements. Strings only ever become text nodes, so no title can turn into markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or just the class names.
 * @param {(Child | Child[])[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, typeof properties === "string" ? { className: properties } : properties);
  fill(node, ...children);
  return node;
}

/**
 * Replaces the content of a node. A child that is false or missing is passed over.
 * @param {Element} node
 * @param {(Child | Child[])[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {string} className
 */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", className, onclick: () => void onclick() }, label);
}

/**
 * @param {[value: string, label: string][]} choices
 * @param {string} value
 */
export function select(choices, value) {
  const options = choices.map(([it, label]) => element("option", { value: it }, label));
  return Object.assign(element("select", {}, options), { value });
}

/**
 * A control under its label.
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return element("label", "field", element("span", {}, label), control);
}

/**
 * @param {Child[]} children
 * @param {() => unknown} submit
 */
export function form(children, submit) {
  const node = element("form", "row", children);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return node;
}

/**
 * @param {string} className
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
export function table(className, headings, rows) {
  const head = headings.map((heading) => element("th", { scope: "col" }, heading));
  const body = rows.map((cells) => element("tr", {}, ...cells.map((it) => element("td", {}, it))));
  const parts = [element("thead", {}, element("tr", {}, head)), element("tbody", {}, body)];
  return element("table", className, parts);
}

/**
 * A bar that is filled to `share`, from 0 to 1.
 * @param {number} share
 * @param {string} className
 */
export function bar(share, className = "") {
  const node = element("span", `bar ${className}`);
  node.style.setProperty("--share", String(share));
  return node;
}

/** @param {number} value */
export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 0 });

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 100)}%`;

/**
 * As in "1 title" and "1,200 titles".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
