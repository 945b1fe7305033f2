// The API key, which is kept for this tab only and never stands in an address.

import { button, element, field, form } from "../dom.js";

/** @type {Promise<boolean> | undefined} */
let asking;

/** @returns {Record<string, string>} */
export function authorization() {
  const key = sessionStorage.getItem("key");
  return key ? { Authorization: `Bearer ${key}` } : {};
}

/**
 * Resolves to whether a key was entered. Requests that are refused together share one dialog.
 * @param {string} refusal What was wrong with the last key, if there was one.
 */
export function askForKey(refusal) {
  asking ??= new Promise((resolve) => {
    const input = element("input", {
      type: "password",
      required: true,
      pattern: " *[!-~]+ *",
      title: "ASCII letters, digits and symbols",
    });
    const enter = () => {
      sessionStorage.setItem("key", input.value.trim());
      dialog.close("entered");
    };
    const controls = [
      field("API key", input),
      element("button", "primary", "Continue"),
      button("Cancel", () => dialog.close()),
    ];
    /** @type {HTMLDialogElement} */
    const dialog = element(
      "dialog",
      { ariaLabel: "This server needs a key" },
      element("h2", {}, "This server needs a key"),
      element("p", "muted", "It is kept until you close this tab."),
      refusal && element("p", { className: "refusal", role: "alert" }, refusal),
      form(controls, enter),
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      asking = undefined;
      resolve(dialog.returnValue === "entered");
    });
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
