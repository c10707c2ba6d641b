// Builds elements. Strings only ever become text nodes, so nothing a user types is markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {string | number | boolean | null | undefined | ((event: any) => unknown)} Value */
/** @typedef {string | Record<string, Value>} Attributes A bare string is the class. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    // The policy forbids style attributes, but not the style object.
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Replaces the children. If a link among them had the focus, its successor gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const href = focused instanceof HTMLAnchorElement && parent.contains(focused) && focused.href;
  parent.replaceChildren(...present(children));
  if (href) [...parent.querySelectorAll("a")].find((link) => link.href === href)?.focus();
}

/** @param {string} name One of the symbols in the page's template. */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/** Text for screen readers alone. @param {string} text */
export function unseen(text) {
  return h("span", "unseen", text);
}

/** @param {string} id An element of the page's template. */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
