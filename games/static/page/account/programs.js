// What a program needs to play for me: tokens and webhooks.

/** @import { Child } from "../base/dom.js" */
/** @import { Delivery, Token, Webhook } from "../base/shapes.js" */
import { send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { field, form, labelled, select } from "../base/forms.js";
import { moment, t, term } from "../base/language.js";
import { button, confirmThen, copyable, openDialog, paged, panel } from "../base/widgets.js";
import { accountFrame, signedIn } from "./frame.js";

/** @type {import("../base/router.js").Screen} */
export async function programs() {
  signedIn();
  return accountFrame(...(await Promise.all([tokens(), webhooks()])));
}

async function tokens() {
  const list = h("ul", "lines");
  const secret = h("div", { role: "status" });
  const more = await paged("/tokens", (/** @type {Token[]} */ some) =>
    list.append(...some.map(tokenLine)),
  );
  const scopes = select(
    "scope",
    ["read", "play", "account"].map((scope) => [scope, term("scope", scope)]),
    "play",
  );
  const fields = h(
    "div",
    "pair",
    field(t("tokenName"), "name", { required: false, maxlength: 64 }),
    labelled(t("scope"), scopes),
  );
  const create = form([fields], t("createToken"), async (values) => {
    // Not retried: a repeat would be answered without the secret.
    const made = await send("POST", "/tokens", values);
    list.prepend(tokenLine(made));
    fill(secret, copyable(t("tokenOnce"), made.token));
    create.reset();
  });
  const about = h("p", "muted", t("tokensAbout"), " ", h("a", { href: "/docs" }, t("apiDocs")));
  return panel(t("tokens"), about, create, secret, list, more);
}

async function webhooks() {
  const list = h("ul", "lines");
  const secret = h("div", { role: "status" });
  const more = await paged("/me/webhooks", (/** @type {Webhook[]} */ some) =>
    list.append(...some.map(webhookLine)),
  );
  const create = form(
    [field(t("webhookUrl"), "url", { type: "url" })],
    t("addWebhook"),
    async (values) => {
      const made = await send("POST", "/me/webhooks", values);
      list.prepend(webhookLine(made));
      fill(secret, copyable(t("secretOnce"), made.secret));
      create.reset();
    },
  );
  return panel(t("webhooks"), h("p", "muted", t("webhooksAbout")), create, secret, list, more);
}

/** @param {Token} token */
function tokenLine({ id, name, scope, created_at }) {
  const about = `${term("scope", scope)} · ${moment(created_at)}`;
  return removableLine(name || t("unnamed"), about, t("revoke"), `/tokens/${id}`);
}

/** @param {Webhook} webhook */
function webhookLine({ id, url, active }) {
  const path = `/me/webhooks/${id}`;
  const deliveries = button(t("deliveries"), () => showDeliveries(path));
  return removableLine(url, t(active ? "webhookOn" : "webhookOff"), t("remove"), path, deliveries);
}

/** @param {string} name @param {string} about @param {string} verb @param {string} path @param {Child} [extra] */
function removableLine(name, about, verb, path, extra) {
  const remove = async () => {
    await send("DELETE", path);
    line.remove();
  };
  const line = h(
    "li",
    {},
    h("div", {}, h("b", {}, name), h("small", {}, about)),
    h(
      "span",
      "row",
      extra,
      button(verb, () => confirmThen(verb, t("removeWarning", { name }), remove)),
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
      t("attempts", { n: attempts }),
      response_status && `HTTP ${response_status}`,
      error,
    ];
    return h(
      "li",
      {},
      h("div", {}, h("code", {}, type), h("small", {}, facts.filter(Boolean).join(" · "))),
      h("span", "badge", term("delivery", status)),
    );
  };
  const more = await paged(`${path}/deliveries`, (/** @type {Delivery[]} */ some) =>
    list.append(...some.map(line)),
  );
  openDialog(t("deliveries"), list.childElementCount ? list : h("p", {}, t("noDeliveries")), more);
}
