//! The sheet that lists what pointer and keys can do.

use crate::app::SHORTCUTS;
use crate::web::dom::El;
use crate::web::ui::Ui;

const GESTURES: [(&str, &str); 4] = [
    ("Click", "Add a point, or select one"),
    ("Drag", "Move a point. From an empty place, pan the plot or turn the lifted view"),
    ("Pinch, or wheel", "Zoom. In a page that scrolls, hold Ctrl with the wheel"),
    ("Tab", "Reach the plot or the lifted view, where these keys work:"),
];

pub fn body(ui: &Ui) -> El {
    let row = |(keys, action): (&str, &str)| {
        ui.el("div").child(ui.el("dt").text(keys)).child(ui.el("dd").text(action))
    };
    ui.el("dl.shortcuts")
        .attr("tabindex", "0")
        .children(GESTURES.into_iter().chain(SHORTCUTS.iter().copied()).map(row))
}
