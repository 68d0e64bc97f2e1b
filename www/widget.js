// The front end of the Python widget. anywidget imports it anew for each widget, from a blob URL.

/* global svmLabScript -- svm-lab.inline.js as a function, which the build puts before this module */

/** @typedef {import("./api.js").Scene} Scene */
/**
 * The traits of `svm_lab.SvmLab`.
 * @typedef {{ scene: Scene, theme: string, height: number | null, error: string }} Traits
 */
/**
 * What is used of anywidget's model.
 * @typedef {object} Model
 * @property {<Name extends keyof Traits>(name: Name) => Traits[Name]} get
 * @property {<Name extends keyof Traits>(name: Name, value: Traits[Name]) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

/** @param {{ model: Model, el: HTMLElement }} view */
function render({ model, el }) {
  if (!customElements.get("svm-lab")) svmLabScript();
  const lab = document.createElement("svm-lab");
  const refusal = Object.assign(document.createElement("p"), { role: "alert", hidden: true });
  /** Setting the scene that this lab has just sent would clear its undo history. @type {Scene | undefined} */
  let sent;

  /** @param {string} message */
  const report = (message) => {
    model.set("error", message);
    model.save_changes();
  };
  const showScene = () => {
    const scene = model.get("scene");
    if (scene === sent) return;
    sent = undefined;
    try {
      lab.scene = scene;
      refusal.hidden = true;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      Object.assign(refusal, {
        hidden: false,
        textContent: `The lab refused the scene from Python: ${message}`,
      });
      report(message);
    }
  };
  const showTheme = () => lab.setAttribute("theme", model.get("theme"));
  const showHeight = () => {
    const height = model.get("height");
    if (height) lab.setAttribute("height", String(height));
    else lab.removeAttribute("height");
  };

  lab.addEventListener("change", () => {
    sent = /** @type {Scene} */ (lab.scene);
    refusal.hidden = true;
    model.set("scene", sent);
    report("");
  });
  lab.addEventListener("error", (/** @type {Event} */ event) =>
    report(/** @type {CustomEvent<Error>} */ (event).detail.message),
  );
  model.on("change:scene", showScene);
  model.on("change:theme", showTheme);
  model.on("change:height", showHeight);
  showScene();
  showTheme();
  showHeight();
  el.append(refusal, lab);

  return () => {
    model.off("change:scene", showScene);
    model.off("change:theme", showTheme);
    model.off("change:height", showHeight);
    refusal.remove();
    lab.remove();
  };
}

export default { render };
