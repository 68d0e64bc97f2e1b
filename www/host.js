// What the element does for the Rust inside it. src/web/host.rs describes each method.
import { windowOf } from "./appearance.js";
import { mayTakeFocus } from "./focus.js";
import { remedyFor, sayError } from "./notices.js";
import { canScroll } from "./scrolling.js";
import { offlinePage, save } from "./sharing.js";

/** @typedef {import("../target/web/bindings.js").Host} Host */
/**
 * @typedef {object} Parts
 * @property {HTMLElement} element
 * @property {import("./runtime.js").Runtime["extras"]} extras
 * @property {import("./sharing.js").Origin} origin
 * @property {import("./content.js").Content} content
 * @property {import("./pending.js").Pending} pending
 * @property {AbortSignal} signal ends with the lab
 * @property {() => import("../target/web/bindings.js").Lab | undefined} lab
 */

/**
 * @param {Parts} parts
 * @param {Pick<Host, "requestFrame" | "observe" | "emit" | "fail" | "present">} own what the element answers itself
 * @returns {Host}
 */
export function createHost(parts, own) {
  const { element, origin, pending, signal } = parts;
  let hasHadFocus = false;
  element.shadowRoot?.addEventListener("focusin", () => (hasHadFocus = true), { signal });
  return {
    ...own,
    ...extrasRequests(parts),
    ...fileRequests(parts),
    ...workRequests(parts),
    painted: () => new Promise((resolve) => setTimeout(resolve, 80)),
    wait: (work) => pending.add(work),
    ownsWheel: (event) => !canScroll(element, event),
    bringIntoView(part) {
      windowOf(element).requestAnimationFrame(() => part.scrollIntoView({ block: "nearest" }));
    },
    isInUse: () => hasHadFocus && mayTakeFocus(element),
    home: () => homeOf(element, origin),
    scriptTag: () => origin.scriptTag,
    copy: async (text) => windowOf(element).navigator.clipboard.writeText(text),
  };
}

/**
 * The address of the full page that links lead to.
 * @param {HTMLElement} element
 * @param {import("./sharing.js").Origin} origin
 */
export function homeOf(element, origin) {
  const given = element.getAttribute("home");
  const own = element.hasAttribute("fullpage") ? location.href : origin.home;
  const address = given === null ? own : Object.assign(document.createElement("a"), { href: given }).href;
  return address.split("#")[0];
}

/**
 * If the second module does not come, a request waits for Try again, and so loses nothing that it holds.
 * @param {Parts} parts
 * @returns {Pick<Host, "packTable" | "lessonJson" | "lessonHeadings">}
 */
function extrasRequests({ extras, pending, lab }) {
  /** Requests that one failure stopped share one message. @type {WeakMap<object, Promise<void>>} */
  const retries = new WeakMap();
  /** @param {Error} error */
  const retryAfter = (error) => {
    if (!retries.has(error)) retries.set(error, new Promise((resolve) => sayError(lab(), error, resolve)));
    pending.release();
    return retries.get(error);
  };
  /**
   * @template Result
   * @param {(exports: import("./runtime.js").Extras) => Result} work
   * @returns {Promise<Result>}
   */
  const ask = async (work) => {
    try {
      return await extras.use(work);
    } catch (error) {
      if (!remedyFor(error, () => {})) throw error;
      await retryAfter(/** @type {Error} */ (error));
      const answer = ask(work);
      pending.add(answer);
      return answer;
    }
  };
  return {
    packTable: (bytes) => ask((exports) => exports.packTable(bytes)),
    lessonJson: (id) => ask((exports) => exports.lessonJson(id)),
    lessonHeadings: () => ask((exports) => exports.lessonHeadings()),
  };
}

/**
 * @param {Parts} parts
 * @returns {Pick<Host, "offlinePage" | "save">}
 */
function fileRequests({ origin, lab }) {
  /** The scene of each offline page, so that it can be made again. @type {WeakMap<Promise<Blob>, string>} */
  const scenes = new WeakMap();
  /** @param {string} json */
  const makePage = (json) => {
    const page = origin
      .inlineScript()
      .then((script) => new Blob([offlinePage(script, json)], { type: "text/html" }));
    scenes.set(page, json);
    return page;
  };
  /** @type {Host["save"]} */
  const saveWhenMade = (name, file) => {
    const json = scenes.get(file);
    const retry = json === undefined ? undefined : () => saveWhenMade(name, makePage(json));
    file.then(
      (blob) => save(name, blob),
      (error) => sayError(lab(), error, retry),
    );
  };
  return { offlinePage: makePage, save: saveWhenMade };
}

/**
 * @param {Parts} parts
 * @returns {Pick<Host, "recentWork" | "openWork" | "setRemoved">}
 */
function workRequests({ content, pending, lab }) {
  return {
    recentWork: async () => JSON.stringify((await content.fullPage?.recent.list()) ?? []),
    openWork(id) {
      if (content.fullPage) pending.add(content.fullPage.open(id));
    },
    setRemoved(id, isRemoved) {
      content.fullPage?.recent
        .setRemoved(id, isRemoved)
        .catch(() => lab()?.say("The browser would not change its storage.", true));
    },
  };
}
