// Words the API's errors for players, from their codes. The rest already have a fit `detail`.

/** @import { Fault, Problem } from "api" */
import { capitalised, duration, moment, plural, t } from "./language.js";

/**
 * @param {Problem} problem
 * @param {string} url The request's.
 * @param {number} wait In seconds.
 */
export function forPlayers(problem, url, wait) {
  const { code, faults = [] } = problem;
  const own = byCause(problem, wait) ?? byCode(code, url);
  /** By the innermost name, which is that of a form's control. @type {Record<string, string[]>} */
  const errors = Object.create(null);
  for (const fault of faults) {
    const name = fault.path.findLast((step) => !/^\d+$/.test(step)) ?? "";
    errors[name] = [...new Set([...(errors[name] ?? []), own ?? faultText(fault, name)])];
  }
  const detail = own ?? (Object.values(errors).flat().join(" ") || problem.detail);
  return { code, detail, errors };
}

/** @param {Problem} problem @param {number} wait */
function byCause({ cause, at = "", counted = "" }, wait) {
  switch (cause) {
    case "csrf":
      return t("This page is out of date. Reload it, and try again.");
    case "rate":
      return t("Too many {counted}. Try again in {time}.", { counted, time: duration(wait) });
    case "share":
      return t("You have used more than your share of the server. Try again in {time}.", {
        time: duration(wait),
      });
    case "refilled_today":
      return t("You get one refill a day. The next is at {when}.", { when: moment(at) });
    case "holiday_too_long":
      return t("You have 30 holiday days in any 365, so you must be back by {latest}.", {
        latest: moment(at),
      });
  }
  return null;
}

/** @param {string} code @param {string} url */
function byCode(code, url) {
  switch (code) {
    case "unauthenticated":
      return url.endsWith("/session")
        ? null
        : t("You are no longer signed in. Sign in again to go on.");
    case "stale_trick":
      return t(
        "That trick has just ended, so nothing was saved. Look at the table, and try again.",
      );
    case "stale_version":
      return t("The table changed before your move arrived, so it was not made.");
    case "malformed":
    case "method_not_allowed":
    case "idempotency_key_reused":
      return t("This page is out of date. Reload it, and try again.");
    case "server_error":
      return t("Something went wrong on our side. Try again later.");
    case "unavailable":
      return t("The service cannot do that just now, so nothing was done. Try again in a moment.");
    case "outcome_unknown":
      return t("The service did not answer in time, so this may or may not have been done.");
  }
  return null;
}

/** @param {Fault} fault @param {string} name */
function faultText({ code, detail, limit: n }, name) {
  if (name === "invite_code" && code !== "invalid" && code !== "required")
    return t("This invite link is damaged. Ask for it again.");
  if (["required", "null", "blank", "empty"].includes(code)) return t("Fill this in.");
  if (code.endsWith("characters_not_allowed"))
    return t("This holds a character that cannot be used. Type it again.");
  if (n === undefined) return capitalised(detail);
  return (
    {
      min_value: t("Give at least {n}.", { n }),
      max_value: t("Give at most {n}.", { n }),
      min_length: t("Give at least {n}.", { n }),
      max_length: t("Give at most {n}.", { n }),
      too_long: plural("Use at most {n} character.", "Use at most {n} characters.", { n }),
    }[code] ?? detail
  );
}
