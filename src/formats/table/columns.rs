//! From cells to columns of numbers or categories.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cell::{self, Kind};
use super::layout::Layout;
use super::marks::Evidence;
use super::notes::{Lines, Notes, quote};
use super::number::{self, Mark, UNIT_SIGNS};
use super::{Column, Values, distinct, guard, names};
use svm_lab_solver::{Error, MAX_CLASSES, require};

/// How many different texts of a column share their memory with their repeats.
const SHARED_TEXTS: usize = 4096;

/// What the cells of one column hold.
#[derive(Default)]
struct Survey<'a> {
    filled: usize,
    numbers: usize,
    words: usize,
    is_numeric: bool,
    marks: Evidence<'a>,
}

/// What was interpreted, in any column.
#[derive(Default)]
struct Findings<'a> {
    gaps: Vec<&'a str>,
    decimal_commas: bool,
    grouped: bool,
    brackets: bool,
    unit_signs: bool,
}

pub fn read(layout: &Layout, notes: &mut Notes) -> Result<Vec<Column>, Error> {
    let surveys: Vec<_> = (0..layout.names.len()).map(|index| survey(layout, index)).collect();
    let numeric = surveys.iter().filter(|survey| survey.is_numeric);
    let file = numeric.fold(Evidence::default(), |file, survey| file.merge(survey.marks));
    let mut columns = Vec::new();
    let mut findings = Findings::default();
    for (index, (name, survey)) in layout.names.iter().zip(&surveys).enumerate() {
        let name = match name.as_str() {
            "" if survey.filled == 0 => continue,
            "" if index == 0 && layout.has_header => names::ROW.into(),
            "" => format!("column {}", columns.len() + 1),
            name => name.into(),
        };
        let values = if survey.is_numeric {
            let mark = survey.marks.settle(&name, file, layout, notes)?;
            Values::Number(numbers(layout, index, &name, mark, &mut findings, notes))
        } else {
            if survey.numbers > 0 {
                notes.add(format!("{} mixes numbers and text, and is read as text.", quote(&name)));
            }
            Values::Category(categories(layout, index, &name, &mut findings, notes))
        };
        columns.push(Column { name, values });
    }
    require(!columns.is_empty(), || "there are no columns of data".into())?;
    if columns.len() < surveys.len() {
        notes.add("Skipped empty columns.".into());
    }
    findings.report(notes);
    Ok(columns)
}

fn survey<'a>(layout: &Layout<'a>, column: usize) -> Survey<'a> {
    let mut survey = Survey::default();
    let mut guarded = false;
    for (line, cell) in layout.cells(column).filter(|(_, cell)| !cell.is_empty()) {
        survey.filled += 1;
        if survey.marks.add(line, cell) {
            survey.numbers += 1;
        } else if cell::kind(cell) == Kind::Word {
            survey.words += 1;
            guarded |= guard::remove(cell).is_some();
        }
    }
    let cells = || layout.cells(column).map(|(_, cell)| cell).filter(|c| !cell::is_missing(c));
    // Among classes such as 1, 2 and "other", a word is no slip.
    let holds_classes = || {
        let count = distinct(cells(), MAX_CLASSES + 1).len();
        let repeats = survey.words > 1 && 3 * count <= survey.filled;
        count <= MAX_CLASSES && (guarded || repeats || names::is_class(&layout.names[column]))
    };
    survey.is_numeric = match (survey.numbers, survey.words) {
        (0, _) => cells().next().is_none(),
        (_, 0) => true,
        (numbers, words) => numbers >= words && !holds_classes(),
    };
    survey
}

fn numbers<'a>(
    layout: &Layout<'a>,
    column: usize,
    name: &str,
    mark: Mark,
    findings: &mut Findings<'a>,
    notes: &mut Notes,
) -> Vec<Option<f64>> {
    let other = if mark == Mark::Point { Mark::Comma } else { Mark::Point };
    let mut strays = Lines::default();
    let mut first_stray = "";
    let read = |(line, cell)| {
        let number = number::parse(cell, mark).or_else(|| number::parse(cell, other));
        if number.is_some() {
            findings.see_number(cell, mark);
        } else if cell::kind(cell) == Kind::Gap {
            findings.see_gap(cell);
        } else {
            strays.add(line);
            if strays.count == 1 {
                first_stray = cell;
            }
        }
        number
    };
    let numbers = layout.cells(column).map(read).collect();
    let name = quote(name);
    let stray = quote(first_stray);
    notes.add_lines(
        &format!("{name} holds numbers, so text like {stray} counts as missing"),
        &strays,
    );
    numbers
}

fn categories<'a>(
    layout: &Layout<'a>,
    column: usize,
    name: &str,
    findings: &mut Findings<'a>,
    notes: &mut Notes,
) -> Vec<Option<Rc<str>>> {
    let mut shared: BTreeMap<&str, Rc<str>> = BTreeMap::new();
    let read = |(_, cell)| {
        if let Some(text) = shared.get(cell) {
            return Some(text.clone());
        }
        if cell::is_missing(cell) {
            findings.see_gap(cell);
            return None;
        }
        let text: Rc<str> = guard::remove(cell).unwrap_or(cell).into();
        if shared.len() < SHARED_TEXTS {
            shared.insert(cell, text.clone());
        }
        Some(text)
    };
    let texts = layout.cells(column).map(read).collect();
    if shared.len() <= 2 * MAX_CLASSES {
        let mut pairs = shared.keys().flat_map(|a| shared.keys().map(move |b| (a, b)));
        if let Some((a, b)) = pairs.find(|(a, b)| a < b && look_alike(a, b)) {
            let name = quote(name);
            let a = quote(a);
            let b = quote(b);
            notes.add(format!("In {name}, {a} and {b} count as different values."));
        }
    }
    texts
}

fn look_alike(a: &str, b: &str) -> bool {
    a.trim_end_matches('.').eq_ignore_ascii_case(b.trim_end_matches('.'))
}

impl<'a> Findings<'a> {
    fn see_gap(&mut self, cell: &'a str) {
        if !cell.is_empty() && self.gaps.len() < 5 && !self.gaps.contains(&cell) {
            self.gaps.push(cell);
        }
    }

    fn see_number(&mut self, cell: &str, mark: Mark) {
        self.decimal_commas |= mark == Mark::Comma && cell.contains(',');
        self.grouped |= number::is_grouped(cell, mark);
        self.brackets |= cell.starts_with('(');
        self.unit_signs |= cell.contains(UNIT_SIGNS);
    }

    fn report(self, notes: &mut Notes) {
        let gaps: Vec<String> = self.gaps.into_iter().map(quote).collect();
        for (found, note) in [
            (self.decimal_commas, "Commas in numbers are read as decimal marks."),
            (self.grouped, "Thousands separators are ignored."),
            (self.brackets, "Numbers in brackets are read as negative."),
            (self.unit_signs, "Signs such as % and $ beside numbers are ignored."),
            (!gaps.is_empty(), &format!("Cells with {} count as missing.", gaps.join(" or "))),
        ] {
            if found {
                notes.add(note.into());
            }
        }
    }
}
