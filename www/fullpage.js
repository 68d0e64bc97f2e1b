// What the lab does only when it is the whole page: it opens links, and keeps work across reloads.

/** A short name for a long text. @param {string} text */
function digest(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return (hash >>> 0).toString(36);
}

/**
 * A sandbox or a privacy setting can forbid storage, and it can be full.
 * @template T
 * @param {() => T} use
 */
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Work is filed under the scene that it started from, so opening a link overwrites nothing.
 * @param {HTMLElement} element
 * @param {import("../target/web/bindings.js").Lab} lab
 * @param {{ start: string, isFirst: boolean, signal: AbortSignal, report: (action: () => void) => void, kept: () => unknown }} options
 *   `start` is the page's own scene, and `kept` gives the scene as of the last edit
 */
export function keepWork(element, lab, { start, isFirst, signal, report, kept }) {
  const link = () => (location.hash.startsWith("#scene=") ? location.hash : "");
  const keyOf = (/** @type {string} */ link) => `svm-lab:${location.pathname}:${digest(link || start)}`;
  let key = keyOf(link());
  // The tab remembers each of its scenes. The browser remembers work on the page's own, for other tabs and days.
  const isLasting = () => key === keyOf("") && window.top === window;
  const stored = () =>
    ifAllowed(() => sessionStorage.getItem(key) ?? (isLasting() ? localStorage.getItem(key) : null));
  const json = () => lab.ownScene();

  const restore = () => {
    const work = stored();
    if (work) report(() => lab.restore(work));
  };
  if (isFirst && link()) {
    report(() => {
      try {
        lab.setScene(link(), "the scene");
      } catch (error) {
        key = keyOf("");
        throw error;
      } finally {
        restore();
      }
    });
  } else if (isFirst) restore();

  /** What was open before the last link. @type {{ key: string, link: string, text: string } | undefined} */
  let left;
  const onChange = () => {
    const text = String(kept());
    // Undoing the opening of a link returns to the earlier work, and so to its address.
    if (text === left?.text) {
      key = left.key;
      history.replaceState(history.state, "", location.href.split("#")[0] + left.link);
    }
    ifAllowed(() => sessionStorage.setItem(key, text));
    if (isLasting()) ifAllowed(() => localStorage.setItem(key, text));
  };
  /** @param {HashChangeEvent} event */
  const onLink = (event) => {
    const next = keyOf(link());
    const text =
      ifAllowed(() => sessionStorage.getItem(next)) ??
      (link() || (ifAllowed(() => localStorage.getItem(next)) ?? start));
    if (next === key || location.hash.startsWith("#lesson=")) return;
    report(() => {
      const before = { key, link: event.oldURL.replace(/^[^#]*/, ""), text: json() };
      lab.follow(text);
      lab.say("Undo returns to the scene that was open before.", false);
      [key, left] = [next, before];
    });
  };
  element.addEventListener("change", onChange, { signal });
  // The view changes without an edit. Only this tab's copy is written, or a stale tab could overwrite newer work.
  addEventListener("pagehide", () => ifAllowed(() => sessionStorage.setItem(key, json())), { signal });
  addEventListener("hashchange", onLink, { signal });
}

/** @type {(name: string, step: number) => string} */
export const lessonFragment = (name, step) => `#${new URLSearchParams({ lesson: name, step: String(step) })}`;

/**
 * Keeps the address and the lesson in step, so that a reload or a copied link returns to the same place.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {(name: string | null, step: number) => void} open
 */
export function followLessonLinks(element, signal, open) {
  const asked = () => new URLSearchParams(location.hash.slice(1));
  const follow = () => open(asked().get("lesson"), Number(asked().get("step")) || 1);
  let before = "";
  /** @param {Event} event */
  const record = (event) => {
    const place = /** @type {CustomEvent} */ (event).detail;
    if (!asked().has("lesson")) before = location.hash;
    // Some browsers refuse when this is called often, or in a sandbox.
    ifAllowed(() =>
      history.replaceState(
        history.state,
        "",
        location.href.split("#")[0] + (place ? lessonFragment(place.source, place.step) : before),
      ),
    );
  };
  element.addEventListener("step", record, { signal });
  addEventListener("hashchange", follow, { signal });
  if (asked().has("lesson")) follow();
}
