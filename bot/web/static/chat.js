const log = document.querySelector("#log");
const form = document.querySelector("form");
const session = (sessionStorage.session ??= Math.random().toString(36).slice(2));

function show(tag, text) {
  log.appendChild(document.createElement(tag)).innerText = text;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const message = form.message.value;
  form.reset();
  show("h2", message);
  const response = await fetch("/api/chat", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Kerani": "1" },
    body: JSON.stringify({ message, session_id: session }),
  });
  const reply = await response.json();
  show("p", reply.text ?? reply.detail);
  for (const cited of reply.citations ?? []) {
    const where = [cited.document, cited.locator, cited.page && `p. ${cited.page}`];
    show("blockquote", `[${cited.n}] ${where.filter(Boolean).join(", ")}\n${cited.quote}`);
  }
});
