// The apps that I have let in.

/** @import { Token } from "api" */
import { send } from "../base/api.js";
import { h } from "../base/dom.js";
import { language, t } from "../base/language.js";
import { button, confirmThen, paged, panel } from "../base/widgets.js";

export async function appsPanel() {
  const list = h("ul", "lines");
  const none = h("p", "muted", t("You have let no app in."));
  const update = () => (none.hidden = list.childElementCount > 0);
  const more = await paged("/tokens?limit=100", (/** @type {Token[]} */ some) => {
    list.append(...some.filter(({ app }) => app).map((token) => appLine(token, update)));
    update();
  });
  return panel(t("Apps"), none, list, more, h("a", { href: "/device" }, t("Connect an app")));
}

/** @param {Token} token @param {() => void} onRevoked */
function appLine({ id, name, scope, max_hold, last_used_on }, onRevoked) {
  const revoke = async () => {
    await send("DELETE", `/tokens/${id}`);
    line.remove();
    onRevoked();
  };
  const powers =
    scope === "read"
      ? t("Read only")
      : max_hold === null
        ? t("Read and play")
        : t("Plays, with at most {chips} chips in 24 hours", { chips: max_hold });
  const use = last_used_on ? t("Last used on {day}", { day: day(last_used_on) }) : t("Never used");
  const line = h(
    "li",
    {},
    h("div", {}, h("b", {}, name), h("small", {}, powers), h("small", {}, use)),
    button(t("Revoke"), () =>
      confirmThen(t("Revoke"), t("“{name}” will stop working at once.", { name }), revoke),
    ),
  );
  return line;
}

/** @param {string} date A day in UTC, as YYYY-MM-DD. */
function day(date) {
  return new Date(date).toLocaleDateString(language(), { dateStyle: "medium", timeZone: "UTC" });
}
