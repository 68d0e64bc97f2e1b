// The keyboard's focus, and what arrives at the document while nothing has it.

/** @param {HTMLElement} element */
const plotOf = (element) =>
  /** @type {HTMLElement | null | undefined} */ (element.shadowRoot?.querySelector('[part="plot"]'));

/**
 * Whether the focus is in this lab or nowhere, so that taking it robs no one.
 * @param {HTMLElement} element may itself be in a shadow root, where the document does not see it
 */
export function mayTakeFocus(element) {
  const { activeElement, body } = element.ownerDocument;
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  return root.activeElement === element || activeElement === body;
}

/**
 * A control that goes away in the coming frame must not take the keyboard out of the lab.
 * @param {HTMLElement} element
 */
export function guardFocus(element) {
  const root = /** @type {ShadowRoot} */ (element.shadowRoot);
  const focused = root.activeElement;
  if (!focused) return;
  setTimeout(() => {
    const hasStayed = [null, focused].includes(root.activeElement) && mayTakeFocus(element);
    if (hasStayed && focused.getClientRects().length === 0) plotOf(element)?.focus({ preventScroll: true });
  });
}

/**
 * @param {HTMLElement} element
 * @param {Event} event
 */
function isStrayOnFullPage(element, { target }) {
  const { body, documentElement } = element.ownerDocument;
  return element.hasAttribute("fullpage") && (target === body || target === documentElement);
}

/**
 * Gives the plot a key that was pressed with the focus nowhere, and the focus too if it has a use for it.
 * @param {HTMLElement} element
 * @param {KeyboardEvent} event
 */
export function forwardKey(element, event) {
  // These would add a point at a crosshair that the user has not yet seen.
  if (!isStrayOnFullPage(element, event) || ["Enter", " "].includes(event.key)) return;
  const plot = plotOf(element);
  if (!plot || event.defaultPrevented || element.shadowRoot?.querySelector("dialog[open]")) return;
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const options = { key, shiftKey, ctrlKey, metaKey, altKey, bubbles: true, cancelable: true };
  const isUsed = !plot.dispatchEvent(new KeyboardEvent("keydown", options));
  if (!isUsed) return;
  event.preventDefault();
  plot.focus({ preventScroll: true });
}

/**
 * With nothing editable in focus, browsers send a paste to the document.
 * @param {HTMLElement} element
 * @param {ClipboardEvent} event
 * @param {import("../target/web/bindings.js").Lab} lab
 */
export function forwardPaste(element, event, lab) {
  const isOurs = element.matches(":focus-within") || isStrayOnFullPage(element, event);
  const isTyping = element.shadowRoot?.activeElement?.matches("input[type=text], textarea, svm-lab");
  if (isOurs && !isTyping && lab.paste(event.clipboardData?.getData("text/plain") ?? ""))
    event.preventDefault();
}
