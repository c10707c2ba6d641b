/** @import { Tournament } from "api" */
import { appsPanel } from "../apps/connected.js";
import { send } from "../base/api.js";
import { h } from "../base/dom.js";
import { checkbox, field, form, labelled, select } from "../base/forms.js";
import { LANGUAGES, t } from "../base/language.js";
import { toast } from "../base/messages.js";
import { go, redraw } from "../base/router.js";
import { button, openDialog, panel } from "../base/widgets.js";
import { myTournaments } from "../lobby/unfinished.js";
import { myBlocks } from "../moderation/blocks.js";
import { myDataPanel } from "../proof/my-data.js";
import { pushPanel, timeZoneField } from "../push/panel.js";
import { holidayPanel } from "../slow/holidays.js";
import {
  confirmationNote,
  HAS_MAIL,
  newPasswordField,
  passwordField,
  usernameField,
} from "./access.js";
import { accountFrame, signedIn } from "./frame.js";

/** @type {import("../base/router.js").Screen} */
export async function settings({ signal }) {
  const me = signedIn();
  const [push, apps] = await Promise.all([pushPanel(), appsPanel()]);
  return accountFrame(
    holidayPanel(me, signal),
    push,
    panel(t("Email"), emailForm()),
    panel(t("Username"), form([usernameField(me.username)], t("Change my name"), save)),
    !me.guest && panel(t("Password"), passwordForm()),
    !me.guest && panel(t("Leaderboard"), listingForm()),
    apps,
    myBlocks(),
    myDataPanel(),
    panel(
      t("Delete my account"),
      h(
        "p",
        "muted",
        t(
          "This erases your name, email, tokens and webhooks. Your games stay on record, without your name.",
        ),
      ),
      h("div", "row", button(t("Delete my account"), askToDelete, "danger")),
    ),
  );
}

/** @param {object} changes */
async function save(changes) {
  await send("PATCH", "/me", changes);
  await redraw();
  toast(t("Saved."));
}

function emailForm() {
  const me = signedIn();
  const address = field(t("Email address"), "email", {
    type: "email",
    value: me.email,
    autocomplete: "email",
    required: false,
  });
  const fields = [
    address,
    HAS_MAIL &&
      me.email &&
      h(
        "p",
        me.email_confirmed ? "gain" : "muted",
        me.email_confirmed
          ? t("Your address is confirmed.")
          : t("Not confirmed yet: open the link that was mailed to you. Saving sends another."),
      ),
    !me.guest && passwordToChange(address, me.email_confirmed),
    !(HAS_MAIL && me.email_confirmed) && confirmationNote(),
    checkbox(
      t("Mail me about games whose turns last an hour or more"),
      "notify_by_email",
      me.notify_by_email,
    ),
    labelled(t("Language of mails"), select("language", Object.entries(LANGUAGES), me.language)),
    timeZoneField(me),
  ];
  return form(fields, t("Save"), (values) =>
    save({
      email: values.email || null,
      password: values.password,
      notify_by_email: "notify_by_email" in values,
      language: values.language,
      time_zone: values.time_zone,
    }),
  );
}

/** Asked for only while the field differs from my address. @param {HTMLElement} address @param {boolean} confirmed */
function passwordToChange(address, confirmed) {
  const element = h(
    "fieldset",
    { hidden: true, disabled: true },
    passwordField(t("Your password, to change the address")),
    confirmed &&
      h("p", "muted", t("The old address will be mailed a link that undoes the change.")),
  );
  const input = /** @type {HTMLInputElement} */ (address.querySelector("input"));
  const ask = () => (element.hidden = element.disabled = input.value === input.defaultValue);
  for (const event of ["input", "change"]) input.addEventListener(event, ask);
  return element;
}

function listingForm() {
  /** @type {[string, string][]} */
  const choices = [
    ["null", t("Once I have finished a public game")],
    ["true", t("Always")],
    ["false", t("Never")],
  ];
  const choice = select("listed", choices, String(signedIn().listed));
  return form([labelled(t("Show my name and rating"), choice)], t("Save my choice"), ({ listed }) =>
    save({ listed: JSON.parse(listed) }),
  );
}

function passwordForm() {
  const fields = [
    passwordField(t("Present password"), "old_password"),
    newPasswordField(),
    h(
      "p",
      "muted",
      t(
        "Changing it also signs out your other devices, revokes your tokens and switches your webhooks off.",
      ),
    ),
  ];
  return form(fields, t("Change my password"), async (values) => {
    await send("POST", "/me/password", values);
    // It has also revoked the apps and push subscriptions that this screen lists.
    await redraw();
    toast(t("Your password has been changed."));
  });
}

/** What deleting the account does to each of my unfinished tournaments. */
async function tournamentsLost() {
  return (await myTournaments()).flatMap((tournament) => {
    const fate = fateOf(tournament);
    return fate ? h("li", {}, h("div", {}, h("b", {}, tournament.name), h("small", {}, fate))) : [];
  });
}

/** @param {Tournament} tournament */
function fateOf({ status, organiser, you }) {
  const isMine = organiser.id === signedIn().id;
  if (status === "open")
    return isMine ? t("It is cancelled, and every fee is returned.") : t("Your entry is dropped.");
  if (you && you.state !== "withdrawn") return t("You are withdrawn, and it goes on without you.");
  return isMine && t("It goes on with no organiser.");
}

async function askToDelete() {
  const lost = await tournamentsLost();
  const fields = [
    h(
      "p",
      {},
      t(
        "This erases your name, email, tokens and webhooks. Your games stay on record, without your name.",
      ),
    ),
    lost.length > 0 && h("h3", {}, t("My tournaments")),
    lost.length > 0 && h("ul", "lines", ...lost),
    h("p", {}, t("Your chips are lost. This cannot be undone.")),
    !signedIn().guest && passwordField(t("Password")),
  ];
  /** @param {object} values */
  const erase = async (values) => {
    await send("DELETE", "/me", values);
    await go("/");
    toast(t("Your account has been deleted."));
  };
  openDialog(t("Delete my account"), form(fields, t("Delete it for good"), erase, "danger"));
}
