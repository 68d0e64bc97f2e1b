// Lecture mode's hold on the screen.

/** The lab is laid out at no less than this size, and magnified to fill the screen. */
const LEAST_WIDTH = 900;
const LEAST_HEIGHT = 640;

/**
 * Gives the function that enters and leaves. Where full screen is refused, the lab fills the window.
 * @param {HTMLElement} element
 * @param {HTMLElement} container
 * @param {AbortSignal} signal
 * @param {(isOn: boolean) => void} tell
 */
export function presenter(element, container, signal, tell) {
  const magnify = () =>
    container.style.setProperty(
      "--magnify",
      String(Math.max(1, Math.min(innerWidth / LEAST_WIDTH, innerHeight / LEAST_HEIGHT))),
    );
  /** @param {boolean} isOn */
  const show = (isOn) => {
    magnify();
    container.classList.toggle("lecturing", isOn);
    tell(isOn);
  };
  addEventListener("resize", magnify, { signal });
  element.addEventListener("fullscreenchange", () => element.matches(":fullscreen") || show(false), {
    signal,
  });
  signal.addEventListener("abort", () => container.classList.remove("lecturing"));
  return (/** @type {boolean} */ isOn) => {
    show(isOn);
    if (isOn) element.requestFullscreen?.().catch(() => {});
    else if (element.matches(":fullscreen")) void document.exitFullscreen();
  };
}
