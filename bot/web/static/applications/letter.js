// A letter's blocks, laid out as on paper.

import { h } from "../dom.js";

export const JURISDICTIONS = { nsw: "New South Wales", federal: "Commonwealth", vic: "Victoria" };

const TAGS = { title: "h2", heading: "h3", bullets: "ul" };

export function letterView(blocks) {
  const blockView = ({ kind, lines }) => {
    const lineView = ({ label, text }) => h(kind === "bullets" ? "li" : "span", label && h("strong", `${label} `), text);
    return h(TAGS[kind] ?? "p", lines.map(lineView));
  };
  return h("article.letter", { lang: "en" }, blocks.map(blockView));
}
