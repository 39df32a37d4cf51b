// An application without the interview. The letter beside the form follows each keystroke.

import { send } from "../api.js";
import { card, field, fill, form, h, latest, select } from "../dom.js";
import { language, t } from "../words.js";
import { JURISDICTIONS, letterView } from "./letter.js";

const TYPES = {
  individual: t("Individual"),
  nonprofit: t("Nonprofit"),
  journalist: t("Journalist"),
  student: t("Student"),
  other: t("Other"),
};
const CONCESSIONS = {
  pensioner: t("I hold a Pensioner Concession Card"),
  full_time_student: t("I am a full-time student"),
  hardship: t("I am in financial hardship"),
  own_information: t("The records are about me"),
};
const DIRECTIONS = { sender: t("Sent by"), receiver: t("Sent to"), both: t("Sent by or to") };

export function formView() {
  const preview = h("div.stack");
  const save = h("button.primary", { disabled: true }, t("Save the application"));
  const create = async () => {
    save.disabled = true;
    location.hash = (await send("POST", "applications", read(element), { language })).id;
  };
  const element = form("form.stack", create, sections(), h("p", save));
  const load = () =>
    send("POST", "applications/preview", read(element), { language }).catch(({ message }) => ({ problems: { message } }));
  const draw = ({ problems, letter, next_steps: steps }) => {
    const missing = [...new Set(Object.values(problems))];
    save.disabled = missing.length > 0;
    fill(
      preview,
      missing.length
        ? card(t("The letter appears here once you"), h("ul", missing.map((reason) => h("li", reason))))
        : [letterView(letter), h("p.card.text", steps)],
    );
  };
  const refresh = latest(load, draw);
  element.addEventListener("input", refresh);
  refresh();
  return [h("h1", t("New application")), h("div.halves", element, preview)];
}

function sections() {
  const input = (name, type = "text") => h("input", { name, type });
  const area = (name) => h("textarea", { name, rows: 2 });
  const perLine = t("One name or role to a line.");
  const concession = ([value, label]) => h("label.check", h("input", { type: "checkbox", name: "concessions", value }), label);
  return [
    card(
      t("Agency"),
      h(
        "div.fields",
        field(t("Agency's name"), input("agency_name")),
        field(t("Jurisdiction"), select("jurisdiction", JURISDICTIONS)),
        field(t("Its email address, if known"), input("agency_email", "email")),
        field(t("Agencies already asked"), area("previous_agencies")),
      ),
    ),
    card(
      t("Applicant"),
      h(
        "div.fields",
        field(t("Full name"), input("applicant_name")),
        field(t("Email or postal address"), input("applicant_contact")),
        field(t("Applying as"), select("applicant_type", TYPES)),
        field(t("Organisation, if any"), input("applicant_organization")),
        field(t("ABN or charity registration"), input("charity_status")),
      ),
      Object.entries(CONCESSIONS).map(concession),
    ),
    card(
      t("What is sought"),
      h("p.muted", t("Write these in English: they go into the letter as they are.")),
      h(
        "div.fields",
        field(t("First day"), input("start_date", "date")),
        field(t("Last day"), input("end_date", "date")),
        Object.entries(DIRECTIONS).map(([name, label]) => field(label, area(name), perLine)),
        field(t("Keywords"), area("keywords"), t("Every line must match. Separate alternatives with commas.")),
        field(t("Records other than correspondence"), area("records")),
        field(t("Why it matters to the public"), area("public_interest_justification")),
      ),
    ),
  ];
}

// The form as the request that `kerani gipa draft` reads.
function read(element) {
  const data = new FormData(element);
  const split = (text, separator) => text.split(separator).map((item) => item.trim()).filter(Boolean);
  const lines = (name) => split(data.get(name), "\n");
  const request = Object.fromEntries([...data].filter(([name]) => !(name in DIRECTIONS)));
  return {
    ...request,
    concessions: data.getAll("concessions"),
    previous_agencies: lines("previous_agencies"),
    targets: Object.keys(DIRECTIONS).flatMap((direction) => lines(direction).map((name) => ({ name, direction }))),
    keywords: lines("keywords").map((line) => (line.includes(",") ? split(line, ",") : line)),
  };
}
