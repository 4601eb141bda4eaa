// Adds a display module's stylesheets, and waits for them so that no item is drawn unstyled.

import { element } from "../dom.js";

export const addStyles = (...names) => Promise.all(names.map((name) => new Promise((done) => {
  const href = new URL(name, import.meta.url);
  document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done }));
})));
