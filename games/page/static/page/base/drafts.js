// Preserves unsaved form input when a screen is redrawn.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** The form controls, keyed by name and by index among those that share the name. @param {Element} root */
function controlsIn(root) {
  const all = /** @type {Control[]} */ ([...root.querySelectorAll("input, select, textarea")]);
  const named = Object.entries(Object.groupBy(all, ({ name }) => name));
  return new Map(
    named.flatMap(([name, some = []]) => some.map((control, n) => [`${name} ${n}`, control])),
  );
}

/** @param {Control} control */
function isChanged(control) {
  if (control instanceof HTMLSelectElement) return !control.selectedOptions[0]?.defaultSelected;
  const ticked = "checked" in control && control.checked !== control.defaultChecked;
  return ticked || control.value !== control.defaultValue;
}

/** Records changed inputs and open sections, and returns a function that restores them. @param {Element} root */
export function saveDrafts(root) {
  // Skip a form that is being submitted: its input is no longer a draft.
  const drafts = [...controlsIn(root)].filter(
    ([, control]) => isChanged(control) && !control.form?.querySelector(".busy"),
  );
  const open = [...root.querySelectorAll("details")].map((section) => section.open);

  /** @param {string} selector */
  function restore(selector) {
    const fresh = controlsIn(root);
    const changed = drafts.flatMap(([key, old]) => {
      const control = fresh.get(key);
      if (!control?.matches(selector)) return [];
      if (old.type === "checkbox" || old.type === "radio")
        return Object.assign(control, { checked: old.matches(":checked") });
      return Object.assign(control, { value: old.value });
    });
    for (const control of changed) control.dispatchEvent(new Event("change", { bubbles: true }));
  }

  return () => {
    // Changing a select marked data-leads rebuilds the fields below it, so restore it first.
    restore("select[data-leads]");
    restore(":not([data-leads])");
    root.querySelectorAll("details").forEach((section, n) => (section.open ||= open[n]));
  };
}
