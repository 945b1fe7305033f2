// The address holds the view, the collection and what is shown, so that any link can be shared.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Params */

/** The view and the parameters of `#/view?name=value`. */
export function current() {
  const [view = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { view, params: new URLSearchParams(query.join("?")) };
}

/**
 * A query string without the empty parameters. A space is `%20`, since `+` may be part of a term.
 * @param {Params} params
 */
export function query(params) {
  const given = Object.entries(params).filter(([, value]) => (value ?? "") !== "");
  return given.map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`).join("&");
}

/**
 * A link to a view, in the open collection unless `params` names another.
 * @param {string} view
 * @param {Params} params
 */
export function link(view, params = {}) {
  return `#/${view}?${query({ collection: current().params.get("collection"), ...params })}`;
}

/**
 * Changes parameters of the address without opening the view anew.
 * @param {Params} changes
 */
export function remember(changes) {
  const { view, params } = current();
  history.replaceState(null, "", link(view, { ...Object.fromEntries(params), ...changes }));
}
