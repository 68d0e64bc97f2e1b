// The element's style sheet and theme, and the window that it is in.
import styles from "../target/web/lab.css";

export const DARK = "(prefers-color-scheme: dark)";

/** A sheet serves only the document that made it. @type {WeakMap<Document, CSSStyleSheet>} */
const sheets = new WeakMap();

/** Not the script's own, once the element has moved to an iframe or a popup. @param {Element} element */
export const windowOf = (element) => element.ownerDocument.defaultView ?? window;

/** @param {Element} element */
export function sheetFor(element) {
  const view = windowOf(element);
  let sheet = sheets.get(view.document);
  if (!sheet) {
    sheet = new view.CSSStyleSheet();
    sheet.replaceSync(styles);
    sheets.set(view.document, sheet);
  }
  return sheet;
}

/** @param {Element} element */
export function isDark(element) {
  const theme = element.getAttribute("theme")?.toLowerCase();
  const matches = (/** @type {string} */ query) => windowOf(element).matchMedia(query).matches;
  return theme === "dark" || ((theme === "auto" || matches("(forced-colors: active)")) && matches(DARK));
}
