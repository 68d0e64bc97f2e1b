// The <svm-lab> element, and the lifetime of the WebAssembly instance inside it.
import { DARK, isDark, sheetFor, windowOf } from "./appearance.js";
import { Box, placeholder } from "./box.js";
import { Content, CONTENT_ATTRIBUTES } from "./content.js";
import { forwardKey, forwardPaste, guardFocus } from "./focus.js";
import { Frames } from "./frames.js";
import { createHost, homeOf } from "./host.js";
import { Measures } from "./measures.js";
import { failureNotice, loadingNotice, sayError, unsupportedElement } from "./notices.js";
import { Pending } from "./pending.js";
import { Presenter } from "./presenting.js";
import { Printer } from "./printing.js";
import { browserProblem } from "./runtime.js";
import { defineValue, offerMeasures } from "./value.js";

/** @typedef {import("../target/web/bindings.js").Lab} Lab */
/** @typedef {import("../target/web/bindings.js").Scene} Scene */
/** @typedef {import("../target/web/bindings.js").Fit} Fit */
/** @typedef {import("./api.js").SvmLabElement} SvmLabElement */

const MOST_RESTARTS = 3;

/**
 * @param {import("./runtime.js").Runtime} runtime
 * @param {import("./sharing.js").Origin} origin
 */
export function defineElement(runtime, origin) {
  if (!globalThis.customElements || customElements.get("svm-lab")) return;
  const problem = browserProblem();
  customElements.define("svm-lab", problem ? unsupportedElement(problem) : labElement(runtime, origin));
  if (!problem) defineValue();
}

/**
 * @param {import("./runtime.js").Runtime} runtime
 * @param {import("./sharing.js").Origin} origin
 * @returns {CustomElementConstructor}
 */
