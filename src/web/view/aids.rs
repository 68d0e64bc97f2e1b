//! The row under the plot, for the choice of a machine, the student's own line and the probe.

use glam::DVec2;

use super::{icons, widgets};
use crate::app::{App, Change, Event};
use crate::figure::numbers::{rounded, typed};
use crate::figure::plot::probe;
use crate::formats::attributes::number;
use crate::scene::{Control, Edit, Look, OwnLine};
use crate::svm::roles;
use crate::web::dom::El;
use crate::web::ui::Ui;

pub fn row(ui: &Ui) -> El {
    let has_line = |app: &App| app.scene().own_line().is_some();
    let has_chrome = |app: &App| !app.scene().limits.is_bare;
    let can_choose =
        move |app: &App| has_chrome(app) || app.scene().limits.offers(Control::Multiclass);
    ui.el("div.aids").children([
        machines(ui, "Show", move |app| !has_line(app)).when(can_choose),
        equation(ui).when(move |app| has_line(app) && app.scene().limits.offers(Control::Line)),
        line_buttons(ui).when(can_reveal),
        probe_row(ui).when(move |app| has_chrome(app) && app.scene().data_view.probe.is_some()),
    ])
}

/// With several machines, the choice of one. Where `offers_all` does not hold, the first stands
/// for all, and is named.
pub fn machines(ui: &Ui, label: &'static str, offers_all: impl Fn(&App) -> bool + 'static) -> El {
    let options = move |app: &App| {
        let solution = app.solution()?;
        let roles = roles(&solution.params, solution.fit.classes.len());
        let names: Vec<String> = roles.into_iter().map(|role| solution.name(role)).collect();
        (names.len() > 1).then(|| (names, offers_all(app)))
    };
    ui.el("div.contents").rebuilt(options, move |ui, options| {
        let Some((names, offers_all)) = options else { return Vec::new() };
        let all = offers_all.then_some((None, "All classes".to_string()));
        let single = names.into_iter().enumerate().map(|(index, name)| (Some(index), name));
        let (indices, names): (Vec<Option<usize>>, Vec<String>) =
            all.into_iter().chain(single).unzip();
        let key = |index: Option<usize>| index.map_or("all".into(), |index| index.to_string());
        let keys: Vec<String> = indices.iter().copied().map(key).collect();
        let first = indices[0];
        let select = widgets::select(
            ui,
            label,
            keys.iter().zip(&names).map(|(key, name)| (&**key, &**name)),
            move |app| key(app.scene().machine_index().or(first)),
            move |_, place| Event::look(Look::Machine(indices[place])),
        );
        vec![ui.el("label.inline").text(label).child(select)]
    })
}

fn line_edit(app: &App, change: impl FnOnce(OwnLine) -> OwnLine) -> Event {
    Event::edit(Edit::Line(app.document().scene().own_line().map(change)))
}

fn can_reveal(app: &App) -> bool {
    let limits = &app.scene().limits;
    app.scene().own_line().is_some() && (!limits.is_bare || limits.offers(Control::Line))
}

/// For a panel that waits for the optimum, and may be hiding the plot with its own button.
pub fn reveal_link(ui: &Ui) -> El {
    widgets::button(ui, "Reveal it")
        .attr("class", "link")
        .when(can_reveal)
        .sends(|app| line_edit(app, |line| OwnLine { is_revealed: true, ..line }))
}

fn line_buttons(ui: &Ui) -> El {
    let reveal = widgets::button(ui, "")
        .text_of(|app| {
            if app.scene().hides_fit() { "Reveal the optimum" } else { "Hide the optimum" }.into()
        })
        .sends(|app| line_edit(app, |line| OwnLine { is_revealed: !line.is_revealed, ..line }));
    let done = widgets::button(ui, "Done")
        .when(|app| app.scene().limits.offers(Control::Panels))
        .sends(|_| Event::OwnLine(false));
    ui.el("div.row").children([reveal, done])
}

/// Fields for w and b, and a slider that scales both.
fn equation(ui: &Ui) -> El {
    let term = |(index, symbol): (usize, &'static str)| {
        let read = move |app: &App| {
            app.line_equation().map_or(String::new(), |terms| typed(rounded(terms[index], 3)))
        };
        let write = move |app: &App, text: &str| {
            app.line_with_term(index, number(symbol, text)?).map(Event::edit)
        };
        let field =
            widgets::entry(ui, &format!("Your {symbol}"), read, write).attr("class", "number");
        ui.el("label.inline").child(ui.el("var").text(symbol)).child(field)
    };
    // Powers of ten of ‖w‖, for streets from twice the window's size to a five-hundredth of it.
    let layout = |app: &App| {
        let widest = -app.scene().data_view.window.size().max_element().log10().round();
        let length = app.line_equation().map_or(1.0, |[w1, w2, _]| w1.hypot(w2));
        [widest, widest + 3.0, 0.01, length.log10()]
    };
    let scale = widgets::range(ui, "Scale w and b", layout, |app, power| {
        Ok(Event::Change(Change::Edit(app.line_with_length(rounded(10f64.powf(power), 3))?)))
    });
    let best = widgets::button(ui, "Best")
        .attr("aria-label", "Best scale")
        .pressed(|app| app.scene().own_line().is_some_and(|line| line.scale.is_none()))
        .sends(|app| line_edit(app, |line| OwnLine { scale: None, ..line }));
    ui.el("div.contents")
        .child(ui.el("div.row").children(["w₁", "w₂", "b"].into_iter().enumerate().map(term)))
        .child(ui.el("div.row.stretchy").children([
            ui.el("span.inline").text("Scale both"),
            widgets::committing(scale),
            best,
        ]))
}

fn probe_row(ui: &Ui) -> El {
    let verdict = ui.el("span.unseen").attr("role", "status").text_of(|app| {
        if app.is_still() { probe::verdict(&app.subject()).join(", ") } else { String::new() }
    });
    let remove = widgets::icon_button(ui, icons::CLOSE, "Remove the “?” point")
        .sends(|_| Event::look(Look::Probe(None)));
    ui.el("div.row")
        .child(ui.el("span.inline").text("“?” at"))
        .children(probe_fields(ui, ["x of the “?” point", "y of the “?” point"]))
        .children([verdict, remove])
}

pub fn probe_fields(ui: &Ui, [x, y]: [&str; 2]) -> [El; 2] {
    [(0, x, "x"), (1, y, "y")].map(|(axis, label, placeholder)| {
        let place = |app: &App| app.scene().data_view.probe;
        let write = move |app: &App, text: &str| {
            if text.trim().is_empty() {
                return Ok(Event::look(Look::Probe(None)));
            }
            let mut at = place(app).unwrap_or(DVec2::ZERO);
            at[axis] = number(placeholder, text)?;
            Ok(Event::look(Look::Probe(Some(at))))
        };
        let read = move |app: &App| place(app).map_or(String::new(), |at| typed(at[axis]));
        widgets::entry(ui, label, read, write)
            .attr("class", "number")
            .attr("placeholder", placeholder)
    })
}
