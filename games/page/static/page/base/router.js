// Draws the screen for the current URL, and follows links without loading a new document.

/** @import { Game } from "api" */
import { Problem } from "./api.js";
import { closeDialogs, enterHistory, stepWasSpare } from "./dialogs.js";
import { byId, fill, h } from "./dom.js";
import { saveDrafts } from "./drafts.js";
import { loadLanguage, t } from "./language.js";
import { explain, setTitle, toast } from "./messages.js";
import {
  screenAccountId,
  me,
  needsInvitation,
  refreshMe,
  session,
  accountSwitchWarning,
} from "./session.js";
import { button, sheet } from "./widgets.js";

/**
 * @typedef {object} Visit
 * @property {string} id The path's `{id}`, if it has one.
 * @property {Record<string, string>} parts What the path has in place of each word in braces.
 * @property {URLSearchParams} params
 * @property {AbortSignal} signal Aborts when the user leaves the screen.
 * @property {Map<string, string>} kept State that survives a redraw, such as a change of language.
 * @property {Game} [game] The game in the path, if the previous screen has just received it.
 * @property {Promise<void>} account Resolves once `me` is up to date.
 */
/**
 * A screen is called once `me` is up to date. One with the property `startsEarly` is called sooner,
 * which saves a round trip, and waits for `account` itself.
 * @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Screen
 */

/** The screens that a stranger may see of a server for invited players. */
const FOR_STRANGERS = /^\/(sign-|rules|learn|[\w-]*(password|email)|clubs\/.*invite_code=)/;

/** By path. @type {Record<string, Screen>} */
let screens = {};
/** A dialog with the class "standalone" needs no screen, and holds what the reader is writing. */
const OF_THE_SCREEN = ":not(.standalone)";
let visit = new AbortController();
let kept = new Map();

/** @param {Record<string, Screen>} all */
export function startRouter(all) {
  screens = all;
  window.addEventListener("popstate", () => stepWasSpare() || draw(false));
  session.addEventListener("change", () => {
    const warning = accountSwitchWarning();
    if (!warning) return;
    closeDialogs();
    toast(warning);
    // Keep form input only if it was typed while signed out, not for a different account.
    draw(!screenAccountId);
  });
  document.addEventListener("visibilitychange", async () => {
    if (document.hidden) return;
    await refreshMe().catch(() => {});
    if (!me && screenAccountId) redraw();
  });
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (link && !modified && link.origin === location.origin && screenAt(link.pathname)) {
      event.preventDefault();
      go(link.href);
    }
  });
  return draw(false);
}

/** @param {string} url @param {{replace?: boolean, game?: Game}} how */
export async function go(url, { replace = false, game } = {}) {
  closeDialogs(OF_THE_SCREEN);
  enterHistory(url, replace);
  await draw(false, game);
  window.scrollTo(0, 0);
}

/** Draws the screen again, preserving unsaved form input. */
export function redraw() {
  return draw(true);
}

/**
 * @param {boolean} keep Whether to preserve form input and `kept`.
 * @param {Game} [game]
 */
async function draw(keep, game) {
  const before = screenAccountId;
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { screen, parts } = screenAt(location.pathname) ?? { screen: noSuchScreen, parts: {} };
  const first = !byId("screen").querySelector("h1");
  closeDialogs(OF_THE_SCREEN);
  // The last screen stays in view until this one is ready.
  byId("screen").ariaBusy = "true";
  let content;
  try {
    await loadLanguage();
    if (signal.aborted) return;
    if (!keep) kept = new Map();
    const account = refreshMe({ adopt: !game }).then(() => {
      if (!signal.aborted && before && me && me.id !== before) [keep, kept] = [false, new Map()];
    });
    // The write that returned the game has just confirmed the account, so there is no need to wait.
    if (game) account.catch(() => {});
    else if (!("startsEarly" in screen) || needsInvitation()) await account;
    const isClosed = needsInvitation() && !FOR_STRANGERS.test(location.pathname + location.search);
    const shown = isClosed ? screens["/invitation"] : screen;
    if (signal.aborted) return;
    const params = new URLSearchParams(location.search);
    content = await shown({ id: parts.id ?? "", parts, params, signal, kept, game, account });
  } catch (error) {
    content = errorScreen(error);
  }
  if (signal.aborted) return;
  const restoreDrafts = keep && saveDrafts(byId("screen"));
  fill(byId("screen"), content);
  byId("screen").ariaBusy = null;
  if (restoreDrafts) restoreDrafts();
  setTitle(content.dataset.title ?? "");
  if (!first) byId("screen").focus({ preventScroll: true });
}

/** The URL of the sign-in screen, which returns to the current screen afterwards. */
export function signInUrl() {
  const here = location.pathname + location.search;
  const worthReturning = !/^\/($|sign-|[\w-]*(password|email))/.test(here);
  return worthReturning ? `/sign-in?${new URLSearchParams({ next: here })}` : "/sign-in";
}

/** @returns {never} */
function noSuchScreen() {
  throw new Problem(404, {
    detail: t("There is no such page. If you followed a link, it may have been cut short."),
  });
}

/**
 * The first screen whose route fits.
 * @param {string} path
 * @returns {{screen: Screen, parts: Record<string, string>} | undefined}
 */
function screenAt(path) {
  for (const [route, screen] of Object.entries(screens)) {
    const pattern = route
      .replace(/\{(?!id\})(\w+)\}/g, "(?<$1>[^/]+)")
      .replace("{id}", "(?<id>[0-9a-f-]{36})");
    const match = path.match(`^${pattern}$`);
    if (!match) continue;
    const parts = Object.entries(match.groups ?? {}).map(([name, text]) => [name, decoded(text)]);
    return { screen, parts: Object.fromEntries(parts) };
  }
}

/** A link that was cut short may end in half a letter. @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** @param {unknown} error */
function errorScreen(error) {
  const status = error instanceof Problem ? error.status : 0;
  const mayNeedSignIn = status === 401 || status === 404;
  const canRetry = !(error instanceof Problem) || error.retryable;
  return sheet(
    status === 401 ? t("Sign in") : status === 404 ? t("Not found") : t("That did not work"),
    h("p", {}, status === 401 ? t("Sign in to see this.") : whyNotFound(error) || explain(error)),
    h(
      "div",
      "row",
      mayNeedSignIn && !me && h("a", { class: "button primary", href: signInUrl() }, t("Sign in")),
      canRetry && button(t("Try again"), () => location.reload(), "primary"),
      h("a", { class: "button", href: "/" }, t("Lobby")),
    ),
  );
}

/** The API gives the same 404 for private and for missing things. @param {unknown} error */
function whyNotFound(error) {
  if (!(error instanceof Problem && error.code === "not_found")) return "";
  const kind = location.pathname.match(/^\/(play|replay|tournaments)\//)?.[1];
  if (!kind) return "";
  return kind === "tournaments"
    ? t("There is no such tournament, or it is private. A private one opens with its invite link.")
    : t(
        "There is no such game, or it is private. A private table opens with its invite link. If you were invited by name, sign in first.",
      );
}
