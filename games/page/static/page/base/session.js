// The signed-in account. Tabs share the session cookie, so another tab can change it at any time.

/** @import { Me } from "api" */
import { byId } from "./dom.js";
import { Problem, request, retrying } from "./http.js";
import { t } from "./language.js";

/** @type {Me | null} */
export let me = null;
/** The id of the account that the screen was drawn for. @type {string | undefined} */
export let screenAccountId;
/**
 * The CSRF token as it was when `me` was read. Signing in rotates the token, so the server refuses
 * a write that was meant for the previous account.
 */
let csrfToken = "";

/** Fires "change" each time that `me` is refreshed. */
export const session = new EventTarget();

/** Whether this server is for invited players, and nobody is signed in. */
export function needsInvitation() {
  return !me && JSON.parse(byId("invite-only").textContent);
}

function csrfCookie() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/**
 * Asks the API who is signed in.
 * @param {{adopt?: boolean}} how With `adopt`, the current screen now belongs to that account.
 */
export async function refreshMe({ adopt = false } = {}) {
  // If cookies were cleared, requesting the document sets the CSRF cookie again.
  if (!csrfCookie()) await fetch("/", { method: "HEAD" }).catch(() => {});
  const token = csrfCookie();
  try {
    me = await retrying(() => request("GET", "/me"));
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
    me = null;
  }
  csrfToken = token;
  if (adopt) screenAccountId = me?.id;
  session.dispatchEvent(new Event("change"));
}

/** False if another tab has signed in since `me` was read. */
export function isSessionCurrent() {
  return csrfCookie() === csrfToken;
}

/** A warning, if another account has signed in since the screen was drawn. */
export function accountSwitchWarning() {
  if (!me || me.id === screenAccountId) return null;
  return t("Another tab has signed in as {name}. Nothing was changed from this one.", {
    name: me.username ?? "",
  });
}

/** The CSRF header for a write. Throws if another tab has signed in to a different account. */
export async function credentials() {
  if (!isSessionCurrent()) await refreshMe();
  const detail = accountSwitchWarning();
  if (detail) throw new Problem(409, { detail });
  return { "X-CSRFToken": csrfToken };
}

/** Creates a guest account, unless someone is signed in. @param {string} [invite_code] A club's, or the operator's. */
export async function ensureAccount(invite_code) {
  // Another tab may have signed in, and a new guest would replace that session. Signing in
  // changes the CSRF cookie, so the API is asked only if that has happened.
  if (!me && !isSessionCurrent()) await refreshMe({ adopt: true });
  if (me) return;
  await request(
    "POST",
    "/accounts",
    { guest: true, session: true, invite_code },
    await credentials(),
  );
  await refreshMe({ adopt: true });
}
