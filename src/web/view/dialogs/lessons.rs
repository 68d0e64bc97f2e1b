//! The list of lessons.

use crate::web::dom::El;
use crate::web::files::{self, Heading};
use crate::web::ui::Ui;
use crate::web::view::widgets;

pub fn body(ui: &Ui) -> El {
    let syllabus = ui.el("div.syllabus").filled_later(async |ui| {
        let headings = files::lesson_headings(&ui).await?;
        Ok((1..).zip(headings).map(|(number, heading)| choice(&ui, number, heading)).collect())
    });
    ui.el("div.stack").children([
        ui.el("p").text("New to support vector machines? Start with the first. Your own scene comes back when you leave a lesson."),
        syllabus,
    ])
}

fn choice(ui: &Ui, number: usize, Heading { id, title, summary }: Heading) -> El {
    let words =
        ui.el("span").child(ui.el("strong").text(&title)).child(ui.el("small").text(&summary));
    widgets::button(ui, "")
        .children([ui.el("span.numeral").text(&number.to_string()), words])
        .on("click", move |ui, _: &web_sys::Event| files::open_lesson(ui, id.clone()))
}
