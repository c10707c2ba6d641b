import { Problem } from "./api.js";
import { fill, h, part } from "./dom.js";
import { takeDrafts } from "./drafts.js";
import { loadLanguage, t } from "./language.js";
import { explain, setTitle, toast } from "./messages.js";
import { drawnFor, me, refreshMe, session, switchNews } from "./session.js";
import { button, sheet } from "./widgets.js";

/**
 * @typedef {object} Visit
 * @property {string} id In a path that has one.
 * @property {URLSearchParams} params
 * @property {AbortSignal} signal Aborts when the reader leaves the screen.
 * @property {Map<string, string>} kept Outlasts a redraw, as for another language.
 */
/** @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen */

const GAME_ID = /[0-9a-f-]{36}$/;

/** From games/page/screens.py. @type {Record<string, string>} */
const screens = JSON.parse(part("screens").textContent);
let visit = new AbortController();
let kept = new Map();

export function startRouter() {
  window.addEventListener("popstate", () => draw(false));
  session.addEventListener("change", () => {
    const news = switchNews();
    if (!news) return;
    toast(news);
    // What was typed for one account is not for another.
    draw(!drawnFor);
  });
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    await refreshMe().catch(() => {});
    if (!me && drawnFor) redraw();
  });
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
  return draw(false);
}

/** @param {string} url @param {{replace?: boolean}} how */
export async function go(url, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", url);
  await draw(false);
  window.scrollTo(0, 0);
}

/** Draws the screen anew, and keeps what the reader has entered in it. */
export function redraw() {
  return draw(true);
}

/** @param {boolean} keep */
async function draw(keep) {
  const before = drawnFor;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const id = location.pathname.match(GAME_ID)?.[0] ?? "";
  const first = !part("screen").querySelector("h1");
  document.querySelector("dialog")?.close();
  let content;
  try {
    const [screen] = await Promise.all([
      screenHere(),
      loadLanguage().then(() => refreshMe({ adopt: true })),
    ]);
    if (signal.aborted) return;
    if (before && me && me.id !== before) keep = false;
    if (!keep) kept = new Map();
    content = await screen({ id, params: new URLSearchParams(location.search), signal, kept });
  } catch (error) {
    content = failure(error);
  }
  if (signal.aborted) return;
  const putBack = keep && takeDrafts(part("screen"));
  fill(part("screen"), content);
  if (putBack) putBack();
  setTitle(content.dataset.title ?? "");
  if (!first) part("screen").focus({ preventScroll: true });
}

/** The sign-in screen, which then returns here. */
export function signInUrl() {
  const here = location.pathname + location.search;
  const worthReturning = !/^\/($|sign-|[\w-]*(password|email))/.test(here);
  return worthReturning ? `/sign-in?${new URLSearchParams({ next: here })}` : "/sign-in";
}

/** @returns {Promise<Screen>} */
async function screenHere() {
  const [file, name] = screens[routeOf(location.pathname)]?.split("#") ?? [];
  if (!file)
    throw new Problem(404, {
      detail: t("There is no such page. If you followed a link, it may have been cut short."),
    });
  return (await import(`../${file}`).catch(() => Promise.reject(new Problem(0))))[name];
}

/** @param {string} path */
function routeOf(path) {
  return path.replace(GAME_ID, "{id}");
}

/** @param {unknown} error */
function failure(error) {
  const status = error instanceof Problem ? error.status : 0;
  const hidden = status === 401 || status === 404;
  const mayPass = !(error instanceof Problem) || error.passing;
  return sheet(
    status === 401 ? t("Sign in") : status === 404 ? t("Not found") : t("That did not work"),
    h("p", {}, status === 401 ? t("Sign in to see this.") : whyNotFound(error) || explain(error)),
    h(
      "div",
      "row",
      hidden && !me && h("a", { class: "button primary", href: signInUrl() }, t("Sign in")),
      mayPass && button(t("Try again"), () => location.reload(), "primary"),
      h("a", { class: "button", href: "/" }, t("Lobby")),
    ),
  );
}

/** The API does not tell what is private from what is not there. @param {unknown} error */
function whyNotFound(error) {
  if (!(error instanceof Problem && error.code === "not_found")) return "";
  if (!GAME_ID.test(location.pathname)) return "";
  return location.pathname.startsWith("/tournaments")
    ? t("There is no such tournament, or it is private. A private one opens with its invite link.")
    : t(
        "There is no such game, or it is private. A private table opens with its invite link. If you were invited by name, sign in first.",
      );
}
