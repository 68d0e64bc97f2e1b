// Lecture mode's hold on the screen.
import { windowOf } from "./appearance.js";

/** The lab is laid out at no less than this size, and magnified to fill the screen. */
const LEAST_WIDTH = 900;
const LEAST_HEIGHT = 640;

export class Presenter {
  #element;
  #container;
  #tell;

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} container
   * @param {(isOn: boolean) => void} tell
   */
  constructor(element, container, tell) {
    this.#element = element;
    this.#container = container;
    this.#tell = tell;
  }

  /** @param {AbortSignal} signal */
  listen(signal) {
    const element = this.#element;
    const onFullscreen = () => element.matches(":fullscreen") || this.#show(false);
    element.addEventListener("fullscreenchange", onFullscreen, { signal });
    windowOf(element).addEventListener("resize", () => this.#magnify(), { signal });
  }

  /** Enters or leaves. Where full screen is refused, the lab fills the window. @param {boolean} isOn */
  present(isOn) {
    const element = this.#element;
    this.#show(isOn);
    if (isOn) element.requestFullscreen?.().catch(() => {});
    else if (element.matches(":fullscreen")) void element.ownerDocument.exitFullscreen();
  }

  /** @param {boolean} isOn */
  #show(isOn) {
    this.#magnify();
    this.#container.classList.toggle("lecturing", isOn);
    this.#tell(isOn);
  }

  #magnify() {
    const { innerWidth, innerHeight } = windowOf(this.#element);
    const factor = Math.max(1, Math.min(innerWidth / LEAST_WIDTH, innerHeight / LEAST_HEIGHT));
    this.#container.style.setProperty("--magnify", String(factor));
  }
}
