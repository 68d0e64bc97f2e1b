//! Seeded. `FUZZ_CASES=1000000 cargo test --test tables fuzz` runs it for longer.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use svm_lab::formats::table::{self, Cell, Choice, Column, Values, write_csv, write_libsvm};

use crate::read;

const PIECES: [&str; 48] = [
    "1", "0", "23", "456", "1.5", "1,234", "1e308", "-", "−", "+", ".", "e", ",", ",", ";", "\t",
    "|", " ", " ", "\n", "\n", "\n", "\r", "\r\n", "\"", "\"\"", "'", "#", "%", "//", "=", ":",
    " 2:", "sep=", "NA", "a", "x", "y", "class", "Id", "mm", "Total", "é", "\u{a0}", "\u{feff}",
    "\0", "\n1,2,a", "\n3 4 5",
];

fn cases() -> impl Iterator<Item = Pcg32> {
    let count = std::env::var("FUZZ_CASES").map_or(3000, |count| count.parse().unwrap());
    (0..count).map(Pcg32::seed_from_u64)
}

fn text(random: &mut Pcg32, lengths: std::ops::Range<usize>) -> String {
    let length = random.random_range(lengths);
    (0..length).map(|_| PIECES[random.random_range(0..PIECES.len())]).collect()
}

fn number(random: &mut Pcg32) -> f64 {
    match random.random_range(0..3) {
        0 => f64::from(random.random_range(0..3)),
        1 => f64::from(random.random_range(-9999..9999)) / 1000.0,
        _ => Some(f64::from_bits(random.random())).filter(|x| x.is_finite()).unwrap_or(0.0),
    }
}

fn numbers(name: &str, values: &[f64]) -> Column {
    Column { name: name.into(), values: Values::Number(values.iter().copied().map(Some).collect()) }
}

#[test]
fn any_text_gives_an_error_or_a_whole_table() {
    for mut random in cases() {
        let text = text(&mut random, 0..40);
        let Ok(table) = table::read(&text) else { continue };
        assert!(table.rows() > 0 && !table.columns.is_empty(), "{text:?}");
        for column in &table.columns {
            let whole = match &column.values {
                Values::Number(numbers) => {
                    numbers.len() == table.rows() && numbers.iter().flatten().all(|x| x.is_finite())
                }
                Values::Category(texts) => texts.len() == table.rows(),
            };
            assert!(whole, "{text:?}");
        }
        if let Ok(choice @ Choice { x, y, class }) = table.guess() {
            assert!(x != y && table.can_be_axis(x) && table.can_be_axis(y), "{text:?}");
            assert!(class.is_none_or(|c| c != x && c != y && table.can_be_class(c)), "{text:?}");
            if let Ok(picked) = table.pick(choice) {
                assert_eq!(
                    picked.left_out.is_some(),
                    picked.points.len() < table.rows(),
                    "{text:?}"
                );
            }
        }
    }
}

#[test]
fn what_is_written_reads_back() {
    for mut random in cases() {
        let count = random.random_range(1..14);
        let [xs, ys, alphas]: [Vec<f64>; 3] =
            [(); 3].map(|()| (0..count).map(|_| number(&mut random)).collect());
        let [x, y] = [(); 2].map(|()| text(&mut random, 1..4));
        let classes = [(); 3].map(|()| text(&mut random, 0..5));
        let label = |i: usize| classes[i % 3].as_str();

        let rows = (0..count).map(|i| {
            let [x, y, alpha] = [xs[i], ys[i], alphas[i]].map(Cell::Number);
            vec![x, y, Cell::Text(label(i).into()), alpha]
        });
        let csv = write_csv(&[&x, &y, "class", "alpha"], rows);
        let table = read(&csv);
        let values = Values::Category((0..count).map(|i| Some(label(i).into())).collect());
        let class = Column { name: "class".into(), values };
        let columns = [numbers(&x, &xs), numbers(&y, &ys), class, numbers("alpha", &alphas)];
        assert_eq!(table.columns, columns, "{csv:?}");
        assert_eq!(table.guess(), Ok(Choice { x: 0, y: 1, class: Some(2) }), "{csv:?}");

        let libsvm = write_libsvm((0..count).map(|i| (alphas[i], vec![xs[i], ys[i]])));
        let columns = [numbers("label", &alphas), numbers("x1", &xs), numbers("x2", &ys)];
        assert_eq!(read(&libsvm).columns, columns, "{libsvm:?}");
    }
}
