// A club's members, and what their ranks let the reader do about them.

/** @import { Club, ClubMember } from "api" */
import { signedIn } from "../account/frame.js";
import { get, post, send } from "../base/api.js";
import { h } from "../base/dom.js";
import { t, term } from "../base/language.js";
import { go, redraw } from "../base/router.js";
import { button, confirmThen, openDialog, sheet, tool } from "../base/widgets.js";
import { showReport } from "../moderation/dialogs.js";
import { playerName } from "../table/naming.js";
import { entrantMenu } from "../tournaments/naming.js";
import { backTo, CLUB_ROLES } from "./naming.js";

/** @type {import("../base/router.js").Screen} */
export async function clubMembers({ id }) {
  signedIn();
  /** @type {[Club, {results: ClubMember[]}]} */
  const [club, { results }] = await Promise.all([get(`/clubs/${id}`), get(`/clubs/${id}/members`)]);
  const members = results.sort((a, b) => rank(a.role) - rank(b.role));
  const report = () => showReport(members[0].player, { club: id });
  return sheet(
    t("Members"),
    backTo(club),
    h("ul", "lines club-members", ...members.map((member) => line(club, member))),
    h(
      "div",
      "row",
      button(t("Leave the club"), () => askToLeave(club)),
      club.you?.role !== "owner" && button(t("Report the club"), report, "quiet"),
    ),
  );
}

/** 0 for the owner. @param {string} [role] */
function rank(role = "member") {
  return Object.keys(CLUB_ROLES()).indexOf(role);
}

/** @param {Club} club @param {ClubMember} member */
function line(club, member) {
  const { player, role } = member;
  const manage = () => showChoices(club, member);
  return h(
    "li",
    {},
    h("div", {}, entrantMenu(player)),
    role !== "member" &&
      h("span", role === "owner" ? "badge out" : "badge", term(CLUB_ROLES, role)),
    rank(club.you?.role) < rank(role) &&
      tool("more", t("Manage {name}", { name: playerName(player) }), manage),
  );
}

/** @param {Club} club @param {ClubMember} member */
function showChoices(club, { player, role }) {
  const name = playerName(player);
  /** @param {string} method @param {object} [body] */
  const act = (method, body) => async () => {
    await send(method, `/clubs/${club.id}/members/${player.id}`, body);
    await redraw();
  };
  /** @param {string} label @param {string} warning @param {() => unknown} action */
  const careful = (label, warning, action) =>
    button(label, () => {
      dialog.close();
      confirmThen(label, warning, action);
    });
  /** @param {string} label @param {string} next */
  const appoint = (label, next) =>
    button(label, () => {
      dialog.close();
      return act("PATCH", { role: next })();
    });
  const roles = [
    role === "admin"
      ? appoint(t("Make an ordinary member"), "member")
      : appoint(t("Make an admin"), "admin"),
    careful(
      t("Make the owner"),
      t("{name} will own the club, and you will be an admin.", { name }),
      act("PATCH", { role: "owner" }),
    ),
  ];
  const dialog = openDialog(
    name,
    ...(club.you?.role === "owner" ? roles : []),
    careful(
      t("Remove from the club"),
      t(
        "{name} keeps their own games. The club gets a new invite link, and the old one stops working.",
        { name },
      ),
      act("DELETE"),
    ),
  );
}

/** @param {Club} club */
function askToLeave({ id, you, member_count }) {
  const warning =
    member_count === 1
      ? t("You are its only member, so the club will be deleted.")
      : you?.role === "owner"
        ? t("The longest-standing admin, or else member, becomes the owner.")
        : t("You keep your own games. To come back, you need an invite link.");
  confirmThen(t("Leave the club"), warning, async () => {
    await post(`/clubs/${id}/leave`);
    await go("/clubs");
  });
}
