// The public types, from which dist/svm-lab.d.ts is gathered. Most are generated from the Rust.
import type { Fit, Scene } from "../target/web/bindings.js";

export { Svm } from "../target/web/bindings.js";
export { lessons, readTable } from "../target/web/extras.js";
export type { Column, Table } from "../target/web/extras.js";
export type {
  FieldGrid,
  Fit,
  Label,
  Machine,
  Params,
  Scene,
  Status,
  ValidationGrid,
} from "../target/web/bindings.js";

/** Loads the library. Call it before anything else; the element does not need it. */
export declare function init(): Promise<void>;

export type ExportFormat = "scene" | "csv" | "libsvm" | "sklearn" | "r" | "svg" | "png" | "lift-png" | "html";

/**
 * Fires `change` after the user edits the scene, `fit` after each solve, `error` on bad input,
 * `step` as a lesson moves on, and `complete` when one is finished.
 */
export interface SvmLabElement extends HTMLElement {
  /** Setting it checks the scene, throws if that fails, and starts a new undo history. */
  get scene(): Scene | undefined;
  set scene(scene: Scene);
  /** The current fit, once it is solved and drawn. */
  settled(): Promise<Fit>;
  /**
   * A measure of the lesson format, such as `marginWidth` or `alpha:3`, once the lab has settled.
   * It is `null` where there is no such thing. An unknown name rejects.
   */
  measure(name: string): Promise<number | string | null>;
  /** A data point's `[clientX, clientY]`. */
  toClient(point: [number, number]): [number, number];
  /** A link that holds the whole scene in its fragment. */
  shareUrl(): Promise<string>;
  export(format: ExportFormat): Promise<Blob>;
}

/** Shows the measure that its attribute `measure` names, of the lab whose id is in `for`, live. */
export interface SvmValueElement extends HTMLElement {
  /** The attribute `for`. */
  htmlFor: string;
  measure: string;
}

declare global {
  interface HTMLElementTagNameMap {
    "svm-lab": SvmLabElement;
    "svm-value": SvmValueElement;
  }
}
