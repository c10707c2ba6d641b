// When a tournament starts, and whether it repeats, typed in the organiser's time zone.

/** @import { Tournament } from "api" */
import { h } from "../base/dom.js";
import { checkbox, field } from "../base/forms.js";
import { t } from "../base/language.js";
import { me } from "../base/session.js";

/** @param {Partial<Tournament>} start */
export function scheduleFields({ starts_at, repeat }) {
  const time_zone = repeat?.time_zone ?? myZone();
  const was = { at: onTheWall(starts_at, time_zone), until: onTheWall(repeat?.until, time_zone) };
  const weekly = checkbox(t("Repeat every week"), "repeat", !!repeat);
  const weeks = h(
    "div",
    "stack",
    field(t("Last day (leave empty to go on)"), "until", {
      type: "date",
      required: false,
      value: was.until.slice(0, 10),
    }),
    repeat && checkbox(t("A new start holds for later weeks too"), "for_good", false),
  );
  const offerWeeks = () => (weeks.hidden = !weekly.querySelector(":checked"));
  weekly.addEventListener("change", offerWeeks);
  offerWeeks();
  const element = h(
    "div",
    "stack",
    field(t("Start (leave empty to start it yourself)"), "starts_at", {
      type: "datetime-local",
      required: false,
      value: was.at,
    }),
    h("p", "muted", t("Time zone: {zone}", { zone: time_zone.replaceAll("_", " ") })),
    weekly,
    weeks,
  );

  /** Only what differs, as the API's fields. @param {Record<string, string>} values */
  function read(values) {
    const repeats = "repeat" in values;
    const isNew = repeats !== !!repeat || (repeats && values.until !== was.until.slice(0, 10));
    const forGood = "for_good" in values;
    return {
      time_zone,
      ...((values.starts_at !== was.at || forGood) && { starts_at: values.starts_at || null }),
      ...((isNew || forGood) && {
        repeat: repeats ? { every: "week", until: values.until || null } : null,
      }),
    };
  }
  return { element, read };
}

/** UTC is what an account has until it chooses. */
function myZone() {
  const chosen = me?.time_zone ?? "UTC";
  return chosen === "UTC" ? Intl.DateTimeFormat().resolvedOptions().timeZone : chosen;
}

/** As a datetime-local field holds it. @param {string | null | undefined} at @param {string} timeZone */
function onTheWall(at, timeZone) {
  // Swedish writes dates as ISO 8601 does.
  return at ? new Date(at).toLocaleString("sv", { timeZone }).replace(" ", "T").slice(0, 16) : "";
}
