// Web storage. If the browser blocks it, values are held in memory until the next page load.

/** @type {Map<string, string | null>} */
const fallback = new Map();

/** @param {"localStorage" | "sessionStorage"} area */
function storage(area) {
  return {
    /** @param {string} name */
    get(name) {
      try {
        return window[area].getItem(`tienlen.${name}`);
      } catch {
        return fallback.get(name) ?? null;
      }
    },
    /** @param {string} name @param {string | null} value */
    set(name, value) {
      try {
        if (value === null) window[area].removeItem(`tienlen.${name}`);
        else window[area].setItem(`tienlen.${name}`, value);
      } catch {
        fallback.set(name, value);
      }
    },
  };
}

export const preferences = storage("localStorage");
export const thisTab = storage("sessionStorage");

/** A switch that is on until the player turns it off. @param {string} name */
export function isOn(name) {
  return preferences.get(name) !== "off";
}
