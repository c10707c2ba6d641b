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
  return populate(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    // The Content Security Policy forbids style attributes, but allows the style object.
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, String(value));
  }
  element.append(...nonEmpty(children));
  return element;
}

/** @param {Child[]} children */
function nonEmpty(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Replaces the children. If a link had the focus, the new link with the same href gets it.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const href = focused instanceof HTMLAnchorElement && parent.contains(focused) && focused.href;
  parent.replaceChildren(...nonEmpty(children));
  if (href) [...parent.querySelectorAll("a")].find((link) => link.href === href)?.focus();
}

/** @param {string} name An icon in templates/page/symbols.svg, without its "icon-" prefix. */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/** Text that is visually hidden, for screen readers. @param {string} text */
export function unseen(text) {
  return h("span", "unseen", text);
}

/** @param {string} id The id of an element in templates/page/page.html. */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
