// Who is signed in. Tabs share that, so it can change under a screen.

/** @import { Me } from "api" */
import { Problem, request, retrying } from "./http.js";
import { t } from "./language.js";

/** @type {Me | null} */
export let me = null;
/** The id of the account that the screen was drawn for. @type {string | undefined} */
export let drawnFor;
/** Signing in renews it, so the server refuses a write that was meant for an earlier account. */
let csrfToken = "";

/** Fires "change" when `me` does. */
export const session = new EventTarget();

function csrfCookie() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/** @param {{adopt?: boolean}} how Whether the screen is for whoever that turns out to be. */
export async function refreshMe({ adopt = false } = {}) {
  // Cookies were cleared. Any screen's document brings this one back.
  if (!csrfCookie()) await fetch("/", { method: "HEAD" }).catch(() => {});
  const token = csrfCookie();
  try {
    me = await retrying(() => request("GET", "/me"));
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
    me = null;
  }
  csrfToken = token;
  if (adopt) drawnFor = me?.id;
  session.dispatchEvent(new Event("change"));
}

/** What to say if another account has signed in since the screen was drawn. */
export function switchNews() {
  if (!me || me.id === drawnFor) return null;
  return t("Another tab has signed in as {name}. Nothing was changed from this one.", {
    name: me.username ?? "",
  });
}

/** The headers that let a write through, for the screen's own account alone. */
export async function credentials() {
  if (csrfCookie() !== csrfToken) await refreshMe();
  const detail = switchNews();
  if (detail) throw new Problem(409, { detail });
  return { "X-CSRFToken": csrfToken };
}

/** Makes a guest of a visitor who is about to sit down. */
export async function ensureAccount() {
  // Another tab may have signed in, and a new guest would push that account out.
  if (!me) await refreshMe({ adopt: true });
  if (me) return;
  await request("POST", "/accounts", { guest: true, session: true }, await credentials());
  await refreshMe({ adopt: true });
}
