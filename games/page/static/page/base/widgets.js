/** @import { Child } from "./dom.js" */
import { API, get } from "./api.js";
import { showDialog } from "./dialogs.js";
import { h, icon } from "./dom.js";
import { t, tIn } from "./language.js";
import { toastError } from "./messages.js";

/**
 * A button that ignores a second click while its action runs, and shows any error as a toast.
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {string} look CSS classes.
 */
export function button(label, action, look = "") {
  const element = h("button", { type: "button", class: `button ${look}` }, ...[label].flat());
  element.addEventListener("click", async () => {
    if (element.classList.contains("busy")) return;
    element.classList.add("busy");
    try {
      await action();
    } catch (error) {
      toastError(error);
    } finally {
      element.classList.remove("busy");
    }
  });
  return element;
}

/** A toolbar button with an icon. @param {string} symbol @param {string} label @param {() => unknown} action */
export function tool(symbol, label, action) {
  const element = button([icon(symbol), h("span", {}, label)], action, "tool");
  element.title = label;
  return element;
}

/** A whole screen that is one narrow panel. @param {string} title @param {Child[]} content */
export function sheet(title, ...content) {
  return h("div", { class: "sheet panel", "data-title": title }, h("h1", {}, title), ...content);
}

/** @param {string} title @param {Child[]} content */
export function panel(title, ...content) {
  return h("section", "panel", h("h2", {}, title), ...content);
}

/** @param {string} title @param {Child[]} content */
export function openDialog(title, ...content) {
  const dialog = h("dialog", { "aria-label": title });
  const close = tool("close", t("Close"), () => dialog.close());
  // Selecting text may end on the backdrop too, which must not close it.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => (beganOutside = event.target === dialog));
  dialog.addEventListener(
    "click",
    ({ target }) => beganOutside && target === dialog && dialog.close(),
  );
  dialog.append(
    h("div", "dialog-head", h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabindex: 0 }, ...content),
  );
  showDialog(dialog);
  return dialog;
}

/**
 * Asks for confirmation of an action that cannot be undone.
 * @param {string} label
 * @param {string} warning
 * @param {() => unknown} action
 */
export function confirmThen(label, warning, action) {
  const agree = () => {
    dialog.close();
    return action();
  };
  const dialog = openDialog(
    label,
    h("p", {}, warning),
    h(
      "div",
      "row",
      button(label, agree, "danger"),
      button(tIn("dismiss", "Cancel"), () => dialog.close()),
    ),
  );
  return dialog;
}

/** A read-only field with a Copy button. @param {string} label @param {string} text */
export function copyable(label, text) {
  const input = h("input", { readonly: true, value: text });
  input.addEventListener("focus", () => input.select());
  const copy = button(t("Copy"), async () => {
    input.focus();
    // Over plain HTTP there is no Clipboard API, so the text is left selected instead.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(text).then(
      () => (copy.textContent = t("Copied")),
      () => input.select(),
    );
  });
  return h("div", "copyable", h("label", "field", h("span", {}, label), input), copy);
}

/** An HTML table. @param {string[]} headings @param {HTMLElement} body @param {string} look */
export function grid(headings, body, look) {
  const head = h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)));
  return h("table", look, h("thead", {}, head), body);
}

/**
 * Shows the first page of a paginated list, and returns a button that loads the next.
 * @template T
 * @param {string} path
 * @param {(results: T[], more: boolean) => void} show
 */
export async function paged(path, show) {
  const load = async () => {
    /** @type {{results: T[], next: string | null}} */
    const { results, next } = await get(path);
    show(results, !!next);
    more.hidden = !next;
    // Use only the path: behind a proxy, the URL's host may not be the public one.
    if (next) path = next.slice(next.indexOf(`${API}/`) + API.length);
  };
  const more = button(t("Show more"), load, "quiet");
  await load();
  return more;
}
