//! The table keeps a fixed set of rows in the page and fills them with whichever points are
//! scrolled into sight, so 10,000 points cost no more than ten.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use strum::VariantArray;

use super::{caption, explanation, read};
use crate::app::panels::table::typed_edit;
use crate::app::panels::table::{Column, Command, Listing, Sorting};
use crate::app::typing::{pasted_points, typed_point};
use crate::app::{App, Change, Event, Message, Pane};
use crate::figure::homework;
use crate::scene::{Control, Edit, Point};
use crate::svm::Error;
use crate::web::dom::{El, as_input, control};
use crate::web::files;
use crate::web::ui::Ui;
use crate::web::view::{aids, widgets};

/// As `.points` has it in the style sheet.
const ROW_HEIGHT: f64 = 26.0;
const MOST_ROWS: usize = 30;

/// How many rows fit under the headings, as of this frame.
type Room = Rc<Cell<usize>>;

fn listing(app: &App) -> Option<&Listing> {
    app.panel()
}

fn point(app: &App, place: usize) -> Option<&Point> {
    listing(app)?.point(app.scene(), place)
}

fn is_editable(app: &App) -> bool {
    !app.scene().limits.is_locked
}

pub fn body(ui: &Ui) -> Vec<El> {
    let prune = widgets::button(ui, "Keep only the support vectors").sends(|_| Event::Prune);
    let probe = ui
        .el("div.row")
        .child(ui.el("span.inline").attr("aria-hidden", "true").text("Probe at"))
        .children(aids::probe_fields(ui, ["Probe x", "Probe y"]));
    vec![
        widgets::readouts(ui, |app| homework::summary(&app.subject())),
        // Before the rows, which are some 80 Tab stops.
        ui.el("div.row.spread")
            .children([probe, prune.when(is_editable)])
            .when(|app| !app.scene().limits.is_bare || app.scene().limits.offers(Control::Tools)),
        rows(ui),
        new_point(ui).when(|app| {
            is_editable(app)
                && (!app.scene().limits.is_bare || app.scene().limits.offers(Control::Tools))
        }),
        caption(ui, |app| read(app, Listing::sum)),
        explanation(ui, |_| {
            "Some books call a budget on Σξ “C”; a larger C here spends less of it.".into()
        }),
    ]
}

fn rows(ui: &Ui) -> El {
    let heading = |column: Column| {
        let sort = widgets::button(ui, "")
            .text_of(move |app| column.title(app.scene()).into())
            .sends(move |_| Event::command(Command::Sort(column)));
        let direction = move |app: &App| match read(app, Listing::sorting) {
            sorting if sorting.column != column => "none",
            Sorting { is_descending: true, .. } => "descending",
            Sorting { is_descending: false, .. } => "ascending",
        };
        ui.el("th")
            .attr("scope", "col")
            .attr_of("aria-sort", move |app| direction(app).into())
            .child(sort)
    };
    let count = |app: &App| listing(app).map_or(0, |listing| listing.order().len());
    let table = ui.el("table").attr_of("aria-rowcount", move |app| (count(app) + 1).to_string());
    let scroller = ui.el("div.scroller.points");
    let node = scroller.node();
    ui.host.observe(&node);
    let room = Room::default();
    let measured = room.clone();
    // This comes before the rows' own effects, which then need not measure.
    let scroller = scroller.effect(
        move |_| {
            let fitting = (f64::from(node.client_height()) / ROW_HEIGHT) as usize;
            measured.set(fitting.saturating_sub(1).clamp(1, MOST_ROWS));
        },
        |_, ()| {},
    );
    let headings = Column::VARIANTS.iter().copied().map(heading);
    let table = table
        .child(ui.el("tr").attr("aria-rowindex", "1").children(headings))
        .children((0..MOST_ROWS).map(|place| slot(ui, place, room.clone())));
    let fitting = room.clone();
    let spacer = ui.el("div").child(table).effect(
        move |app| count(app).saturating_sub(fitting.get()),
        |node, unseen| {
            let _ = node
                .style()
                .set_property("height", &format!("calc(100% + {unseen} * {ROW_HEIGHT}px)"));
        },
    );
    let selected_rank = |app: &App| {
        listing(app)?
            .order()
            .iter()
            .position(|&id| Some(id) == app.document().selected())
            .map(|rank| rank as f64)
    };
    let scroller = scroller
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "Points")
        .child(spacer);
    scroller
        .on("scroll", |ui, event: &web_sys::Event| {
            let first = (f64::from(control(event).scroll_top()) / ROW_HEIGHT).round() as usize;
            if listing(&ui.app()).is_some_and(|listing| listing.first() != first) {
                // Whatever is half typed goes to its own point, before its row shows another.
                if let Ok(Some(input)) = control(event).query_selector("input:focus") {
                    let _ = input.unchecked_into::<HtmlElement>().blur();
                }
                ui.send(Event::command(Command::Scroll(first)));
            }
        })
        .on("pointerleave", |ui, _: &web_sys::Event| ui.send(Event::PointAt(None)))
        .effect(selected_rank, move |node, rank| {
            let Some(rank) = rank else { return };
            let first = f64::from(node.scroll_top()) / ROW_HEIGHT;
            let nearest = first.clamp(rank - (room.get() - 1) as f64, rank);
            node.set_scroll_top((nearest * ROW_HEIGHT).round() as i32);
        })
}

