/** @import { Child, Value } from "./dom.js" */
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { explain } from "./messages.js";

let notes = 0;

/**
 * A form whose controls are named as the API's fields, so that errors find their places.
 * @param {Child[]} content
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<string | void>} action May answer with news.
 * @param {string} look
 */
export function form(content, label, action, look = "primary") {
  const trouble = h("p", { class: "error", role: "alert" });
  const news = h("p", { class: "news", role: "status" });
  const submit = h("button", `button ${look}`, label);
  const element = h("form", {}, ...content, h("div", {}, trouble, news, submit));
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.classList.contains("busy")) return;
    submit.classList.add("busy");
    trouble.textContent = news.textContent = "";
    clearErrors(element);
    try {
      const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
      news.textContent = (await action(Object.fromEntries(values))) ?? "";
    } catch (error) {
      const errors = Object.entries(error instanceof Problem ? error.errors : {});
      const homeless = errors.filter(([name, texts]) => !showError(element, name, texts.join(" ")));
      trouble.textContent = errors.length
        ? homeless.flatMap(([, texts]) => texts).join(" ")
        : explain(error);
      element.querySelector(/** @type {"input"} */ ("[aria-invalid]"))?.focus();
    } finally {
      submit.classList.remove("busy");
    }
  });
  return element;
}

/** @param {HTMLFormElement} element @param {string} name @param {string} text */
function showError(element, name, text) {
  const control = element.elements.namedItem(name);
  if (!(control instanceof HTMLElement && control.offsetParent)) return false;
  const id = `note-${++notes}`;
  control.closest("label")?.after(h("p", { class: "error field-error", id }, text));
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", id);
  return true;
}

/** @param {HTMLFormElement} element */
function clearErrors(element) {
  for (const note of element.querySelectorAll(".field-error")) note.remove();
  for (const control of element.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  return h("label", "field", h("span", {}, label), control);
}

/** @param {string} label @param {string} name @param {Record<string, Value>} attributes */
export function field(label, name, attributes = {}) {
  return labelled(label, h("input", { name, required: true, ...attributes }));
}

/**
 * @param {string} name
 * @param {[string | number, string][]} choices Each a value and its label.
 * @param {string | number | null} [chosen]
 */
export function select(name, choices, chosen) {
  const options = choices.map(([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label),
  );
  return h("select", { name }, ...options);
}

/** @param {string} label @param {string} name @param {boolean} checked @param {boolean} disabled */
export function checkbox(label, name, checked, disabled = false) {
  const box = h("input", { type: "checkbox", name, checked, disabled });
  return h("label", "check", box, h("span", {}, label));
}
