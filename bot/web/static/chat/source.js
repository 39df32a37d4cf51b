// A citation's source: the page as printed, and its text, with the quote highlighted in both.

import { address, get } from "../api.js";
import { dialog, h } from "../dom.js";
import { place, t } from "../words.js";

// A longer one would not fit in a URL.
const QUOTE_CHARACTERS = 2000;

export async function openSource(citation) {
  const { document_id: id, page, locator, quote, url } = citation;
  if (id == null) {
    const link = /^https?:\/\//.test(url) && h("a", { href: url, target: "_blank", rel: "noreferrer" }, url);
    dialog(place(citation), h("p", h("mark", quote)), link);
    return;
  }
  const passages = await get(`documents/${id}/passages`, page ? { page } : { locator });
  const picture =
    page &&
    /\.pdf$/i.test(citation.document) &&
    h("img.sheet", {
      src: address(`documents/${id}/pages/${page}`, { quote: quote.slice(0, QUOTE_CHARACTERS) }),
      alt: t("Page {page}, as printed", { page }),
    });
  const text = h("div.passages", highlight(passages.join("\n\n"), quote));
  const original = h("p", h("a", { href: address(`documents/${id}/original`) }, t("Download the document")));
  dialog(place(citation), h(picture ? "div.halves" : "div", picture, text), original);
  text.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

function highlight(text, quote) {
  const words = quote.trim().split(/\s+/).map((word) => word.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const match = new RegExp(words.join("\\s+")).exec(text);
  if (!match) return [h("mark", quote), "\n\n", text];
  return [text.slice(0, match.index), h("mark", match[0]), text.slice(match.index + match[0].length)];
}
