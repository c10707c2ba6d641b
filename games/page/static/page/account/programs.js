// What a program needs to play for me: tokens and webhooks.

/** @import { Child } from "../base/dom.js" */
/** @import { Delivery, Token, Webhook } from "api" */
import { get, post, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { checkbox, field, form, labelled, select } from "../base/forms.js";
import { moment, plural, t, term } from "../base/language.js";
import { toast } from "../base/messages.js";
import { button, confirmThen, copyable, openDialog, paged, panel } from "../base/widgets.js";
import { passwordField } from "./access.js";
import { accountFrame, signedIn } from "./frame.js";

const SCOPES = () => ({
  read: t("Read only"),
  play: t("Read and play"),
  account: t("Everything"),
});
const DELIVERIES = () => ({
  pending: t("Pending"),
  delivered: t("Delivered"),
  failed: t("Failed"),
  dropped: t("Dropped"),
});

const NOTICES = () => ({
  invited: t("I am invited"),
  invitation_declined: t("My invitation is declined"),
  table_waiting: t("A full table waits for me"),
  seat_lost: t("I lose a seat"),
  game_started: t("A game starts"),
  your_turn: t("It is my turn"),
  deadline_near: t("My time is running out"),
  game_finished: t("A game finishes"),
  game_cancelled: t("A table is cancelled"),
  tournament_started: t("A tournament starts"),
  round_started: t("A round starts"),
  tournament_finished: t("A tournament finishes"),
  tournament_cancelled: t("A tournament is cancelled"),
  place_offered: t("I am offered a place in a tournament"),
  entry_removed: t("I am removed from a tournament"),
  entrant_awaited: t("A tournament waits for me to start"),
  holiday_limit: t("My holiday outlasts a tournament’s wait"),
  webhook_switched_off: t("Another webhook is switched off"),
});

/** An attempt is given up after 20 seconds. */
const TEST_LOOKS = 30;
const LOOK_EVERY_MS = 1000;

/** @type {import("../base/router.js").Screen} */
export async function programs({ kept }) {
  signedIn();
  return accountFrame(...(await Promise.all([tokens(kept), webhooks(kept)])));
}

/**
 * Makes a token or a webhook, and shows its secret until the reader leaves the screen.
 * @param {string} path
 * @param {string} name The secret's, in the answer.
 * @param {string} label
 * @param {Map<string, string>} kept
 */
function secretMaker(path, name, label, kept) {
  const element = h("div", { class: "secret", role: "status" });
  const show = (secret = kept.get(path)) => fill(element, secret && copyable(label, secret));
  /** A secret that no longer works leaves the screen with its line. @param {string} id */
  const forget = (id) => kept.get(`${path} id`) === id && kept.delete(path) && show();
  show();

  /** @param {object} values @returns {Promise<any>} */
  async function make(values) {
    // `post` would keep the password in the tab's storage until it is answered.
    const made = await ("password" in values ? send("POST", path, values) : post(path, values));
    if (!made[name]) {
      // The first answer was lost with its secret, so that one is of no use.
      await send("DELETE", `${path}/${made.id}`);
      return make(values);
    }
    kept.set(path, made[name]).set(`${path} id`, made.id);
    show();
    return made;
  }
  return { element, make, forget };
}

/** @param {Map<string, string>} kept */
async function tokens(kept) {
  const list = h("ul", "lines");
  const secret = secretMaker("/tokens", "token", t("Your new token, shown only this once"), kept);
  const more = await paged("/tokens", (/** @type {Token[]} */ some) =>
    list.append(...some.map((token) => tokenLine(token, secret.forget))),
  );
  const scopes = select("scope", Object.entries(SCOPES()), "play");
  const fields = h(
    "div",
    "pair",
    field(t("Token’s name"), "name", { required: false, maxlength: 64 }),
    labelled(t("Scope"), scopes),
  );
  const password = h(
    "fieldset",
    {},
    passwordField(t("Your password, for a token that can do everything")),
  );
  const ask = () =>
    (password.hidden = password.disabled = signedIn().guest || scopes.value !== "account");
  scopes.addEventListener("change", ask);
  ask();
  const create = form([fields, password], t("Create a token"), async (values) => {
    list.prepend(tokenLine(await secret.make(values), secret.forget));
    create.reset();
    ask();
  });
  const about = h(
    "p",
    "muted",
    t("A token lets a program use the API as you."),
    " ",
    h("a", { href: "/docs" }, t("API documentation")),
  );
  return panel(t("Tokens"), about, create, secret.element, list, more);
}

/** @param {Map<string, string>} kept */
async function webhooks(kept) {
  const list = h("ul", "lines");
  const secret = secretMaker(
    "/me/webhooks",
    "secret",
    t("Its signing secret, shown only this once"),
    kept,
  );
  const more = await paged("/me/webhooks", (/** @type {Webhook[]} */ some) =>
    list.append(...some.map((webhook) => webhookLine(webhook, secret.forget))),
  );
  const create = form(
    [field(t("Webhook’s URL"), "url", { type: "url" })],
    t("Add a webhook"),
    async (values) => {
      list.prepend(webhookLine(await secret.make(values), secret.forget));
      create.reset();
    },
  );
  return panel(
    t("Webhooks"),
    h("p", "muted", t("Invitations, turns and results are posted to these addresses, signed.")),
    create,
    secret.element,
    list,
    more,
  );
}

/** @param {Token} token @param {(id: string) => unknown} onGone */
function tokenLine({ id, name, scope, created_at }, onGone) {
  const about = `${term(SCOPES, scope)} · ${moment(created_at)}`;
  const revoke = () => send("DELETE", `/tokens/${id}`).then(() => onGone(id));
  return removableLine(name || t("Unnamed"), about, t("Revoke"), revoke);
}

/** @param {Webhook} webhook @param {(id: string) => unknown} onGone */
function webhookLine({ id, url, active, types }, onGone) {
  const path = `/me/webhooks/${id}`;
  const refresh = async () => line.replaceWith(webhookLine(await get(path), onGone));
  const line = removableLine(
    url,
    active
      ? t("Active")
      : t("Switched off after failures or a new password. A test that arrives switches it on."),
    t("Remove"),
    () => send("DELETE", path).then(() => onGone(id)),
    button(t("Send a test"), () => sendTest(path).then(refresh)),
    button(t("Notices"), () => chooseTypes(path, types, refresh)),
    button(t("Deliveries"), () => showDeliveries(path)),
  );
  line.classList.add("webhook");
  return line;
}

/** @param {string} path The webhook's. */
async function sendTest(path) {
  /** @type {Delivery} */
  let test = await post(`${path}/test`);
  for (let looks = 0; test.status === "pending" && looks < TEST_LOOKS; looks++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    /** @type {{results: Delivery[]}} */
    const { results } = await get(`${path}/deliveries`);
    test = results.find(({ id }) => id === test.id) ?? test;
  }
  toast(test.status === "delivered" ? t("The test arrived.") : (test.error ?? t("Pending")));
}

/** @param {string} path The webhook's. @param {string[]} chosen @param {() => Promise<void>} onSaved */
function chooseTypes(path, chosen, onSaved) {
  const boxes = [...new Set([...Object.keys(NOTICES()), ...chosen])].map((type) =>
    checkbox(term(NOTICES, type), type, chosen.includes(type)),
  );
  const save = form(boxes, t("Save"), async (values) => {
    const types = Object.keys(values);
    if (!types.length) return t("Choose at least one.");
    await send("PATCH", path, { types });
    await onSaved();
    dialog.close();
  });
  const dialog = openDialog(t("Notices"), save);
}

/** @param {string} name @param {string} about @param {string} verb @param {() => Promise<unknown>} end @param {Child[]} extras */
function removableLine(name, about, verb, end, ...extras) {
  const remove = async () => {
    await end();
    line.remove();
  };
  const line = h(
    "li",
    {},
    h("div", {}, h("b", {}, name), h("small", {}, about)),
    h(
      "span",
      "row",
      ...extras,
      button(verb, () =>
        confirmThen(verb, t("“{name}” will stop working at once.", { name }), remove),
      ),
    ),
  );
  return line;
}

/** @param {string} path The webhook's. */
async function showDeliveries(path) {
  const list = h("ul", "lines");
  /** @param {Delivery} delivery */
  const line = ({ type, at, status, attempts, response_status, error }) => {
    const facts = [
      moment(at),
      plural("{n} attempt", "{n} attempts", { n: attempts }),
      response_status && `HTTP ${response_status}`,
      error,
    ];
    return h(
      "li",
      {},
      h("div", {}, h("code", {}, type), h("small", {}, facts.filter(Boolean).join(" · "))),
      h("span", "badge", term(DELIVERIES, status)),
    );
  };
  const more = await paged(`${path}/deliveries`, (/** @type {Delivery[]} */ some) =>
    list.append(...some.map(line)),
  );
  openDialog(
    t("Deliveries"),
    list.childElementCount ? list : h("p", {}, t("Nothing has been sent in the last week.")),
    more,
  );
}
