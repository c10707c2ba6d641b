// A browser may refuse storage. The page then works, and forgets at the next load.

/** @type {Map<string, string | null>} */
const remembered = new Map();

/** @param {"localStorage" | "sessionStorage"} area */
function shelf(area) {
  return {
    /** @param {string} name */
    get(name) {
      try {
        return window[area].getItem(`tienlen.${name}`);
      } catch {
        return remembered.get(name) ?? null;
      }
    },
    /** @param {string} name @param {string | null} value */
    set(name, value) {
      try {
        if (value === null) window[area].removeItem(`tienlen.${name}`);
        else window[area].setItem(`tienlen.${name}`, value);
      } catch {
        remembered.set(name, value);
      }
    },
  };
}

export const preferences = shelf("localStorage");
export const thisTab = shelf("sessionStorage");
