// Carries what the reader has entered over to a screen that is drawn anew.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** Each by its name and its place among those of that name. @param {Element} root */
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

/** Answers with the function that puts it all back. @param {Element} root */
export function takeDrafts(root) {
  // The form that is being saved is done with.
  const drafts = [...controlsIn(root)].filter(
    ([, control]) => isChanged(control) && !control.form?.querySelector(".busy"),
  );
  const open = [...root.querySelectorAll("details")].map((section) => section.open);

  /** @param {string} kinds */
  function putBack(kinds) {
    const fresh = controlsIn(root);
    const changed = drafts.flatMap(([key, old]) => {
      const control = fresh.get(key);
      if (!control?.matches(kinds)) return [];
      if (old.type === "checkbox")
        return Object.assign(control, { checked: old.matches(":checked") });
      return Object.assign(control, { value: old.value });
    });
    for (const control of changed) control.dispatchEvent(new Event("change", { bubbles: true }));
  }

  return () => {
    // A leading menu draws the fields below it anew, so it goes first.
    putBack("select[data-leads]");
    putBack(":not([data-leads])");
    root.querySelectorAll("details").forEach((section, n) => (section.open ||= open[n]));
  };
}
