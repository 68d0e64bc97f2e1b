//! The list of lessons.

use crate::app::{Event, Move};
use crate::web::dom::El;
use crate::web::lessons::{self, Heading};
use crate::web::ui::Ui;
use crate::web::view::widgets;

pub fn body(ui: &Ui) -> El {
    let choice = |(index, Heading { id, title, summary }): (usize, Heading)| {
        let words =
            ui.el("span").child(ui.el("strong").text(&title)).child(ui.el("small").text(&summary));
        let button = widgets::button(ui, "")
            .children([ui.el("span.numeral").text(&(index + 1).to_string()), words]);
        button.on("click", move |ui, _: &web_sys::Event| {
            ui.attempt(|_| Ok(Event::Study(Move::Begin(lessons::built_in(&id)?, 0))))
        })
    };
    ui.el("div.stack").children([
        ui.el("p").text("New to support vector machines? Start with the first. Your own scene comes back when you leave a lesson."),
        ui.el("div.syllabus").children(lessons::headings().into_iter().enumerate().map(choice)),
    ])
}
