// The page's language. Texts are written in English, and looked up in indonesian.js.

import { INDONESIAN } from "./indonesian.js";

export const LANGUAGES = { id: "Indonesia", en: "English" };
export const language = localStorage.language ?? (navigator.language.startsWith("id") ? "id" : "en");
const locale = language === "id" ? "id-ID" : "en-AU";

export function t(english, gaps = {}) {
  const text = language === "id" ? INDONESIAN[english] : english;
  return text.replace(/\{(\w+)\}/g, (_, name) => gaps[name]);
}

export const day = (iso) =>
  new Date(iso).toLocaleDateString(locale, { dateStyle: "medium", timeZone: "UTC" }).replaceAll(" ", "\u00a0");
export const moment = (iso) => new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
export const number = (value, digits = 0) =>
  value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

// "sop.pdf, Pasal 4, p. 2"
export const place = ({ document, locator, page }) =>
  [document, locator, page && t("p. {page}", { page })].filter(Boolean).join(", ");