/// Holds a row only while there is room for it.
fn slot(ui: &Ui, place: usize, room: Room) -> El {
    ui.el("tbody").rebuilt(
        move |_| place < room.get(),
        move |ui, fits| if fits { vec![row(ui, place)] } else { Vec::new() },
    )
}

fn row(ui: &Ui, place: usize) -> El {
    let id = move |app: &App| point(app, place).map(|point| point.id);
    let cell = |column: Column| {
        let text = move |app: &App| {
            listing(app).zip(point(app, place)).map_or(String::new(), |(listing, point)| {
                listing.cell(&app.subject(), point, column)
            })
        };
        let number = move |app: &App| {
            id(app).and_then(|id| app.scene().index_of(id)).map_or(0, |index| index + 1)
        };
        let write = move |app: &App, text: &str| {
            let point = point(app, place).ok_or_else(|| Error("that point is gone".into()))?;
            typed_edit(app.scene(), point, column, text).map(Event::edit)
        };
        match column {
            Column::Number => {
                let select = widgets::button(ui, "")
                    .text_of(text)
                    .attr_of("aria-label", move |app| format!("Select point {}", number(app)));
                ui.el("td").child(select.sends(move |app| {
                    Event::Change(Change::Select(
                        id(app).filter(|&id| app.document().selected() != Some(id)),
                    ))
                }))
            }
            Column::X | Column::Y | Column::Class => {
                let input = widgets::entry(ui, "", text, write).attr_of("aria-label", move |app| {
                    format!("{} of point {}", column.title(app.scene()), number(app))
                });
                ui.el("td").child(input.flag_of("readonly", |app| !is_editable(app)))
            }
            _ => ui.el("td").text_of(text),
        }
    };
    ui.el("tr")
        .children(Column::VARIANTS.iter().copied().map(cell))
        .attr_of("aria-rowindex", move |app| {
            (listing(app).map_or(0, |listing| listing.first()) + place + 2).to_string()
        })
        .flag_of("data-empty", move |app| id(app).is_none())
        .flag_of("data-selected", move |app| {
            id(app).is_some() && id(app) == app.document().selected()
        })
        .flag_of("data-hovered", move |app| id(app).is_some() && id(app) == app.subject().hovered)
        .on("focusin", |ui, _: &web_sys::Event| ui.send(Event::command(Command::Hold(true))))
        .on("focusout", |ui, _: &web_sys::Event| ui.send(Event::command(Command::Hold(false))))
        .on("pointerenter", move |ui, _: &web_sys::Event| {
            ui.attempt(|app| Ok(Event::PointAt(id(app))))
        })
}

/// Three fields and a button. It is no form, since a sandbox would not let it be submitted.
fn new_point(ui: &Ui) -> El {
    let fields = [("New x", "x"), ("New y", "y"), ("New class", "class")].map(|(label, hint)| {
        widgets::text_input(ui, label).attr("class", "small").attr("placeholder", hint)
    });
    let nodes = [0, 1, 2].map(|index| fields[index].node());
    let add = move |ui: &Ui| {
        let [x, y, class] = [0, 1, 2].map(|index| as_input(&nodes[index]).value());
        let edit = typed_point(ui.app().scene(), [&x, &y, &class], ui.app().document().class());
        if let Err(error) = edit.and_then(|edit| append(ui, edit)) {
            return ui.send(Event::error(error));
        }
        for node in &nodes[..2] {
            as_input(node).set_value("");
        }
        let _ = nodes[0].focus();
    };
    let on_enter = add.clone();
    let button =
        widgets::button(ui, "Add point").on("click", move |ui, _: &web_sys::Event| add(ui));
    let fields =
        ui.el("div.contents").children(fields).on("keydown", move |ui, event: &KeyboardEvent| {
            if event.key() == "Enter" {
                on_enter(ui);
            }
        });
    ui.el("div.row").children([fields, button]).on(
        "paste",
        |ui, event: &web_sys::ClipboardEvent| {
            let text = event
                .clipboard_data()
                .and_then(|data| data.get_data("text/plain").ok())
                .unwrap_or_default();
            if text.trim().contains(['\n', '\t']) {
                event.prevent_default();
                ui.request(async move |ui| {
                    let (edit, left_out) =
                        pasted_points(&*files::read_table(&ui, text.as_bytes()).await?)?;
                    append(&ui, edit)?;
                    Ok(Event::say(left_out.map(Message::news)))
                });
            }
        },
    )
}

/// Adds points, and brings them into view.
fn append(ui: &Ui, edit: Edit) -> Result<(), Error> {
    let before = ui.app().scene().points.len();
    ui.try_send(Event::edit(edit))?;
    let window = ui.app().viewport().window;
    let is_in_view =
        ui.app().scene().points[before..].iter().all(|point| window.contains(point.at));
    if !is_in_view {
        ui.send(Event::Home(Pane::Plot));
    }
    Ok(())
}
