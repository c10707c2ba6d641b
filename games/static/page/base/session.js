/** @import { Me } from "api" */
import { get, Problem, send } from "./api.js";

/** @type {Me | null} */
export let me = null;

/** Fires "change" when `me` does. */
export const session = new EventTarget();

/** @param {Me | null} account */
function setMe(account) {
  me = account;
  session.dispatchEvent(new Event("change"));
}

export async function refreshMe() {
  try {
    setMe(await get("/me"));
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) throw error;
    setMe(null);
  }
}

/** Makes a guest of a visitor who is about to sit down. */
export async function ensureAccount() {
  // Another tab may have signed in, and a new guest would push that account out.
  if (!me) await refreshMe();
  if (me) return;
  await send("POST", "/accounts", { guest: true, session: true });
  await refreshMe();
}
