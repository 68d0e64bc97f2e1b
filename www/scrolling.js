// Whether the wheel has something to scroll, which comes before zooming.
import { windowOf } from "./appearance.js";

/** Heights are rounded, so one pixel too many proves nothing. @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/**
 * Whether anything from the event's target out to the page can scroll.
 * @param {Element} element the lab
 * @param {Event} event
 */
export function canScroll(element, event) {
  const view = windowOf(element);
  const overflowOf = (/** @type {Element} */ box) => view.getComputedStyle(box).overflowY;
  for (const target of event.composedPath()) {
    // `instanceof` fails for the nodes of another window.
    const box = /** @type {Element} */ (target);
    if (box.nodeType !== Node.ELEMENT_NODE) continue;
    if (["auto", "scroll"].includes(overflowOf(box)) && overflows(box)) return true;
    // A lecture covers the page.
    if (box.matches(".container.lecturing")) return false;
  }
  // The page around a frame may scroll, and one of another origin will not say.
  if (view.top !== view) return true;
  const { scrollingElement, documentElement, body } = view.document;
  const isFixed = [documentElement, body].some((box) => ["hidden", "clip"].includes(overflowOf(box)));
  return !isFixed && overflows(scrollingElement ?? documentElement);
}
