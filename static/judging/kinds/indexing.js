// Shows a set of descriptors beside the document that they describe.

import { element, plural } from "../dom.js";
import { addStyles } from "./own_styles.js";
import { termSet } from "./term_set.js";

await addStyles("indexing.css");

const ABSENT = "This document is not among the texts, so it cannot be shown. Unless you have it at hand, choose Cannot judge.";

function reader({ opening }, language, context) {
  const text = element("div", { className: "document-text", lang: language, dir: "auto", tabIndex: 0, role: "region", ariaLabel: "The document" }, opening.passage);
  const status = element("span", { className: "muted", role: "status" });
  const more = element("button", { className: "quiet", ariaKeyShortcuts: "M" }, element("kbd", { ariaHidden: "true" }, "M"), "Read on");
  let part = 0;
  let isFetching = false;

  function report({ words_left: left }) {
    status.textContent = left ? `${plural(left, "more word")}` : "That is the whole document.";
    if (left) return;
    if (document.activeElement === more) text.focus({ preventScroll: true });
    more.remove();
  }

  more.onclick = async () => {
    if (isFetching) return;
    isFetching = true;
    const next = await context({ part: part + 1 }).catch(() => null);
    isFetching = false;
    if (next?.passage === undefined) {
      status.textContent = "The rest of the document needs a connection.";
      return;
    }
    part++;
    text.append(next.passage);
    // With the focus there, the arrow keys and the space bar scroll the text.
    text.focus({ preventScroll: true });
    report(next);
  };
  const footer = element("p", { className: "more" }, more, status);
  report(opening);
  return [text, footer];
}

export function display(item, { language, context, correction }) {
  const size = plural(item.descriptors.length, "descriptor");
  const set = termSet(item.descriptors, { noun: "descriptor", language, correction });
  const text = item.opening ? reader(item, language, context) : [element("p", { className: "caution" }, ABSENT)];
  const content = [
    element("h1", { className: "document-name", dir: "auto", tabIndex: -1 }, item.document),
    element("div", { className: "indexed" },
      element("div", {}, element("h2", {}, size), ...set.content),
      element("div", {}, element("h2", {}, "The document"), ...text)),
  ];
  return { content, spoken: `${size} for ${item.text}. ${item.opening ? "" : ABSENT}`, editor: set.editor };
}