function labElement(runtime, origin) {
  const parsed =
    document.readyState === "loading" &&
    new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));

  /** @implements {SvmLabElement} */
  class SvmLab extends HTMLElement {
    static observedAttributes = [...CONTENT_ATTRIBUTES, "theme", "id"];

    #root = this.attachShadow({ mode: "open" });
    #container = document.createElement("div");
    /** @type {Lab | undefined} */
    #lab;
    /** @type {Promise<void> | undefined} */
    #starting;
    /** Ends everything that the running lab listens to. @type {AbortController | undefined} */
    #running;
    #restarts = 0;
    /** Ends what it listens to in the window that it is in. @type {AbortController | undefined} */
    #listening;
    #pending = new Pending();
    #content = new Content(this, runtime.extras, this.#pending, (action, retry) =>
      this.#report(action, retry),
    );
    #box = new Box(this);
    #measures = new Measures({
      lab: () => this.#lab,
      start: () => this.#start(),
      settled: () => this.settled(),
      report: (action) => this.#report(action),
    });
    #frames = new Frames(
      this,
      () => this.#lab,
      () => this.#frame(),
      this.#measures,
    );
    #printer = new Printer(this, {
      download: () =>
        this.hasAttribute("src") || this.hasAttribute("lesson") ? this.#start() : runtime.core.compile(),
      start: () => {
        this.#applyTheme();
        return this.#startIfCompiled();
      },
      draw: () => this.#frame(),
      resume: () => {
        this.#applyTheme();
        this.#frames.request();
      },
    });
    #presenter = new Presenter(this, this.#container, (isOn) => this.#lab?.setLecturing(isOn));
    /** @type {IntersectionObserver | undefined} */
    #visibility;
    /** @type {ResizeObserver | undefined} */
    #sizes;

    constructor() {
      super();
      this.#container.className = "container";
      this.#root.append(this.#container);
    }

    connectedCallback() {
      // These ask reveal.js and JupyterLab to leave gestures and keys inside the lab alone.
      this.toggleAttribute("data-prevent-swipe", true);
      this.setAttribute("data-lm-suppress-shortcuts", "true");
      // A value set before the element was defined hides the accessor.
      if (Object.hasOwn(this, "scene")) {
        const early = /** @type {Scene} */ (this.scene);
        Reflect.deleteProperty(this, "scene");
        this.scene = early;
      }
      // All of these belong to a document, which may not be the one that it was last in.
      this.#root.adoptedStyleSheets = [sheetFor(this), this.#box.newSheet()];
      this.#applyTheme();
      this.#watchVisibility();
      this.#printer.listen();
      if (this.#lab) this.#listen(this.#lab);
      this.#holdPlace();
      void Promise.resolve(parsed).then(() => this.#holdPlace());
      offerMeasures(this, this.#measures);
    }

    disconnectedCallback() {
      // A move within the page disconnects it too, but only for a moment.
      queueMicrotask(() => {
        if (this.isConnected) return;
        this.#visibility?.disconnect();
        this.#printer.stop();
        this.#frames.isVisible = false;
        this.#report(() => this.#content.leave());
        this.#stop();
        this.#frames.refuse(new Error("the lab was removed from the page"));
        offerMeasures(this, undefined);
      });
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (name === "theme") this.#applyTheme();
      else if (name === "id") offerMeasures(this, this.isConnected ? this.#measures : undefined);
      else this.#content.follow(name);
      if (name === "height") this.#box.follow();
      this.#holdPlace();
    }

    /** @returns {Scene | undefined} */
    get scene() {
      const json = this.#startIfCompiled()?.scene() ?? this.#content.kept;
      return json === undefined ? undefined : JSON.parse(json);
    }

    /** @param {Scene} scene */
    set scene(scene) {
      this.#startIfCompiled();
      this.#content.replace(scene);
      this.#holdPlace();
    }

    /** @returns {Promise<Fit>} */
    async settled() {
      if (!this.isConnected) throw new Error("the lab is not in a page");
      await this.#start();
      while (this.#content.fetching || !this.#pending.isEmpty)
        await Promise.all([this.#content.fetching, this.#pending.done()]);
      if (!this.#lab) throw new Error("the lab has stopped");
      const fit = await this.#frames.settled();
      return this.#pending.isEmpty ? fit : this.settled();
    }

    /** @param {string} name */
    measure(name) {
      return this.#measures.read(String(name));
    }

    /**
     * @param {[number, number]} point
     * @returns {[number, number]}
     */
    toClient(point) {
      const lab = this.#startIfCompiled();
      if (!lab) throw new Error("the lab has not started: await settled() first");
      const [x, y] = lab.toClient(point);
      return [x, y];
    }

    async shareUrl() {
      await this.settled();
      return homeOf(this, origin) + this.#content.fragment();
    }

    /** @param {import("./api.js").ExportFormat} format */
    async export(format) {
      await this.settled();
      return /** @type {Lab} */ (this.#lab).export(String(format));
    }

    /** Until the lab starts, the element is as tall as it will be then. */
    #holdPlace() {
      if (this.#lab || !this.isConnected || this.#container.querySelector(".failure")) return;
      this.#container.querySelector(".frame")?.remove();
      this.#container.prepend(placeholder(this, this.#content.expected));
    }

    #watchVisibility() {
      this.#visibility?.disconnect();
      this.#visibility = new (windowOf(this).IntersectionObserver)(
        (entries) => this.#setVisible(Boolean(entries.at(-1)?.isIntersecting)),
        { rootMargin: "200px" },
      );
      this.#visibility.observe(this);
    }

    /** @param {boolean} isVisible */
    #setVisible(isVisible) {
      this.#frames.isVisible = isVisible;
      if (isVisible)
        this.#start().then(
          () => this.#frames.request(),
          () => {},
        );
      else this.#lab?.sleep();
    }

    #start() {
      if (!this.#starting && !this.#lab && this.#restarts <= MOST_RESTARTS) {
        this.#container.replaceChildren(loadingNotice());
        this.#holdPlace();
      }
      // While the page is being parsed, the scene inside this element may not be there yet.
      this.#starting ??= Promise.all([runtime.core.compile(), parsed]).then(
        () => void this.#startIfCompiled(),
        (error) => {
          this.#giveUp(error);
          throw error;
        },
      );
      return this.#starting;
    }

    #startIfCompiled() {
      if (this.#lab || !runtime.core.module || !this.isConnected || this.#restarts > MOST_RESTARTS)
        return this.#lab;
      const { signal } = (this.#running = new AbortController());
      // Whoever has come this close is likely to want a lesson or a table.
      const prefetch = () => void runtime.extras.compile().catch(() => {});
      for (const name of ["pointerenter", "focusin"])
        this.addEventListener(name, prefetch, { signal, once: true });
      const lab = () => (signal.aborted ? undefined : this.#lab);
      const host = createHost(
        {
          element: this,
          extras: runtime.extras,
          origin,
          content: this.#content,
          pending: this.#pending,
          signal,
          lab,
        },
        {
          requestFrame: () => void (signal.aborted || this.#frames.request()),
          observe: (element) => {
            element.toggleAttribute("data-observed", true);
            this.#sizes?.observe(element);
          },
          emit: (name, detail) => this.#emit(name, detail),
          fail: (message) => queueMicrotask(() => signal.aborted || this.#restart(new Error(message))),
          present: (isOn) => this.#presenter.present(isOn),
        },
      );
      this.#container.replaceChildren();
      this.#lab = new (runtime.instantiate().Lab)(this.#container, host);
      this.#listen(this.#lab);
      this.#applyTheme();
      this.#content.start(this.#lab, signal);
      this.#measures.start();
      return this.#lab;
    }

    /** Listens to the window that the element is now in. @param {Lab} lab */
    #listen(lab) {
      this.#listening?.abort();
      const { signal } = (this.#listening = new AbortController());
      const view = windowOf(this);
      const redraw = () => this.#frames.request();
      const sizes = (this.#sizes = new view.ResizeObserver(redraw));
      for (const element of this.#container.querySelectorAll("[data-observed]")) sizes.observe(element);
      signal.addEventListener("abort", () => sizes.disconnect());
      // A new pixel ratio, or a slide's new scale, changes no element's size.
      view.addEventListener("resize", redraw, { signal });
      // A trap in a listener reaches only the script's window. The next frame finds out whether it was this lab's.
      addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && redraw(), {
        signal,
      });
      view.matchMedia(DARK).addEventListener("change", () => this.#applyTheme(), { signal });
      view.document.addEventListener("paste", (event) => forwardPaste(this, event, lab), { signal });
      view.document.addEventListener("keydown", (event) => forwardKey(this, event), { signal });
      this.#presenter.listen(signal);
      // A frame that was asked of another window may never come.
      this.#frames.cancel();
      redraw();
    }

    #applyTheme() {
      const isOn = isDark(this);
      this.#container.classList.toggle("dark", isOn);
      this.#report(() => this.#lab?.setDark(isOn));
    }

    /**
     * Shows bad input in the lab, where its author will see it, since there is no caller to throw to.
     * @param {() => void} action
     * @param {() => void} [retry] is offered if a download failed
     */
    #report(action, retry) {
      try {
        action();
      } catch (error) {
        try {
          if (error instanceof WebAssembly.RuntimeError) throw error;
          sayError(this.#lab, error, retry, this.#content.faults.values());
        } catch {
          // It was no bad input: the instance is broken.
          const running = this.#running;
          return queueMicrotask(() => running?.signal.aborted || this.#restart(error));
        }
        this.#emit("error", error);
      }
    }

    /**
     * @param {string} name
     * @param {unknown} detail
     */
    #emit(name, detail) {
      if (name === "change") this.#content.keepEdit();
      if (name === "step" && detail)
        Object.assign(detail, {
          source: this.#content.lessonName(/** @type {{ id: string }} */ (detail).id),
        });
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error" }));
    }

    /** Tells whether another frame is needed. */
    #frame() {
      guardFocus(this);
      try {
        const isBusy = Boolean(this.#lab?.frame());
        if (!this.#content.fetching) this.#measures.tell();
        return isBusy;
      } catch (error) {
        this.#restart(error);
        return false;
      }
    }

    /** Drops the instance, and with it all of its memory. */
    #stop() {
      this.#frames.cancel();
      this.#running?.abort();
      this.#listening?.abort();
      this.#pending.release();
      this.#container.classList.remove("lecturing");
      for (const canvas of this.#container.querySelectorAll("canvas[data-webgl]")) {
        /** @type {HTMLCanvasElement} */ (canvas)
          .getContext("webgl2")
          ?.getExtension("WEBGL_lose_context")
          ?.loseContext();
      }
      this.#container.replaceChildren();
      this.#lab = this.#starting = this.#running = this.#listening = this.#sizes = undefined;
    }

    /**
     * A trap can leave the instance's heap corrupt, so a new one takes over from the last good scene.
     * @param {unknown} error
     */
    #restart(error) {
      this.#stop();
      if (++this.#restarts > MOST_RESTARTS) return this.#giveUp(error);
      this.#emit("error", error);
      this.#startIfCompiled()?.say(
        "The lab hit a fault and restarted. Your points are as they were after your last edit.",
        true,
      );
    }

    /** @param {unknown} error */
    #giveUp(error) {
      const retry = () => {
        this.#starting = undefined;
        this.#setVisible(true);
      };
      this.#container.replaceChildren(failureNotice(error, retry));
      this.#emit("error", error);
      this.#frames.refuse(error);
    }
  }

  return SvmLab;
}
