use super::{caption, read};
use crate::app::panels::steps::{Command, KIND, OBJECTIVES, PAIR_BOX, Stepping};
use crate::app::panels::{Activity, Panel};
use crate::app::{App, Event, Pane};
use crate::web::dom::El;
use crate::web::pane;
use crate::web::ui::Ui;
use crate::web::view::{icons, widgets};

/// The slider's positions. They are logarithmic, since the first steps do the most.
const POSITIONS: f64 = 200.0;

pub fn body(ui: &Ui) -> Vec<El> {
    let go = |icon, label, by: isize| {
        widgets::icon_button(ui, icon, label).sends(move |app| {
            Event::command(Command::Go(read(app, Stepping::step).saturating_add_signed(by)))
        })
    };
    let play = ui
        .el("button.primary")
        .attr("type", "button")
        .markup_of(|app| {
            icons::markup(if read(app, Stepping::is_playing) { icons::PAUSE } else { icons::PLAY })
        })
        .attr_of("aria-label", |app| {
            if read(app, Stepping::is_playing) { "Pause" } else { "Play" }.into()
        })
        .sends(|app| {
            Event::command(if read(app, Stepping::is_playing) {
                Command::Pause
            } else {
                Command::Play
            })
        });
    let span = |app: &App| (read(app, Stepping::last).max(1) as f64).ln_1p() / POSITIONS;
    let position = move |app: &App| (read(app, Stepping::step) as f64).ln_1p() / span(app);
    let scrubber = widgets::range(
        ui,
        "Step",
        move |app| [0.0, POSITIONS, 1.0, position(app)],
        move |app, position| {
            Ok(Event::command(Command::Go((position * span(app)).exp_m1().round() as usize)))
        },
    );
    vec![
        ui.el("div.pair").children([
            pane::picture(
                ui,
                Pane::Chart(KIND.name, PAIR_BOX),
                "The pair’s two α, on their segment in the box from 0 to C",
            )
            .0,
            pane::picture(
                ui,
                Pane::Chart(KIND.name, OBJECTIVES),
                "The primal and dual objectives, closing in on each other",
            )
            .0,
        ]),
        caption(ui, |app| read(app, |stepping: &Stepping| stepping.caption(app.scene())))
            .flag_of("data-busy", |app| read(app, Stepping::activity) != Activity::Idle),
        ui.el("div.row").children([
            play,
            go(icons::BACK, "Step back", -1),
            go(icons::NEXT, "Step forward", 1),
            scrubber.attr_of("aria-valuetext", |app| read(app, Stepping::step).to_string()),
        ]),
    ]
}
