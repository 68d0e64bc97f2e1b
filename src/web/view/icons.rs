//! Line icons on a 20 × 20 grid, as SVG path data.

pub const POINT: &str = "M5 3l10.5 6.5-4.8 1.4-2.2 4.6z";
pub const SPRAY: &str = "M4.5 9.5h6v7.5h-6zM6 9.5v-3h3v3M12.5 5.5h.01M15 3.5h.01M15.2 7.2h.01M17.5 5.3h.01M17.7 9h.01M17.6 2h.01";
pub const RELABEL: &str = "M3 3.5h6.5l7.5 7.5-6.3 6.3-7.7-7.5zM6.7 7.1h.01";
pub const ERASE: &str = "M8 16.5l-5-5 8-8 6 6-7 7zM7 7.5l6 6M8 16.5h9";
pub const UNDO: &str = "M7 4L3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 010 8.5H8";
pub const REDO: &str = "M13 4l3.5 3.5L13 11M16.5 7.5H8A4.25 4.25 0 008 16h4";
pub const CLEAR: &str = "M3.5 5.5h13M8 5.5v-2h4v2M5.5 5.5l.7 11h7.6l.7-11M8.5 8.5v5M11.5 8.5v5";
pub const PLUS: &str = "M10 4.5v11M4.5 10h11";
pub const ZOOM_IN: &str = "M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11M13 13l4 4M9 6.7v4.6M6.7 9h4.6";
pub const ZOOM_OUT: &str = "M9 3.5a5.5 5.5 0 100 11 5.5 5.5 0 000-11M13 13l4 4M6.7 9h4.6";
pub const FIT: &str = "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4M10 10h.01";
pub const CAMERA: &str =
    "M2.5 6.5h3.5l1.5-2h5l1.5 2h3.5v9.5h-15zM10 8.2a2.8 2.8 0 100 5.6 2.8 2.8 0 000-5.6";
pub const CLOSE: &str = "M5.5 5.5l9 9M14.5 5.5l-9 9";
pub const MORE: &str =
    "M3 6h8M15 6h2M3 14h2M9 14h8M13 4a2 2 0 100 4 2 2 0 000-4M7 12a2 2 0 100 4 2 2 0 000-4";
pub const OPEN: &str = "M2.5 15.5v-11h5l1.5 2h7v2.5M2.5 15.5l2.5-6.5h13l-2.5 6.5z";
pub const EXPORT: &str = "M10 3v9.5M6.5 9.5L10 13l3.5-3.5M3.5 13v3.5h13V13";
pub const SHARE: &str = "M8.3 11.7a3.2 3.2 0 004.6 0l3-3a3.25 3.25 0 00-4.6-4.6l-.8.8M11.7 8.3a3.2 3.2 0 00-4.6 0l-3 3a3.25 3.25 0 004.6 4.6l.8-.8";
pub const PANELS: &str = "M3 4h14v12H3zM11.5 4v12M11.5 10H17";
pub const PLAY: &str = "M6 4l10 6-10 6z";
pub const PAUSE: &str = "M7 4.5v11M13 4.5v11";
pub const BACK: &str = "M12 5l-5 5 5 5";
pub const NEXT: &str = "M8 5l5 5-5 5";
pub const UP: &str = "M5 12l5-5 5 5";
pub const DOWN: &str = "M5 8l5 5 5-5";
pub const MENU: &str = "M3.5 5.5h13M3.5 10h13M3.5 14.5h13";
pub const LAYERS: &str = "M10 3l7.5 4.2-7.5 4.2-7.5-4.2zM2.5 12l7.5 4.2 7.5-4.2";
pub const GRID: &str = "M7 3v14M13 3v14M3 7h14M3 13h14";
pub const PENCIL: &str = "M4 16l.8-3.6L13.2 4l2.8 2.8-8.4 8.4zM11.5 5.7l2.8 2.8";
pub const MOVE: &str =
    "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2M8 15.5l2 2 2-2M4.5 8l-2 2 2 2M15.5 8l2 2-2 2";
pub const ENLARGE: &str = "M11.5 3.5h5v5M16.5 3.5L11 9M8.5 16.5h-5v-5M3.5 16.5L9 11";
pub const LESSONS: &str =
    "M10 5.5c-1.6-1.3-4-1.7-7-1.5v11c3-.2 5.4.2 7 1.5 1.6-1.3 4-1.7 7-1.5V4c-3-.2-5.4.2-7 1.5v11";
pub const PRESENT: &str = "M2.5 3.5h15M4 3.5V13h12V3.5M10 13v2M7 17.5l3-2.5 3 2.5";
pub const HELP: &str = "M10 2.5a7.5 7.5 0 100 15 7.5 7.5 0 000-15M7.8 8a2.2 2.2 0 113.3 1.9c-.7.4-1.1.8-1.1 1.5M10 14h.01";

pub fn markup(path: &str) -> String {
    format!(r#"<svg class="icon" viewBox="0 0 20 20" aria-hidden="true"><path d="{path}"/></svg>"#)
}
