// The page's address: the link or the lesson that it names.

/**
 * A sandbox or a privacy setting can forbid storage and history, and storage can be full.
 * @template T
 * @param {() => T} use
 */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The fragment if it is a link to a scene, and otherwise "". */
export const sceneLink = () => (location.hash.startsWith("#scene=") ? location.hash : "");

/** Some browsers refuse when this is called often. @param {string} fragment */
export function showFragment(fragment) {
  ifAllowed(() => history.replaceState(history.state, "", location.href.split("#")[0] + fragment));
}

/** A short name for a long text. Version 0.1.0 made its keys with this. @param {string} text */
export function digest(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return (hash >>> 0).toString(36);
}

/** Where this frame is in its tab, such as "/0/2". Even a parent of another origin tells that much. */
export function framePath() {
  let path = "";
  for (let frame = /** @type {Window} */ (window); frame !== frame.parent; frame = frame.parent) {
    let index = frame.parent.length - 1;
    while (index >= 0 && frame.parent[index] !== frame) index--;
    path = `/${index}${path}`;
  }
  return path;
}

/**
 * Names the place where work is done: this page, the scene that it starts from, and this frame.
 * @param {string} start a link, or the page's own scene
 */
export const placeOf = (start) => `${location.pathname}:${digest(start)}${framePath()}`;

/** @type {(name: string, step: number) => string} */
export const lessonFragment = (name, step) => `#${new URLSearchParams({ lesson: name, step: String(step) })}`;

const asked = () => new URLSearchParams(location.hash.slice(1));
export const namesLesson = () => asked().has("lesson");

/**
 * Keeps the address and the lesson in step, so that a reload or a copied link returns to the same place.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 * @param {(name: string | null, step: number) => void} open
 */
export function followLessonLinks(element, signal, open) {
  const follow = () => open(asked().get("lesson"), Number(asked().get("step")) || 1);
  let before = "";
  /** @param {Event} event */
  const record = (event) => {
    const lesson = /** @type {CustomEvent} */ (event).detail;
    if (!namesLesson()) before = location.hash;
    showFragment(lesson ? lessonFragment(lesson.source, lesson.step) : before);
  };
  element.addEventListener("step", record, { signal });
  addEventListener("hashchange", follow, { signal });
  if (namesLesson()) follow();
}
