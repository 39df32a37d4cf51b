// The list of applications, and one application with its letter and dates.

import { address, get } from "../api.js";
import { badge, card, fill, h, table } from "../dom.js";
import { day, language, moment, t } from "../words.js";
import { formView } from "./form.js";
import { JURISDICTIONS, letterView } from "./letter.js";

const PAGE = 100;
const STATES = {
  collecting: ["plain", t("Being filled in")],
  ready: ["warning", t("Awaiting confirmation")],
  generated: ["good", t("Letter written")],
};
const FORMATS = { pdf: "PDF", docx: "Word", eml: t("Email"), md: "Markdown" };

export function show(main) {
  const open = async () => {
    const id = location.hash.slice(1);
    const back = id && h("p", h("a", { href: "#" }, `← ${t("All applications")}`));
    fill(main, back, id === "new" ? formView() : await (id ? detailsView(id) : listView()));
  };
  addEventListener("hashchange", open);
  return open();
}

const state = (application) => (application.closed ? badge("plain", t("Closed")) : badge(...STATES[application.status]));
const agency = (application) => application.data.agency_name ?? t("Agency not yet named");

async function listView() {
  const list = h("section.card");
  const applications = [];
  const loadMore = async () => {
    const more = await get("applications", { language, limit: PAGE, offset: applications.length });
    applications.push(...more);
    const rows = applications.map((each) => [
      h("a", { href: `#${each.id}` }, agency(each)),
      [each.data.applicant_name, h("div.muted", each.owner === "owner" ? t("You") : each.owner)],
      [state(each), h("div.muted", each.standing)],
      moment(each.updated_at),
    ]);
    const none = t("No applications yet. Fill in the form, or say “I want to make a GIPA request” in any chat.");
    fill(
      list,
      table([t("Agency"), t("Applicant"), t("State"), t("Changed")], rows, none),
      more.length === PAGE && h("button", { onclick: loadMore }, t("Show more")),
    );
  };
  await loadMore();
  return [h("div.spread", h("h1", t("Applications")), h("a.button.primary", { href: "#new" }, t("New application"))), list];
}

async function detailsView(id) {
  const application = await get(`applications/${encodeURIComponent(id)}`, { language });
  const { data, letter, timeline } = application;
  const downloads = Object.entries(FORMATS).map(([format, label]) =>
    h("a.button", { href: address(`applications/${id}/letter`, { format }) }, label),
  );
  const calendar = timeline.some(({ section }) => section) && h("a.button", { href: address(`applications/${id}/calendar`) }, t("Add to a calendar"));
  const noDates = h("p.muted", t("Deadlines appear once the applicant says in the chat when it was lodged: “I lodged it on 3 March”."));
  return [
    h("h1", agency(application)),
    h("p.row.middle", state(application), h("span.muted", [JURISDICTIONS[data.jurisdiction], data.applicant_name].filter(Boolean).join(" · "))),
    h(
      "div.sidebar",
      h(
        "div.stack",
        card(t("Timeline"), timeline.length ? [timelineView(timeline), calendar] : noDates),
        letter.length > 0 && card(t("Download"), h("div.row", downloads)),
      ),
      letter.length ? letterView(letter) : card(t("The request so far"), h("p", data.summary_sentence ?? t("None yet."))),
    ),
  ];
}

function timelineView(milestones) {
  const today = new Date().toLocaleDateString("en-CA");
  const item = (milestone) =>
    h(
      milestone.day < today || !milestone.section ? "li.past" : "li",
      h("time", { datetime: milestone.day }, day(milestone.day)),
      h("div", milestone.label, " ", milestone.section && h("span.muted", `(${milestone.section})`)),
      milestone.provisional && badge("warning", t("Provisional")),
      milestone.unconfirmed && badge("warning", t("Rule unconfirmed: please check")),
    );
  return h("ol.timeline", milestones.map(item));
}
