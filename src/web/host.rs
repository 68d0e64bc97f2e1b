//! What the custom element does for its lab.

use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str = r#"
export interface Host {
    requestFrame(): void;
    /** Resolves once the page has had time to paint. */
    painted(): Promise<void>;
    /** Makes `settled()` wait for this work. */
    wait(work: Promise<unknown>): void;
    /** Asks for a frame whenever this element changes size. */
    observe(element: Element): void;
    emit(name: string, detail: unknown): void;
    /** The instance is about to trap. */
    fail(message: string): void;
    /** Whether the wheel may zoom, because nothing under the pointer can scroll. */
    ownsWheel(event: Event): boolean;
    bringIntoView(element: Element): void;
    /** Enters or leaves full screen, and then calls `setLecturing`. */
    present(isOn: boolean): void;
    /** Whether the user has had the focus in this lab. */
    isInUse(): boolean;
    /** The address of the full page that links lead to. */
    home(): string;
    /** The markup that loads the lab into another page. */
    scriptTag(): string;
    offlinePage(sceneJson: string): Promise<Blob>;
    save(name: string, blob: Promise<Blob>): void;
    copy(text: string): Promise<void>;
    /** The JSON of a list of stored work, newest first. It is empty unless the lab is the full page. */
    recentWork(): Promise<string>;
    openWork(id: string): void;
    /** Removes stored work, or puts back what was just removed. */
    setRemoved(id: string, isRemoved: boolean): void;
    /** These three are answered by the second module. If it does not come, they wait for Try again. */
    packTable(bytes: Uint8Array): Promise<Uint8Array>;
    lessonJson(id: string): Promise<string>;
    lessonHeadings(): Promise<string>;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Host")]
    pub type Host;
    #[wasm_bindgen(method, js_name = requestFrame)]
    pub fn request_frame(this: &Host);
    #[wasm_bindgen(method)]
    pub fn painted(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn wait(this: &Host, work: &Promise);
    #[wasm_bindgen(method)]
    pub fn observe(this: &Host, element: &web_sys::Element);
    #[wasm_bindgen(method)]
    pub fn emit(this: &Host, name: &str, detail: JsValue);
    #[wasm_bindgen(method)]
    pub fn fail(this: &Host, message: &str);
    #[wasm_bindgen(method, js_name = ownsWheel)]
    pub fn owns_wheel(this: &Host, event: &web_sys::Event) -> bool;
    #[wasm_bindgen(method, js_name = bringIntoView)]
    pub fn bring_into_view(this: &Host, element: &web_sys::Element);
    #[wasm_bindgen(method)]
    pub fn present(this: &Host, is_on: bool);
    #[wasm_bindgen(method, js_name = isInUse)]
    pub fn is_in_use(this: &Host) -> bool;
    #[wasm_bindgen(method)]
    pub fn home(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = scriptTag)]
    pub fn script_tag(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = offlinePage)]
    pub fn offline_page(this: &Host, scene_json: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn save(this: &Host, name: &str, blob: &Promise);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> Promise;
    #[wasm_bindgen(method, js_name = recentWork)]
    pub fn recent_work(this: &Host) -> Promise;
    #[wasm_bindgen(method, js_name = openWork)]
    pub fn open_work(this: &Host, id: &str);
    #[wasm_bindgen(method, js_name = setRemoved)]
    pub fn set_removed(this: &Host, id: &str, is_removed: bool);
    #[wasm_bindgen(method, js_name = packTable)]
    pub fn pack_table(this: &Host, bytes: &Uint8Array) -> Promise;
    #[wasm_bindgen(method, js_name = lessonJson)]
    pub fn lesson_json(this: &Host, id: &str) -> Promise;
    #[wasm_bindgen(method, js_name = lessonHeadings)]
    pub fn lesson_headings(this: &Host) -> Promise;
}
