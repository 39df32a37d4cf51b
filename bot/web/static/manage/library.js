// Uploading documents, and the list of them, a page at a time.

import { address, get, request, upload, withFiles } from "../api.js";
import { action, badge, card, field, filePicker, fill, h, latest, select, table, takeDroppedFiles } from "../dom.js";
import { day, number, t } from "../words.js";
import { openDocument } from "./document.js";

const PAGE = 50;

export async function libraryView(view) {
  const filters = h("div.row");
  const results = h("div");
  const containing = h("input", { type: "search" });
  let collection;
  let offset = 0;

  const load = async () => {
    const query = { containing: containing.value, collection: collection.value, limit: PAGE, offset };
    const response = await request("GET", address("documents", query));
    return { documents: await response.json(), total: Number(response.headers.get("X-Total-Count")) };
  };
  const draw = ({ documents, total }) =>
    fill(results, listing(documents, refresh), total > PAGE && pager(offset, total, turnTo));
  const refresh = latest(load, draw, 100);
  const turnTo = (start) => {
    offset = start;
    return refresh();
  };
  const names = h("datalist", { id: "collections" });
  const reload = async () => {
    const known = (await get("collections")).map(({ name }) => name);
    const labels = { "": t("All"), ...Object.fromEntries(known.map((name) => [name, name])) };
    collection = select("collection", labels, collection?.value);
    fill(names, known.map((value) => h("option", { value })));
    fill(filters, field(t("Name"), containing), field(t("Collection"), collection));
    await turnTo(0);
  };

  filters.addEventListener("input", () => turnTo(0));
  fill(view, uploader(reload), names, card(t("In the library"), filters, results));
  await reload();
}

function uploader(onAdded) {
  const collection = h("input", { value: "compliance_docs", list: "collections" });
  const outcomes = h("ul.uploads", { "aria-live": "polite" });
  const take = async (files) => {
    const slots = files.map((file) => [file, h("span", h("progress", { value: 0, "aria-label": file.name }))]);
    outcomes.prepend(...slots.map(([file, slot]) => h("li", h("strong", file.name), slot)));
    for (const [file, slot] of slots) await addFile(file, collection.value.trim(), slot);
    await onAdded();
  };
  const zone = h(
    "section.card.dropzone",
    h("h2", t("Drop files here")),
    h("p.muted", t("PDF, Word, Excel, CSV, HTML, Markdown, text or BEIR JSONL, up to 100 MB each.")),
    h("div.row", field(t("Into the collection"), collection), filePicker("button.primary", t("Choose files"), take)),
    outcomes,
  );
  takeDroppedFiles(zone, take);
  return zone;
}

async function addFile(file, collection, slot) {
  const bar = slot.querySelector("progress");
  // Once it is all sent, the bar has no value while the server reads it.
  const onProgress = (share) => (share < 1 ? (bar.value = share) : bar.removeAttribute("value"));
  try {
    const [added] = await upload("documents", withFiles([file], { collection }), onProgress);
    if (added.error) throw new Error(added.error);
    fill(slot, badge("good", t("Indexed")), " ", added.warnings.join("; "));
  } catch (error) {
    fill(slot, badge("bad", t("Failed")), " ", error.message);
  }
}

function listing(documents, refresh) {
  const rows = documents.map((each) => [
    action("button.link", each.name, () => openDocument(each.id, refresh)),
    each.number ?? each.title,
    each.date ? day(each.date) : each.year,
    each.collection,
  ]);
  return table([t("Name"), t("Cited as"), t("Date"), t("Collection")], rows, t("No documents."));
}

function pager(offset, total, turnTo) {
  const last = Math.min(offset + PAGE, total);
  return h(
    "div.spread",
    h("button", { disabled: offset === 0, onclick: () => turnTo(offset - PAGE) }, t("Previous")),
    h("span.muted", t("{first}–{last} of {total}", { first: number(offset + 1), last: number(last), total: number(total) })),
    h("button", { disabled: last === total, onclick: () => turnTo(last) }, t("Next")),
  );
}
