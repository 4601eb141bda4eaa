// Draws the judging page. It decides nothing.

import { byId, element, plural } from "./dom.js";

const SECTIONS = ["guide", "work", "pause"];

export const tools = (action) => document.querySelectorAll(`[data-action="${action}"]`);
export const commentField = () => byId("comment").querySelector("input");
export const say = (text) => (byId("spoken").textContent = text);

export function warn(...content) {
  byId("alert").replaceChildren(...content);
  byId("alert").hidden = !content.length;
}

function reveal(name) {
  if (!byId(name).hidden) return;
  for (const section of SECTIONS) byId(section).hidden = section !== name;
  byId(name).querySelector("h1")?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

export function drawGuide(session, sessions, choose) {
  const { panel } = session;
  byId("guide").querySelector("h1").textContent = panel.title;
  // Rendered on the server from Markdown, with HTML off.
  byId("guidelines").innerHTML = panel.guidelines;
  const scale = ({ question, points }) => [
    element("h2", {}, question),
    element("ol", { className: "scale" }, ...points.map(({ label, description }) =>
      element("li", {}, element("b", {}, `${label}. `), description))),
  ];
  byId("scales").replaceChildren(...panel.criteria.flatMap(scale));
  byId("panels").hidden = sessions.length < 2;
  byId("panels").replaceChildren(...sessions.map((each) =>
    element("button", { onclick: () => choose(each), ariaCurrent: each === session ? "true" : null },
      `${each.panel.title} (${each.counts.left.toLocaleString("en")} left)`)));
  byId("start").textContent = session.started || session.counts.answered ? "Continue" : "Start";
  reveal("guide");
}

export function drawItem({ content, editor }, { comment, correction }) {
  byId("item").replaceChildren(...content);
  commentField().value = comment;
  byId("comment").hidden = !comment;
  byId("correct").replaceChildren(...(editor?.content ?? []));
  byId("correct").hidden = !correction;
  tools("correct")[0].hidden = !editor;
  scrollTo(0, 0);
}

export function drawQuestion(session, step, chosen) {
  const { criteria } = session.panel;
  const { question, points } = criteria[step];
  byId("question").textContent = criteria.length > 1 ? `${step + 1} of ${criteria.length}: ${question}` : question;
  // The buttons are kept from item to item, so that a screen reader's focus stays on them.
  const group = byId("points");
  const identity = `${session.panel.panel} ${step}`;
  if (group.dataset.identity !== identity) {
    const focused = [...group.children].indexOf(document.activeElement);
    group.dataset.identity = identity;
    group.replaceChildren(...points.map(({ label, description }, position) =>
      element("button", { value: position + 1, title: description },
        element("span", { className: "value" }, `${position + 1} `),
        element("b", {}, label),
        element("small", { ariaHidden: "true" }, description))));
    group.children[focused]?.focus();
  }
  const revised = session.revising;
  for (const button of group.children) button.ariaPressed = revised ? String(Number(button.value) === chosen) : null;
  tools("pass")[0].ariaPressed = revised ? String(Boolean(revised.answer.cannot_judge)) : null;
  tools("forward")[0].hidden = !revised;
  tools("later")[0].hidden = Boolean(revised);
  byId("revising").hidden = !revised && !session.isPutOff(session.current);
  byId("revising").textContent = revised
    ? "You have answered this one. Rate it again to revise it, or choose Next to leave it as it is."
    : "You left this one for later.";
  reveal("work");
}

export function drawPause(title, text, next) {
  byId("pause").querySelector("h1").textContent = title;
  byId("why").textContent = text;
  byId("next-panel").hidden = !next;
  byId("next-panel").textContent = next ? `Go on to “${next.panel.title}”` : "";
  reveal("pause");
}

export function drawStatus(session, canGoBack) {
  const { answered, left } = session.counts;
  const { limited_by_quota: exact, minutes_left: minutes } = session.progress;
  const remaining = minutes !== null && exact && left
    ? `${plural(Math.ceil(minutes), "minute")} left`
    : `${exact || !left ? "" : "at most "}${left.toLocaleString("en")} left`;
  byId("count").textContent = `${answered.toLocaleString("en")} done, ${remaining}`;
  byId("progress").value = answered / (answered + left || 1);
  for (const button of tools("back")) button.disabled = !canGoBack;

  const unsent = session.outbox.entries();
  const sending = byId("sending");
  sending.classList.toggle("stuck", session.stuck);
  sending.querySelector("summary").textContent = unsent.length
    ? `${plural(unsent.length, "answer")} unsent`
    : session.stuck ? "Offline, all saved" : "All saved";
  sending.querySelector("ul").replaceChildren(
    element("li", { className: "muted" }, unsent.length
      ? "Kept in this browser, and sent as soon as there is a connection:"
      : "The server has all of your answers."),
    ...unsent.map(({ text }) => element("li", {}, text)));
}
