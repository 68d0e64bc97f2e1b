//! The card of the lesson in progress.

use std::rc::Rc;

use super::{icons, widgets};
use crate::app::{App, Completion, Course, Event, Move};
use crate::lessons::{Step, text};
use crate::web::dom::El;
use crate::web::files::{self, Heading};
use crate::web::ui::Ui;

fn holds(app: &App, test: impl Fn(&Course) -> bool) -> bool {
    app.course().is_some_and(test)
}

fn sending(button: El, next: Move) -> El {
    button.sends(move |_| Event::Study(next.clone()))
}

/// Words of the step, with their live numbers.
fn words(ui: &Ui, selector: &str, part: impl Fn(&Step) -> &str + 'static) -> El {
    ui.el(selector).markup_of(move |app| {
        app.course().map_or(String::new(), |course| {
            text::markup(part(course.step()), &|reading| app.measure(reading))
        })
    })
}

pub fn card(ui: &Ui) -> El {
    let place = |app: &App| {
        app.course()
            .map(|course| (Rc::as_ptr(course.lesson()), course.index(), course.is_finished()))
    };
    let card = ui
        .el("div.lesson")
        .attr("part", "lesson")
        .attr("role", "group")
        .attr("aria-label", "Lesson");
    card.when(|app| app.course().is_some()).rebuilt(place, |ui, place| {
        place.map_or(Vec::new(), |(_, index, is_finished)| content(ui, index, is_finished))
    })
}

fn content(ui: &Ui, index: usize, is_finished: bool) -> Vec<El> {
    let Some(lesson) = ui.app().course().map(|course| course.lesson().clone()) else {
        return Vec::new();
    };
    let count = lesson.steps.len();
    let step = &lesson.steps[index];
    let dot = |own: usize| {
        let button = widgets::button(ui, &(own + 1).to_string())
            .attr("aria-current", if own == index && !is_finished { "step" } else { "false" });
        let is_met = move |app: &App| holds(app, |course| course.has_met(own));
        let label =
            move |app: &App| format!("Step {}{}", own + 1, if is_met(app) { ", done" } else { "" });
        sending(button.flag_of("data-met", is_met).attr_of("aria-label", label), Move::Go(own))
    };
    let title =
        if is_finished { "Lesson complete".into() } else { text::inline(&step.title, &|_| None) };
    // The focus follows a student who is working here, but an embedded lesson must not seize it.
    let host = ui.host.clone();
    let heading = ui.el("h3").attr("tabindex", "-1").markup(&title).effect(
        |_| true,
        move |node, _| {
            if host.is_in_use() {
                let _ = node.focus();
            }
        },
    );
    let top = [ui.el("div.titled").children([
        ui.el("h2").text(&lesson.title),
        ui.el("div.dots").children((0..count).map(dot)),
        sending(widgets::icon_button(ui, icons::CLOSE, "Leave the lesson"), Move::Leave),
    ])];
    let (body, buttons) = if is_finished {
        ending(ui, &lesson.id)
    } else {
        (exercise(ui, step), navigation(ui, index, count))
    };
    top.into_iter()
        .chain([
            ui.el("div.prose").attr("tabindex", "0").child(heading).children(body),
            ui.el("div.buttons").children(buttons),
        ])
        .collect()
}

