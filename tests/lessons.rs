//! Plays every lesson. `LESSON=id` plays only one.

use std::rc::Rc;

use strum::VariantArray;
use svm_lab::app::{App, Change, Event, Move};
use svm_lab::figure::measure::Measure;
use svm_lab::lessons::{Condition, Lesson, text};
use svm_lab::scene::{Named, Scene};
use svm_lab_extras::course;

fn read(json: &str) -> Result<Lesson, String> {
    Lesson::read(json).map_err(|error| error.0)
}

fn send(app: &mut App, next: Move) {
    app.update(Event::Study(next));
    while app.work(&|| 0.0, true) {}
}

fn untrue(app: &App, conditions: &[Condition]) -> Vec<String> {
    let broken =
        conditions.iter().filter(|condition| !condition.holds(app.measure(condition.reading())));
    broken
        .map(|condition| {
            format!("{:?} is {:?}", condition.reading(), app.measure(condition.reading()))
        })
        .collect()
}

/// The live numbers in `words` that have no value.
fn blanks(app: &App, words: &str) -> Vec<String> {
    let missing = std::cell::RefCell::new(Vec::new());
    text::markup(words, &|reading| {
        let value = app.measure(reading);
        if value.is_none() {
            missing.borrow_mut().push(format!("{reading:?} has no value"));
        }
        value
    });
    missing.take()
}

/// With `SHOW=1`, what an author needs to know of the scene.
fn show(app: &App, when: &str) {
    if std::env::var("SHOW").is_ok() {
        let named = Measure::VARIANTS.iter().filter_map(|measure| {
            Some(format!("{} {:?}", measure.name(), app.measure(&measure.name().parse().ok()?)?))
        });
        println!("{when}: {}", named.collect::<Vec<_>>().join(", "));
    }
}

#[test]
fn every_goal_is_unmet_on_arrival_and_met_after_show_me_and_the_numbers_are_true() {
    let mut faults = Vec::new();
    for (id, json) in course()
        .into_iter()
        .filter(|(id, _)| std::env::var("LESSON").map_or(true, |only| only == *id))
    {
        let lesson = Rc::new(read(json).unwrap_or_else(|error| panic!("{id}: {error}")));
        assert!(
            lesson.id == id && (3..=6).contains(&lesson.steps.len()) && !lesson.summary.is_empty(),
            "{id}"
        );
        let mut app = App::new(Scene::default());
        for (index, step) in lesson.steps.iter().enumerate() {
            let place = format!("{id}, step {}", index + 1);
            let mut note = |when: &str, found: Vec<String>| {
                faults.extend(found.iter().map(|fault| format!("{place}, {when}: {fault}")))
            };
            let is_met = |app: &App| app.course().unwrap().is_met();
            send(&mut app, Move::Begin(lesson.clone(), index));
            send(&mut app, Move::Guess(0));
            show(&app, &format!("{place} on arrival"));
            note("on arrival", [untrue(&app, &step.facts), blanks(&app, &step.text)].concat());
            note(
                "on arrival",
                is_met(&app).then(|| "the goal is met".into()).into_iter().collect(),
            );
            send(&mut app, Move::ShowMe);
            show(&app, &format!("{place} after show me"));
            note(
                "after show me",
                [untrue(&app, &step.goal), untrue(&app, &step.results), blanks(&app, &step.reveal)]
                    .concat(),
            );
            note(
                "after show me",
                (!is_met(&app)).then(|| "the goal is not met".into()).into_iter().collect(),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn leaving_gives_back_the_scene_and_its_history() {
    let mut app = App::new(Scene::default());
    app.update(Event::edit(svm_lab::scene::Edit::Add(vec![(glam::DVec2::ONE, Some(0))])));
    let own = app.scene().clone();
    for (_, json) in &course()[..2] {
        send(&mut app, Move::Begin(Rc::new(read(json).unwrap()), 0));
        assert_ne!(*app.scene(), own);
    }
    send(&mut app, Move::Leave);
    assert_eq!(*app.scene(), own);
    app.update(Event::Change(Change::Undo));
    assert!(app.scene().points.is_empty());
}

#[test]
fn a_lessons_words_cannot_become_markup() {
    let hostile =
        r#"<img src=x onerror="a()"> *<b>* $\text{<script>} <i> \as{x" onclick="a()}{y}$"#;
    let markup = text::markup(hostile, &|_| None);
    assert!(
        ["<img", "<b>", "<script", "<i>", "\" onclick"].iter().all(|piece| !markup.contains(piece)),
        "{markup}"
    );
    assert!(markup.contains("&lt;img src=x") && markup.contains("<em>&lt;b&gt;</em>"), "{markup}");
}

#[test]
fn a_faulty_lesson_is_refused_with_the_place_and_the_cause() {
    let lesson = |extra: &str, goal: &str, action: &str| {
        let step = format!(
            r#"{{"title":"t","text":"{extra}","scene":{{"version":1}},"task":"","hint":"","goal":[{goal}],"showMe":[{action}]}}"#
        );
        read(&format!(r#"{{"version":1,"id":"a","title":"A","steps":[{step}]}}"#)).map(drop)
    };
    let (goal, action) = (r#"{"measure":"C","atLeast":2}"#, r#"{"set":{"C":3}}"#);
    assert_eq!(lesson("{C}", goal, action), Ok(()));
    for (outcome, words) in [
        (lesson("{speed}", goal, action), "step 1: a measure must be one of"),
        (lesson("$x", goal, action), "a $ is not closed"),
        (lesson("", r#"{"measure":"alpha","atLeast":2}"#, action), "needs :0, :selected or :probe"),
        (lesson("", r#"{"measure":"C","atleast":2}"#, action), "\"atleast\""),
        (lesson("", goal, r#"{"move":[4,0,0]}"#), "step 1: showMe: there is no point 4"),
    ] {
        assert!(
            outcome.as_ref().is_err_and(|error| error.contains(words)),
            "{outcome:?} lacks {words}"
        );
    }
}
