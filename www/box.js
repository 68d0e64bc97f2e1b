// The room that the element takes in its page.
import { windowOf } from "./appearance.js";

/**
 * The attribute `height` in pixels, if there is one. It throws if that is no height.
 * @param {Element} element
 */
export function heightOf(element) {
  const text = element.getAttribute("height");
  if (text === null) return undefined;
  const height = Number(text.trim().replace(/px$/i, ""));
  if (height > 0 && Number.isFinite(height)) return height;
  throw new Error(`height must be a number of pixels such as 300, not ${JSON.stringify(text)}`);
}

/** Applies `height` by a rule for `:host`, which any rule of the page's overrides. */
export class Box {
  /** @type {CSSStyleSheet | undefined} */
  #sheet;
  #element;

  /** @param {Element} element */
  constructor(element) {
    this.#element = element;
  }

  /** A sheet for the document that the element is now in. */
  newSheet() {
    const sheet = (this.#sheet = new (windowOf(this.#element).CSSStyleSheet)());
    this.follow();
    return sheet;
  }

  follow() {
    let height;
    try {
      height = heightOf(this.#element);
    } catch {
      // The lab says so once it runs.
    }
    this.#sheet?.replaceSync(height ? `:host { height: ${height}px }` : "");
  }
}

/**
 * The empty frame of the lab to come, as src/web/view/mod.rs makes it, so that one rule sizes both.
 * @param {Element} element
 * @param {Partial<import("./api.js").Scene>} scene what its attributes will be applied to
 */
export function placeholder(element, scene) {
  const attribute = (/** @type {string} */ name) => element.getAttribute(name)?.trim().toLowerCase();
  const isBare = element.hasAttribute("bare") ? attribute("bare") !== "false" : scene.bare === true;
  const panels = attribute("panels") ?? scene.panels ?? (isBare ? "" : "lift");
  const hasMainPanel = (attribute("main") ?? scene.main ?? "plot") !== "plot";

  const frame = Object.assign(document.createElement("div"), { className: "frame" });
  frame.toggleAttribute("data-bare", isBare);
  frame.toggleAttribute("data-lesson", Boolean(attribute("lesson")));
  frame.toggleAttribute("data-has-side", panels.length > 0 || (hasMainPanel && !isBare));
  frame.append(Object.assign(document.createElement("div"), { className: "strut" }));
  return frame;
}
