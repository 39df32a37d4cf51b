// The conversation: past ones at the side, the turns, and the box to write in.

import { events, get, send, withFiles } from "../api.js";
import { action, filePicker, fill, form, h, takeDroppedFiles } from "../dom.js";
import { t } from "../words.js";
import { replyView, stepName } from "./reply.js";

const log = h("div.log", { role: "log", "aria-label": t("Conversation"), tabindex: 0 });
const past = h("ul");
const waitingFiles = h("div.row");
const box = h("textarea", { rows: 1, "aria-label": t("Message"), placeholder: t("Ask me") });
const sendButton = h("button.primary", t("Send"));
let session;
let files = [];

export async function show(main) {
  const composer = form(
    "form.composer",
    submit,
    waitingFiles,
    h("div.entry", filePicker("button.quiet", t("Attach"), attach), box, sendButton),
  );
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    composer.requestSubmit();
  });
  const talk = h("div.talk", h("h1.unseen", t("Chat")), log, composer);
  takeDroppedFiles(talk, attach);
  const wide = matchMedia("(min-width: 48rem)").matches;
  const earlier = h("details", { open: wide }, h("summary", t("Past conversations")), past);
  fill(main, h("aside", h("a.button", { href: "#" }, t("New conversation")), earlier), talk);
  addEventListener("hashchange", open);
  await open();
  for (const reminder of await send("POST", "reminders/collect")) add(h("p.notice", reminder));
}

async function open() {
  session = decodeURIComponent(location.hash.slice(1)) || `${Date.now()}`;
  const turns = await get(`conversations/${encodeURIComponent(session)}`);
  fill(log, turns.length ? [] : await welcome());
  for (const turn of turns) add(h("p.said", turn.message), replyView(turn, say));
  await listConversations();
  box.focus();
}

async function listConversations() {
  const links = (await get("conversations")).map(({ session_id: id, title }) =>
    h("li", h("a", { href: `#${encodeURIComponent(id)}`, "aria-current": id === session && "true" }, title)),
  );
  fill(past, links.length ? links : h("li.muted", t("None yet.")));
}

async function welcome() {
  const held = (await get("collections")).filter((collection) => collection.documents);
  const suggest = (text) => action("button", text, () => say(text));
  const loadSamples = async () => {
    await send("POST", "documents/samples");
    await open();
  };
  return h(
    "div.welcome",
    h("h2", held.length ? t("What would you like to know?") : t("There are no documents yet")),
    h("p", t("kerani answers from your documents, shows where each answer is written, and says when a newer rule overrides an older one.")),
    !held.length &&
      h(
        "p.row",
        h("a.button.primary", { href: "/manage" }, t("Add your documents")),
        action("button", t("Try a sample collection"), loadSamples),
      ),
    h(
      "p.row",
      held.some(({ name }) => name === "samples") && suggest(t("What is the meal allowance for domestic travel?")),
      suggest(t("I want to make a GIPA request")),
    ),
  );
}

function attach(more) {
  files.push(...more);
  const detach = (file) => {
    files = files.filter((other) => other !== file);
    attach([]);
  };
  const chip = (file) =>
    action("button", `${file.name} ✕`, () => detach(file), { "aria-label": t("Remove {name}", file) });
  fill(waitingFiles, files.map(chip));
  box.focus();
}

async function submit() {
  const message = box.value.trim();
  if (sendButton.disabled || !(message || files.length)) return;
  box.value = "";
  // What could not be sent comes back, so that it need not be typed again.
  if (!(await say(message))) box.value ||= message;
}

async function say(message) {
  const steps = h("ol.steps", h("li", t("Reading your message")));
  log.querySelector(".welcome")?.remove();
  log.querySelector(".choices")?.remove();
  add(h("p.said", [...files.map((file) => `[${file.name}]`), message].join("\n").trim()), steps);
  history.replaceState(null, "", `#${encodeURIComponent(session)}`);
  sendButton.disabled = true;
  try {
    const view = replyView(await run(message, steps), say);
    steps.replaceWith(view);
    view.previousSibling?.scrollIntoView();
    files = [];
    attach([]);
    await listConversations();
    return true;
  } catch (error) {
    steps.replaceWith(h("p.problem", error.message));
    return false;
  } finally {
    sendButton.disabled = false;
  }
}

async function run(message, steps) {
  const fields = { message, session_id: session };
  const stream = files.length ? events("chat/files", withFiles(files, fields)) : events("chat", fields);
  const turn = {};
  for await (const [name, data] of stream) {
    if (name === "step") steps.appendChild(h("li", stepName(data.step))).scrollIntoView();
    if (name === "turn") turn.id = data.id;
    if (name === "reply") return { ...turn, reply: data };
    if (name === "error") throw new Error(data.detail);
  }
  throw new Error(t("kerani cannot be reached. Is it still running?"));
}

function add(...elements) {
  log.append(...elements);
  log.scrollTop = log.scrollHeight;
}
