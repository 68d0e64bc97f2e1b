use svm_lab::formats::table::{Cell, write_csv, write_libsvm};

use crate::{read, show};

#[test]
fn text_stays_text() {
    for (text, written) in [
        ("red", "red"),
        ("'tis", "'tis"),
        ("a, \"b\"", "\"a, \"\"b\"\"\""),
        ("=1+1", "'=1+1"),
        ("'=1+1", "''=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("+1", "'+1"),
        ("-", "'-"),
        ("\t=1", "'\t=1"),
        ("007", "'007"),
        ("NA", "'NA"),
        ("", "'"),
        ("a ", "'a '"),
        ("# a", "\"# a\""),
    ] {
        let row = vec![Cell::Text(text.into()), Cell::Number(1.0), Cell::Empty];
        let csv = write_csv(&[text, "y", "f"], [row].into_iter());
        assert_eq!(csv, format!("{written},y,f\n{written},1,\n"));
        let name = if text.is_empty() { "row" } else { text };
        assert_eq!(show(&read(&csv)), format!("{name}: {text:?} | y: 1 | f: _"));
    }
}

#[test]
fn libsvm_keeps_a_column_of_zeros() {
    let text = write_libsvm([(1.0, vec![0.5, 0.0]), (-1.0, vec![1e-7, 0.0])].into_iter());
    assert_eq!(text, "1 1:0.5 2:0\n-1 1:1e-7 2:0\n");
    assert_eq!(show(&read(&text)), "label: 1 -1 | x1: 0.5 0.0000001 | x2: 0 0");
}
