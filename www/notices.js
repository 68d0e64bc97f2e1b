// What an element shows while it has no lab, and the button that goes with a failed download.

/**
 * The button for an error that has a remedy; see `DownloadError`.
 * @param {unknown} error
 * @param {() => void} [retry]
 * @returns {{ label: string, accept: () => void } | undefined}
 */
export function remedyFor(error, retry) {
  const { remedy } = Object(error);
  if (remedy === "reload") return { label: "Reload", accept: () => location.reload() };
  if (remedy === "retry" && retry) return { label: "Try again", accept: retry };
  return undefined;
}

/**
 * Shows an error in a running lab.
 * @param {import("../target/web/bindings.js").Lab | undefined} lab
 * @param {unknown} error
 * @param {() => void} [retry]
 * @param {Iterable<string>} [standing] what else is still wrong, since a lab shows one message at a time
 */
export function sayError(lab, error, retry, standing = []) {
  const remedy = remedyFor(error, retry);
  const messages = new Set([...standing, /** @type {Error} */ (error).message]);
  lab?.say([...messages].join("; "), true, remedy?.label, remedy?.accept);
}

/**
 * @param {string} role
 * @param {string} className
 * @param {string} text
 */
function notice(role, className, text) {
  const paragraph = Object.assign(document.createElement("p"), { className, textContent: text });
  paragraph.setAttribute("role", role);
  return paragraph;
}

export const loadingNotice = () => notice("status", "loading", "Loading…");

/**
 * Uses nothing newer than 2019, since it also tells a browser that it is too old.
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function failureNotice(error, retry) {
  const box = Object.assign(document.createElement("div"), { className: "failure" });
  box.append(notice("alert", "", error instanceof Error ? error.message : String(error)));
  const remedy = remedyFor(error, retry);
  if (remedy) {
    const button = Object.assign(document.createElement("button"), { textContent: remedy.label });
    button.addEventListener("click", remedy.accept);
    box.append(button);
  }
  return box;
}

/** The element for a browser that cannot run the lab. @param {Error} problem */
export function unsupportedElement(problem) {
  const refuse = () => Promise.reject(problem);
  return class extends HTMLElement {
    settled = refuse;
    measure = refuse;
    shareUrl = refuse;
    export = refuse;

    connectedCallback() {
      if (this.shadowRoot) return;
      this.attachShadow({ mode: "open" }).append(failureNotice(problem));
      // Later, so that the page has had time to listen.
      setTimeout(() => this.dispatchEvent(new CustomEvent("error", { detail: problem })));
    }
  };
}
