/** @import { Child, Value } from "./dom.js" */
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { explain } from "./messages.js";

let lastErrorId = 0;

/**
 * A form that shows each API error beside the control that has the field's name. Where a field has
 * several controls, their names add a suffix after a space, as in "penalties red_two".
 * @param {Child[]} content
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<string | void>} action May return a success message.
 * @param {string} look The submit button's CSS classes.
 */
export function form(content, label, action, look = "primary") {
  const errorLine = h("p", { class: "error", role: "alert" });
  const statusLine = h("p", { class: "news", role: "status" });
  const submit = h("button", `button ${look}`, label);
  const element = h(
    "form",
    { novalidate: true },
    ...content,
    h("div", {}, errorLine, statusLine, submit),
  );
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.classList.contains("busy")) return;
    submit.classList.add("busy");
    errorLine.textContent = statusLine.textContent = "";
    clearErrors(element);
    try {
      const invalid = controlsOf(element).filter((control) => !control.checkValidity());
      for (const control of invalid) showError(control, validationText(control));
      if (invalid.length) return;
      const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
      statusLine.textContent = (await action(Object.fromEntries(values))) ?? "";
    } catch (error) {
      const errors = Object.entries(error instanceof Problem ? error.errors : {});
      if (!errors.length) errorLine.textContent = explain(error);
      for (const [name, texts] of errors) {
        const control = controlFor(element, name, texts.join(" "));
        if (control) showError(control, texts.join(" "));
        else errorLine.append(`${texts.join(" ")} `);
      }
    } finally {
      submit.classList.remove("busy");
      if (errorLine.textContent) errorLine.scrollIntoView({ block: "nearest" });
      element.querySelector(/** @type {"input"} */ ("[aria-invalid]"))?.focus();
    }
  });
  return element;
}

/** The controls that are enabled and not hidden. @param {HTMLFormElement} element */
function controlsOf(element) {
  const all = element.querySelectorAll(/** @type {"input"} */ ("input, select, textarea"));
  return [...all].filter((control) => control.willValidate && !control.closest("[hidden]"));
}

/**
 * The control for a field's error. If the field has several, the one whose value the error quotes.
 * @param {HTMLFormElement} element
 * @param {string} name
 * @param {string} text
 */
function controlFor(element, name, text) {
  const named = controlsOf(element).filter((control) => control.name.split(" ")[0] === name);
  return named.findLast(({ value }) => value && text.includes(value)) ?? named[0];
}

/**
 * The browser's validationMessage is in the browser's language, which may not be the page's.
 * @param {HTMLInputElement} control
 */
function validationText({ validity, type, min, max, validationMessage }) {
  if (type === "number" && min && max) {
    return t("Give a whole number from {min} to {max}.", { min: Number(min), max: Number(max) });
  }
  if (validity.valueMissing) return t("Fill this in.");
  if (type === "email") return t("Give an address such as lan@example.org.");
  if (type === "date") return t("Give a whole date.");
  if (type === "url") return t("Give a whole URL, starting with https://.");
  return validationMessage;
}

/** @param {HTMLElement} control @param {string} text */
function showError(control, text) {
  const id = `note-${++lastErrorId}`;
  (control.closest("label") ?? control).after(h("p", { class: "error field-error", id }, text));
  control.setAttribute("aria-invalid", "true");
  control.setAttribute("aria-describedby", id);
  control.closest("details")?.setAttribute("open", "");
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
 * @param {[string | number, string][]} choices Pairs of a value and its label.
 * @param {string | number | null} [chosen]
 */
export function select(name, choices, chosen) {
  const options = choices.map(([value, label]) => {
    const isChosen = String(value) === String(chosen);
    // Not `h`, which would leave out an empty value, so that the label was sent in its place.
    return new Option(label, String(value), isChosen, isChosen);
  });
  return h("select", { name }, ...options);
}

/** @param {string} label @param {string} name @param {boolean} checked @param {boolean} disabled */
export function checkbox(label, name, checked, disabled = false) {
  const box = h("input", { type: "checkbox", name, checked, disabled });
  return h("label", "check", box, h("span", {}, label));
}
