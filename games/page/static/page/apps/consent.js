// The screens on which a player lets an app in, or declines.

/** @import { Screen } from "../base/router.js" */
/** @import { ConsentRequest } from "api" */
import { get, isNotFound, query, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { t } from "../base/language.js";
import { explain } from "../base/messages.js";
import { go, redraw, signInUrl } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button, sheet } from "../base/widgets.js";

/** @typedef {(allow: boolean, max_hold?: number) => Promise<void>} Answer */

const DEFAULT_MAX_HOLD = 100;
const LARGEST_MAX_HOLD = 1_000_000;

/** @type {Screen} */
export async function authorize() {
  const request = location.search.slice(1);
  const asked = await get(`/consent?${new URLSearchParams({ request })}`);
  return consent(asked, async (allow, max_hold) => {
    const { redirect_to } = await send("POST", "/consent", { request, allow, max_hold });
    location.replace(redirect_to);
  });
}

/** @type {Screen} */
export async function device({ params, kept }) {
  const user_code = params.get("user_code");
  if (kept.has("allowed")) return answered(kept.get("allowed") === "true");
  if (!user_code) return askForCode();
  try {
    return consent(await get(`/consent${query({ user_code })}`), async (allow, max_hold) => {
      await send("POST", "/consent", { user_code, allow, max_hold });
      kept.set("allowed", String(allow));
      await redraw();
    });
  } catch (error) {
    if (isNotFound(error)) return askForCode(explain(error));
    throw error;
  }
}

/** @param {string} [why] What was wrong with the code in the link. */
function askForCode(why) {
  const code = field(t("The code that the app shows"), "user_code", {
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    maxlength: 40,
    placeholder: "XXXX-XXXX",
  });
  return sheet(
    t("Connect an app"),
    why && h("p", { class: "error", role: "alert" }, why),
    form([code], t("Go on"), ({ user_code }) => go(`/device${query({ user_code })}`)),
  );
}

/** @param {boolean} allowed */
function answered(allowed) {
  return sheet(
    allowed ? t("The app is connected") : t("The app was not let in"),
    h("p", {}, t("You can close this page and go back to the app.")),
    allowed && h("a", { href: "/account/settings" }, t("You can revoke it in Settings.")),
  );
}

/** @param {ConsentRequest} asked @param {Answer} answer */
function consent(asked, answer) {
  const decline = (/** @type {string} */ label) => button(label, () => answer(false));
  if (asked.fault) {
    return sheet(
      t("That did not work"),
      h("p", {}, t("The app's request is faulty: {fault}", { fault: asked.fault })),
      facts(asked),
      decline(t("Go back to the app")),
    );
  }
  const plays = asked.scope === "play";
  const limit = field(t("Most chips that it may put at stake in 24 hours"), "max_hold", {
    type: "number",
    inputmode: "numeric",
    min: 0,
    max: LARGEST_MAX_HOLD,
    value: DEFAULT_MAX_HOLD,
  });
  return sheet(
    t("Let this app in?"),
    facts(asked),
    asked.user_code &&
      h(
        "p",
        "notice",
        t("Go on only if you started this yourself, and the app shows you this same code."),
      ),
    h(
      "p",
      {},
      plays
        ? t("It can see your cards, games, chips and messages, and play and write as you.")
        : t(
            "It can see your games, chips and messages, but no hand in play. It can stake no chips.",
          ),
      " ",
      t(
        "It cannot see your email address or change your password. It stays in for a year, unless you revoke it in Settings.",
      ),
    ),
    form([plays && limit], me ? t("Allow") : t("Allow as a guest"), async ({ max_hold }) => {
      await ensureAccount();
      await answer(true, plays ? Number(max_hold) : 0);
    }),
    decline(t("Do not allow")),
    (!me || me.guest) && h("a", { href: signInUrl() }, t("I already have an account")),
  );
}

/** The name is whatever its owner typed, so it stands apart from our words. @param {ConsentRequest} asked */
function facts({ app, owner, leads_to, user_code }) {
  const rows = [
    [t("App"), app.name],
    [
      t("Made by"),
      owner ? t("The player {name}", { name: owner.username ?? "" }) : t("This service"),
    ],
    [t("Leads to"), leads_to],
    [t("Code"), user_code],
    [t("Your account"), me?.username],
  ];
  return h(
    "dl",
    "consent",
    ...rows.flatMap(([label, value]) =>
      value ? [h("dt", {}, label), h("dd", {}, h("bdi", {}, value))] : [],
    ),
  );
}
