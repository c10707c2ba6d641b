import { byId } from "./dom.js";

/** The current URL of each file that games/page/assets.py builds. @type {Record<string, string>} */
export const ASSETS = JSON.parse(byId("assets").textContent);
