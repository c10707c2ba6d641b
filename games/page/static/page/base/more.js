// Screens other than the lobby and the table are in a script that loads when one is first opened.

/** @import { Screen } from "./router.js" */
import { Problem } from "./api.js";
import { ASSETS } from "./assets.js";
import { loadMoreTexts } from "./language.js";

/** @param {string} route @returns {Screen} */
export function loadedLater(route) {
  return async (visit) => {
    // eslint-disable-next-line no-restricted-syntax -- This is a built script, not a module of ours.
    const loading = Promise.all([import(ASSETS["more.js"]), loadMoreTexts()]);
    const [{ screens }] = await loading.catch((error) => {
      // A browser reports a request that failed as a TypeError.
      throw error instanceof TypeError ? new Problem(0) : error;
    });
    visit.signal.throwIfAborted();
    return screens[route](visit);
  };
}
