import { Problem } from "./api.js";
import { fill, h, part } from "./dom.js";
import { loadLanguage, t } from "./language.js";
import { explain, setTitle } from "./messages.js";
import { me, refreshMe } from "./session.js";
import { button, sheet } from "./widgets.js";

/**
 * @typedef {object} Visit
 * @property {string} id The game's, in a path that has one.
 * @property {URLSearchParams} params
 * @property {AbortSignal} signal Aborts when the reader leaves the screen.
 */
/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

const GAME_ID = /[0-9a-f-]{36}$/;

/** From games/page/screens.py. @type {Record<string, string>} */
const screens = JSON.parse(part("screens").textContent);
let visit = new AbortController();

export function startRouter() {
  window.addEventListener("popstate", redraw);
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (
      link &&
      !elsewhere &&
      link.origin === location.origin &&
      routeOf(link.pathname) in screens
    ) {
      event.preventDefault();
      go(link.href);
    }
  });
  return redraw();
}

/** @param {string} url @param {{replace?: boolean}} how */
export async function go(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", url);
  await redraw();
  window.scrollTo(0, 0);
}

/** Draws the present address's screen afresh. */
export async function redraw() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const id = location.pathname.match(GAME_ID)?.[0] ?? "";
  const first = !part("screen").querySelector("h1");
  document.querySelector("dialog")?.close();
  let content;
  try {
    const [screen] = await Promise.all([screenHere(), loadLanguage().then(refreshMe)]);
    if (signal.aborted) return;
    content = await screen({ id, params: new URLSearchParams(location.search), signal });
  } catch (error) {
    content = failure(error);
  }
  if (signal.aborted) return;
  fill(part("screen"), content);
  setTitle(content.dataset.title ?? "");
  if (!first) part("screen").focus({ preventScroll: true });
}

/** The sign-in screen, which then returns here. */
export function signInUrl() {
  const here = location.pathname + location.search;
  const worthReturning = /^\/(play|replay|account|new)/.test(here);
  return worthReturning ? `/sign-in?${new URLSearchParams({ next: here })}` : "/sign-in";
}

/** @returns {Promise<Screen>} */
async function screenHere() {
  const [file, name] = screens[routeOf(location.pathname)]?.split("#") ?? [];
  if (!file) throw new Problem(404, { detail: t("There is no such page.") });
  return (await import(`../${file}`).catch(() => Promise.reject(new Problem(0))))[name];
}

/** @param {string} path */
function routeOf(path) {
  return path.replace(GAME_ID, "{id}");
}

/** @param {unknown} error */
function failure(error) {
  const status = error instanceof Problem ? error.status : 0;
  return sheet(
    status === 401 ? t("Sign in") : status === 404 ? t("Not found") : t("That did not work"),
    h(
      "p",
      {},
      status === 401
        ? t("Sign in to see this.")
        : error instanceof Problem && error.code === "not_found"
          ? t(
              "There is no such game, or it is private. A private table opens with its invite link, or to a player who was invited.",
            )
          : explain(error),
    ),
    h(
      "div",
      "row",
      status === 401 || status === 404
        ? !me && h("a", { class: "button primary", href: signInUrl() }, t("Sign in"))
        : button(t("Try again"), () => location.reload(), "primary"),
      h("a", { class: "button", href: "/" }, t("Lobby")),
    ),
  );
}
