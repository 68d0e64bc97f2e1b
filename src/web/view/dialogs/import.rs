//! The preview of a table, where its columns are chosen.

use std::rc::Rc;

use crate::app::{App, Dialog, Event, Import, Pane};
use crate::figure::numbers::{counted, short};
use crate::formats::table::{Choice, Table, Values};
use crate::web::dom::El;
use crate::web::pane;
use crate::web::ui::Ui;
use crate::web::view::widgets;

const PREVIEW_ROWS: usize = 4;
const PREVIEW_COLUMNS: usize = 30;

pub fn body(ui: &Ui) -> El {
    ui.el("div.stack").rebuilt(
        |app| app.chrome().import().map(|import| Rc::as_ptr(&import.table)),
        |ui, _| {
            let import = ui.app().chrome().import().cloned();
            import.map_or(Vec::new(), |import| content(ui, &import))
        },
    )
}

fn content(ui: &Ui, import: &Import) -> Vec<El> {
    let table = &import.table;
    let offered = |is_fit: fn(&Table, usize) -> bool| {
        (0..table.columns.len()).filter(move |&column| is_fit(table, column)).map(Some)
    };
    let choices = ui.el("div.stack").children([
        column_select(
            ui,
            table,
            ["x axis", ""],
            offered(Table::can_be_axis).collect(),
            |choice| Some(choice.x),
            |choice, column| {
                let is_line = choice.is_one_feature();
                choice.x = column.unwrap_or(0);
                if is_line {
                    choice.y = choice.x;
                }
            },
        ),
        column_select(
            ui,
            table,
            ["y axis", "None: points on a line"],
            offered(Table::can_be_axis).chain([None]).collect(),
            |choice| (!choice.is_one_feature()).then_some(choice.y),
            |choice, column| choice.y = column.unwrap_or(choice.x),
        ),
        column_select(
            ui,
            table,
            ["Class", "None: predict y from x (regression)"],
            offered(Table::can_be_class).chain([None]).collect(),
            |choice| choice.class,
            |choice, column| choice.class = column,
        ),
        ui.el("p")
            .attr("role", "status")
            .text_of(summary)
            .flag_of("data-error", |app| imported(app).is_none()),
    ]);
    let notes = ui.el("ul.notes").children(table.notes.iter().map(|note| ui.el("li").text(note)));
    let accept = widgets::button(ui, "")
        .attr("class", "primary")
        .text_of(|app| {
            if imported(app).is_some_and(|imported| imported.is_sample()) {
                "Use a sample of 10,000"
            } else {
                "Use these points"
            }
            .into()
        })
        .flag_of("disabled", |app| imported(app).is_none())
        .sends(|_| Event::Accept);
    vec![
        ui.el("p").text(&format!(
            "From {}: {}, {}.",
            import.name,
            counted(table.rows(), "row"),
            counted(table.columns.len(), "column")
        )),
        first_rows(ui, table),
        ui.el("div.split")
            .children([choices, pane::picture(ui, Pane::Preview, "The chosen columns, plotted").0]),
        notes,
        ui.el("div.buttons")
            .children([widgets::button(ui, "Cancel").sends(|_| Event::dialog(None)), accept]),
    ]
}

fn imported(app: &App) -> Option<&crate::app::Imported> {
    app.chrome().import()?.outcome.as_ref().ok()
}

fn summary(app: &App) -> String {
    match app.chrome().import().map(|import| &import.outcome) {
        Some(Ok(imported)) => {
            let limit = if imported.is_sample() {
                " A scene holds at most 10,000, so the plot shows a seeded sample."
            } else {
                ""
            };
            format!(
                "{}. {}{limit}",
                counted(imported.usable, "point"),
                imported.left_out.as_deref().unwrap_or("")
            )
        }
        Some(Err(error)) => error.to_string(),
        None => String::new(),
    }
}

/// `none` is the words for choosing no column.
fn column_select(
    ui: &Ui,
    table: &Table,
    [label, none]: [&str; 2],
    columns: Vec<Option<usize>>,
    get: fn(Choice) -> Option<usize>,
    set: fn(&mut Choice, Option<usize>),
) -> El {
    let key = |column: Option<usize>| column.map_or("none".into(), |column| column.to_string());
    let keys: Vec<String> = columns.iter().copied().map(key).collect();
    let names: Vec<&str> = columns
        .iter()
        .map(|column| column.map_or(none, |column| &table.columns[column].name))
        .collect();
    let choose = move |app: &App, index: usize| {
        let changed = |import: &Rc<Import>| {
            let mut choice = import.choice;
            set(&mut choice, columns[index]);
            Event::dialog(Dialog::Import(Rc::new(import.with_choice(choice))))
        };
        app.chrome().import().map_or(Event::dialog(None), changed)
    };
    let chosen = move |app: &App| key(app.chrome().import().and_then(|import| get(import.choice)));
    widgets::field(
        ui,
        label,
        widgets::select(ui, label, keys.iter().map(String::as_str).zip(names), chosen, choose),
    )
}

fn first_rows(ui: &Ui, table: &Table) -> El {
    let columns = || table.columns.iter().take(PREVIEW_COLUMNS);
    let cell = |values: &Values, row: usize| match values {
        Values::Number(numbers) => numbers[row].map(|number| short(number, 7)),
        Values::Category(texts) => texts[row].as_ref().map(|text| text.chars().take(40).collect()),
    };
    let header = ui
        .el("tr")
        .children(columns().map(|column| ui.el("th").attr("scope", "col").text(&column.name)));
    let row = |row| {
        ui.el("tr").children(columns().map(|column| {
            ui.el("td").text(&cell(&column.values, row).unwrap_or_else(|| "–".into()))
        }))
    };
    let rows = ui.el("table").child(header).children((0..table.rows().min(PREVIEW_ROWS)).map(row));
    ui.el("div.scroller")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "The first rows")
        .child(rows)
}
