// The owner's back office, in four views that the address's fragment chooses between.

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { accessView } from "./access.js";
import { libraryView } from "./library.js";
import { playgroundView } from "./playground.js";
import { statusView } from "./status.js";

const VIEWS = {
  "#library": { title: t("Library"), build: libraryView },
  "#search": { title: t("Search playground"), build: playgroundView },
  "#access": { title: t("Access"), build: accessView },
  "#status": { title: t("Status"), build: statusView },
};

export function show(main) {
  const tabs = h("nav.tabs", { "aria-label": t("Views") });
  const holder = h("div");
  const links = Object.entries(VIEWS).map(([href, view]) => h("a", { href }, view.title));
  const open = () => {
    const chosen = location.hash in VIEWS ? location.hash : "#library";
    for (const link of links) link.setAttribute("aria-current", link.hash === chosen);
    // A new element each time, so that a slow view cannot draw over the next one.
    const view = h("div.stack");
    fill(holder, view);
    return VIEWS[chosen].build(view);
  };
  fill(main, h("h1", t("Documents")), fill(tabs, links), holder);
  addEventListener("hashchange", open);
  return open();
}
