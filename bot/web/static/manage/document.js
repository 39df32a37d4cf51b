// One document: what was read from it, the owner's corrections, and its chunks.

import { address, get, send } from "../api.js";
import { action, badge, dialog, field, form, h, select, toast } from "../dom.js";
import { LANGUAGES, number, t } from "../words.js";
import { outline } from "./outline.js";

export async function openDocument(id, onChange) {
  const [details, chunks] = await Promise.all([get(`documents/${id}`), get(`documents/${id}/chunks`)]);
  const done = (message) => {
    element.close();
    toast(message);
    return onChange();
  };
  const reindex = () => send("POST", `documents/${id}/reindex`).then(() => done(t("Indexed again.")));
  const remove = () =>
    confirm(t("Delete {name} from the library?", details)) &&
    send("DELETE", `documents/${id}`).then(() => done(t("Deleted.")));
  const openLater = (later) => {
    element.close();
    return openDocument(later.id, onChange);
  };
  const element = dialog(
    details.name,
    details.superseded_by.map((later) =>
      h(
        "p",
        badge("warning", later.relation === "revokes" ? t("Revoked by") : t("Amended by")),
        " ",
        action("button.link", later.name, () => openLater(later)),
      ),
    ),
    form(
      "form",
      (values) => send("PATCH", `documents/${id}`, corrections(values)).then(() => done(t("Saved."))),
      factFields(details),
      h(
        "p.row",
        h("button.primary", t("Save")),
        action("button", t("Index again"), reindex),
        h("a.button", { href: address(`documents/${id}/original`) }, t("Download")),
        action("button.danger", t("Delete"), remove),
      ),
    ),
    h("h3", t("Structure and chunks ({n})", { n: number(chunks.length) })),
    outline(id, chunks),
  );
}

function factFields(details) {
  const input = (name, type = "text") => h("input", { name, type, value: details[name] });
  const lines = (name) => h("textarea", { name, rows: 2 }, details[name].join("\n"));
  const hint = t("One number or title to a line.");
  return h(
    "div.fields",
    field(t("Title"), input("title")),
    field(t("Number"), input("number")),
    field(t("In effect from"), input("date", "date")),
    field(t("Year, if the day is unknown"), input("year", "number")),
    field(t("It amends"), lines("amends"), hint),
    field(t("It revokes"), lines("revokes"), hint),
    field(t("Language"), select("language", LANGUAGES, details.language)),
  );
}

function corrections(values) {
  const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
  const given = Object.entries(values).map(([name, value]) => [name, value.trim() || null]);
  return { ...Object.fromEntries(given), amends: lines(values.amends), revokes: lines(values.revokes) };
}
