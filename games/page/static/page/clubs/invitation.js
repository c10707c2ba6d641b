// Both ends of an invitation: the link with its QR code, and what a newcomer sees there.

/** @import { Club } from "api" */
import { API, post, send } from "../base/api.js";
import { fill, h } from "../base/dom.js";
import { field, form } from "../base/forms.js";
import { t } from "../base/language.js";
import { toastError } from "../base/messages.js";
import { go, signInUrl } from "../base/router.js";
import { ensureAccount, me } from "../base/session.js";
import { button, confirmThen, copyable, openDialog } from "../base/widgets.js";
import { banner, sizeOf } from "./naming.js";
import { takeClubSeat } from "./tables.js";

/** @param {Club} club One that the reader manages. */
export function showInvitation(club) {
  const path = `/clubs/${club.id}`;
  const link = h("div", "stack");
  function draw() {
    const url = club.invite_url ?? "";
    // The query only makes the browser fetch the picture again once the code has changed.
    const src = `${API}${path}/invitation.svg?invite_code=${club.invite_code}`;
    const share = () => navigator.share({ title: club.name, url }).catch(() => {});
    fill(
      link,
      h("img", { class: "club-qr", src, alt: t("QR code of the invite link") }),
      copyable(t("Invite link"), url),
      "share" in navigator && button(t("Share the link"), share, "primary"),
    );
  }
  const replace = () =>
    confirmThen(
      t("Make a new link"),
      t("The old link and its QR code stop working. Members stay."),
      async () => {
        Object.assign(club, await send("PATCH", path, { new_invite_code: true }));
        draw();
      },
    );
  draw();
  openDialog(
    t("Invite to the club"),
    h("p", "muted", t("Anyone who scans this, or opens the link, can join.")),
    link,
    button(t("Make a new link"), replace, "quiet"),
  );
}

/** One tap makes a guest if need be, joins the club and takes a seat. @param {Club} club @param {string} code */
export function invitedView(club, code) {
  const path = `/clubs/${club.id}`;
  const isNameless = !me || /^guest-[0-9a-f]+$/.test(me.username ?? "");
  const attributes = { required: false, autocomplete: "nickname" };
  let wantsSeat = true;

  /** @param {Record<string, string>} values */
  async function join({ username }) {
    const seated = wantsSeat;
    wantsSeat = true;
    await ensureAccount(code);
    if (username?.trim()) await send("PATCH", "/me", { username });
    await post(`${path}/join`, { invite_code: code });
    // So that Back, from the table, leads to the club.
    history.replaceState(null, "", path);
    try {
      if (seated) return await takeClubSeat(club);
    } catch (error) {
      toastError(error);
    }
    await go(path, { replace: true });
  }

  const joining = form(
    [isNameless && field(t("Your name (optional)"), "username", attributes)],
    t("Join and take a seat"),
    join,
    "primary large",
  );
  const joinOnly = () => {
    wantsSeat = false;
    joining.requestSubmit();
  };
  return h(
    "div",
    { class: "club club-invited stack", "data-title": club.name },
    banner(club, h("p", "muted", sizeOf(club))),
    h(
      "section",
      "panel",
      h("h2", {}, t("You are invited to this club")),
      joining,
      button(t("Join, and play later"), joinOnly),
      !me && h("a", { href: signInUrl() }, t("I have an account already")),
    ),
  );
}