fn exercise(ui: &Ui, step: &Step) -> Vec<El> {
    let is_met = |app: &App| holds(app, |course| course.is_told());
    let hint = sending(widgets::button(ui, "Hint"), Move::Hint)
        .attr_of("aria-expanded", |app| holds(app, |course| course.shows_hint()).to_string());
    let task = ui
        .el("div.task")
        .flag_of("data-met", is_met)
        .child(
            ui.el("div.heading")
                .text_of(move |app| if is_met(app) { "✓ Done" } else { "Try it" }.into()),
        )
        .child(words(ui, "div", |step| &step.task))
        .child(
            words(ui, "div.hint", |step| &step.hint)
                .when(|app| holds(app, |course| course.shows_hint() && !course.is_told())),
        )
        .child(
            ui.el("div.row")
                .children([hint, sending(widgets::button(ui, "Show me"), Move::ShowMe)]),
        )
        .when(|app| !holds(app, Course::awaits_guess));
    let outcome = ui
        .el("div.outcome")
        .children([ui.el("p.verdict").markup_of(verdict), words(ui, "div", |step| &step.reveal)])
        .when(is_met);
    let outcome = outcome.effect(is_met, |node, is_met| {
        // The task above it holds the live numbers, so that stays in sight.
        if is_met
            && let Some((prose, task)) = node.parent_element().zip(node.previous_element_sibling())
        {
            let [top, wanted] = [&prose, &task].map(|part| part.get_bounding_client_rect().top());
            prose.set_scroll_top(prose.scroll_top() + (wanted - top) as i32 - 4);
        }
    });
    [words(ui, "div", |step| &step.text)]
        .into_iter()
        .chain(prediction(ui, step))
        .chain([task, outcome])
        .collect()
}

fn prediction(ui: &Ui, step: &Step) -> Option<El> {
    let predict = step.predict.as_ref()?;
    let option = |(index, option): (usize, &String)| {
        let button = widgets::button(ui, "")
            .child(ui.el("span").markup(&text::inline(option, &|_| None)))
            .pressed(move |app| holds(app, |course| course.guess() == Some(index)));
        sending(
            button.when(move |app| {
                holds(app, |course| course.guess().is_none_or(|guess| guess == index))
            }),
            Move::Guess(index),
        )
    };
    let question =
        words(ui, "div", |step| step.predict.as_ref().map_or("", |predict| &predict.question));
    Some(
        ui.el("div.predict")
            .children([ui.el("div.heading").text("Predict first"), question])
            .children(predict.options.iter().enumerate().map(option)),
    )
}

fn verdict(app: &App) -> String {
    let Some((course, predict)) =
        app.course().and_then(|course| Some((course, course.step().predict.as_ref()?)))
    else {
        return String::new();
    };
    if course.guess() == Some(predict.answer) {
        "You predicted it.".into()
    } else {
        format!(
            "Not what you predicted. The answer: {}",
            text::inline(&predict.options[predict.answer], &|_| None)
        )
    }
}

fn navigation(ui: &Ui, index: usize, count: usize) -> Vec<El> {
    let is_last = index + 1 == count;
    let is_met = |app: &App| holds(app, |course| course.is_told());
    let onward = widgets::button(ui, "")
        .text_of(move |app| {
            if is_last {
                "Finish"
            } else if is_met(app) {
                "Next"
            } else {
                "Skip"
            }
            .into()
        })
        .attr_of("class", move |app| if is_met(app) { "primary" } else { "" }.into());
    let back =
        index.checked_sub(1).map(|before| sending(widgets::button(ui, "Back"), Move::Go(before)));
    back.into_iter()
        .chain([sending(onward, if is_last { Move::Finish } else { Move::Go(index + 1) })])
        .collect()
}

fn ending(ui: &Ui, id: &str) -> (Vec<El>, Vec<El>) {
    let tally = ui.el("p").text_of(|app| match app.course().map(Course::completion) {
        Some(Completion { met, steps, .. }) => format!("You met {met} of its {steps} goals."),
        None => String::new(),
    });
    // Each fills in once the list of lessons has come, if this is one of them but the last.
    let about_next = |build: fn(&Ui, Heading) -> El| {
        let id = id.to_string();
        ui.el("div.contents").filled_later(async move |ui| {
            let mut rest =
                files::lesson_headings(&ui).await?.into_iter().skip_while(|own| own.id != id);
            Ok(rest.nth(1).map(|next| build(&ui, next)).into_iter().collect())
        })
    };
    let preview =
        about_next(|ui, next| ui.el("p").text(&format!("Next: {}. {}", next.title, next.summary)));
    let onward = about_next(|ui, next| {
        widgets::button(ui, "Next lesson")
            .attr("class", "primary")
            .on("click", move |ui, _: &web_sys::Event| files::open_lesson(ui, next.id.clone()))
    });
    (
        vec![tally, preview],
        vec![sending(widgets::button(ui, "Back to the lab"), Move::Leave), onward],
    )
}
