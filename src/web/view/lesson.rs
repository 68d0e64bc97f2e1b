//! The card of the lesson in progress.

use std::rc::Rc;

use super::{icons, widgets};
use crate::app::{App, Course, Event, Move};
use crate::lessons::{COURSE, Step, text};
use crate::web::dom::El;
use crate::web::ui::Ui;
use crate::web::{extras, lessons};

fn holds(app: &App, test: impl Fn(&Course) -> bool) -> bool {
    app.course.as_ref().is_some_and(test)
}

fn sending(button: El, next: Move) -> El {
    button.sends(move |_| Event::Study(next.clone()))
}

/// Words of the step, with their live numbers.
fn words(ui: &Ui, selector: &str, part: impl Fn(&Step) -> &str + 'static) -> El {
    ui.el(selector).markup_of(move |app| {
        app.course.as_ref().map_or(String::new(), |course| {
            text::markup(part(course.step()), &|reading| app.read(reading))
        })
    })
}

pub fn card(ui: &Ui) -> El {
    let place = |app: &App| {
        app.course
            .as_ref()
            .map(|course| (Rc::as_ptr(&course.lesson), course.index, course.is_finished))
    };
    let card = ui
        .el("div.lesson.card")
        .attr("part", "lesson")
        .attr("role", "group")
        .attr("aria-label", "Lesson");
    card.when(|app| app.course.is_some()).rebuilt(place, |ui, place| {
        place.zip(extras::linked()).map_or(Vec::new(), |((_, index, is_finished), extras)| {
            (extras.lesson_card)(ui, index, is_finished)
        })
    })
}

pub fn content(ui: &Ui, index: usize, is_finished: bool) -> Vec<El> {
    let Some(lesson) = ui.app().course.as_ref().map(|course| course.lesson.clone()) else {
        return Vec::new();
    };
    let (count, step) = (lesson.steps.len(), &lesson.steps[index]);
    let dot = |own: usize| {
        let button = widgets::button(ui, &(own + 1).to_string())
            .attr("aria-current", if own == index && !is_finished { "step" } else { "false" });
        let is_met = move |app: &App| holds(app, |course| course.met.get(own) == Some(&true));
        let label =
            move |app: &App| format!("Step {}{}", own + 1, if is_met(app) { ", done" } else { "" });
        sending(button.flag_of("data-met", is_met).attr_of("aria-label", label), Move::Go(own))
    };
    let title =
        if is_finished { "Lesson complete".into() } else { text::inline(&step.title, &|_| None) };
    // The focus follows a student who is working here, but an embedded lesson must not seize it.
    let host = ui.host.clone();
    let heading = ui
        .el("h3")
        .attr("tabindex", "-1")
        .markup(&title)
        .effect(|_| true, move |node, _| drop(host.is_in_use().then(|| node.focus())));
    let top = [
        ui.el("div.titled").children([
            ui.el("h2").text(&lesson.title),
            sending(widgets::icon_button(ui, icons::CLOSE, "Leave the lesson"), Move::Leave),
        ]),
        ui.el("div.dots").children((0..count).map(dot)),
    ];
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
    let is_met = |app: &App| holds(app, |course| course.is_told);
    let hint = sending(widgets::button(ui, "Hint"), Move::Hint)
        .attr_of("aria-expanded", |app| holds(app, |course| course.shows_hint).to_string());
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
                .when(|app| holds(app, |course| course.shows_hint && !course.is_told)),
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
        let pair = node.parent_element().zip(node.previous_element_sibling()).filter(|_| is_met);
        if let Some((prose, task)) = pair {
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
            .pressed(move |app| holds(app, |course| course.guess == Some(index)));
        sending(
            button.when(move |app| {
                holds(app, |course| course.guess.is_none_or(|guess| guess == index))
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
        app.course.as_ref().and_then(|course| Some((course, course.step().predict.as_ref()?)))
    else {
        return String::new();
    };
    if course.guess == Some(predict.answer) {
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
    let is_met = |app: &App| holds(app, |course| course.is_told);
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
    let tally = |app: &App| {
        app.course.as_ref().map_or(String::new(), |course| {
            format!(
                "You met {} of its {} goals.",
                course.met.iter().filter(|&&is_met| is_met).count(),
                course.met.len()
            )
        })
    };
    let next = COURSE
        .iter()
        .position(|(own, _)| *own == id)
        .and_then(|index| lessons::built_in(COURSE.get(index + 1)?.0).ok());
    let body = [ui.el("p").text_of(tally)].into_iter().chain(
        next.as_ref()
            .map(|next| ui.el("p").text(&format!("Next: {}. {}", next.title, next.summary))),
    );
    let onward = next.clone().map(|next| {
        sending(widgets::button(ui, "Next lesson").attr("class", "primary"), Move::Begin(next, 0))
    });
    (
        body.collect(),
        [sending(widgets::button(ui, "Back to the lab"), Move::Leave)]
            .into_iter()
            .chain(onward)
            .collect(),
    )
}
