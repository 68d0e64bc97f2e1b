use svm_lab::formats::table::{self, MAX_BYTES, MAX_COLUMNS, MAX_ROWS, decode};

use crate::{assert_fails, read, rows, show};

const PLAIN: &str = r#"x: 1.5 3 | y: -2 4 | c: "a" "b""#;

/// Each case is a text, its columns, and part of a note, or "" if there is to be no note.
fn check(cases: &[(&str, &str, &str)]) {
    let faults = cases.iter().filter_map(|&(text, columns, note)| {
        let found = table::read(text).map(|table| (show(&table), table.notes.join(" ")));
        let right = found.as_ref().is_ok_and(|(shown, notes)| {
            shown == columns && notes.contains(note) && notes.is_empty() == note.is_empty()
        });
        (!right).then(|| format!("{text:?} gave {found:?}\n"))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn separators_quotes_and_line_ends() {
    check(&[
        ("x,y,c\n1.5,-2,a\n3,4,b\n", PLAIN, ""),
        ("\u{feff}x,y,c\r\n1.5,-2,a\r3,4,b", PLAIN, ""),
        ("x\ty\tc\n1.5\t-2\ta\n3\t4\tb", PLAIN, ""),
        ("x;y;c\n1,5;-2;a\n3;4;b", PLAIN, "decimal"),
        ("x y c\n1,5 -2 a\n3 4 b", PLAIN, "decimal"),
        ("x|y|c\n1.5|-2|a\n3|4|b", PLAIN, ""),
        ("| x | y | c |\n|---|--:|---|\n| 1.5 | -2 | a |\n| 3 | 4 | b |", PLAIN, "empty columns"),
        ("  x    y  c \n1.5 \t -2  a\n  3    4  b  ", PLAIN, ""),
        ("sep=:\nx:y:c\n1.5:-2:a\n3:4:b", PLAIN, ""),
        ("\"x\", \"y\", \"c\"\n 1.5 , \"-2\",\u{a0}a\n3, 4, \"b\" ", PLAIN, ""),
        ("x,c\n1, \"a, \"\"b\"\"\"\n2,5\" nail", r#"x: 1 2 | c: "a, \"b\"" "5\" nail""#, ""),
        ("x,c\n1,\"a\n# b\"", r#"x: 1 | c: "a\n# b""#, "next line (line 2)"),
        ("x\tc\n1\tGroup 1\n2\tGroup 2", r#"x: 1 2 | c: "Group 1" "Group 2""#, ""),
        ("x y c\n1 2 light blue\n3 4 red", r#"x: 1 3 | y: 2 4 | c: "light blue" "red""#, ""),
    ]);
}

#[test]
fn what_surrounds_the_data() {
    check(&[
        ("# it's \"odd\nx,y,c\n1.5,-2,a\n// b\n3,4,b", PLAIN, "comments (lines 1, 4)"),
        ("```csv\nx,y,c\n1.5,-2,a\n3,4,b\n```", PLAIN, "comments"),
        ("My data, raw\n\nx,y,c\n1.5,-2,a\n3,4,b\n\nBy me", PLAIN, "not data (lines 1, 7)"),
        ("Title,,,\n,x,y,c\n,1.5,-2,a\n,,,\n,3,4,b", PLAIN, "empty rows (line 4)"),
        ("Rows,2\nx,y,c\n1.5,-2,a\n3,4,b", PLAIN, "not data (line 1)"),
        ("Taken in 2020 by me\nx y c\n1.5 -2 a\n3 4 b\nThe end", PLAIN, "(lines 1, 5)"),
        ("x,y,c\n1.5,-2,a\nx,y,c\n3,4,b", PLAIN, "not data (line 3)"),
        ("x,y,c\n1.5,-2,a,\n3,4,b,", PLAIN, "empty columns"),
        ("x,y,c\n1.5,-2,a\n1,5,2,a\n3,4,b", PLAIN, "more than 3 cells (line 3)"),
        ("c,x\na,1\nb,2\nTotal,3", r#"c: "a" "b" | x: 1 2"#, "not data (line 4)"),
        ("c,x\n#ff0000,1\n#N/A,2", r##"c: "#ff0000" _ | x: 1 2"##, "missing"),
        ("x,y,c\n1,2,a\n3,4\n5,6,b", r#"x: 1 3 5 | y: 2 4 6 | c: "a" _ "b""#, "cells (line 3)"),
    ]);
}

#[test]
fn headers() {
    check(&[
        ("3 4 red", r#"column 1: 3 | column 2: 4 | column 3: "red""#, "no header"),
        ("0\t1\ta\n2\t3\tb", r#"column 1: 0 2 | column 2: 1 3 | column 3: "a" "b""#, "no header"),
        (
            "1 2 a\n3 4\n5 6",
            r#"column 1: 1 3 5 | column 2: 2 4 6 | column 3: "a" _ _"#,
            "no header",
        ),
        ("@attribute c {a,b}\n@data\n1,a", r#"column 1: 1 | column 2: "a""#, "no header"),
        ("NA,1\n2,3", "column 1: _ 2 | column 2: 1 3", "no header"),
        ("# x y c\n1.5 -2 a\n3 4 b", PLAIN, "line 1 names the columns"),
        ("\"\",\"x\"\n\"1\",5\n\"2\",6", "row: 1 2 | x: 5 6", ""),
        ("\"x\" \"y\"\n\"7\" 1 2\n\"9\" 3 4", "row: 7 9 | x: 1 3 | y: 2 4", "row names"),
        ("x y\n3 4 a\n2 1 b", r#"x: 3 2 | y: 4 1 | column 3: "a" "b""#, ""),
        ("t,v\ns,m/s\n1,2", "t (s): 1 | v (m/s): 2", "units"),
        ("x,y,c\n-,-,-\n1.5,-2,a\n3,4,b", PLAIN, "units"),
        ("Place,Place,Kind\nx,y,c\n1.5,-2,a\n3,4,b", PLAIN, "not data (line 1)"),
        ("0,1,c\n5,6,1\n7,8,2", "0: 5 7 | 1: 6 8 | c: 1 2", "read as the header"),
    ]);
}

#[test]
fn numbers() {
    check(&[
        ("x;y\n−1e-3;+2E2\n.5;５", "x: -0.001 0.5 | y: 200 5", ""),
        ("x,y\n\"1,234.5\",1\n\"2,000\",2", "x: 1234.5 2000 | y: 1 2", "Thousands"),
        ("x;y\n1.234,5;1\n2.000;1 000", "x: 1234.5 2000 | y: 1 1000", "Thousands"),
        ("x\ty\n1,234\t0,5", "x: 1.234 | y: 0.5", "decimal"),
        ("x\ty\n1,234\t0.5", "x: 1234 | y: 0.5", "line 2 is read as 1234"),
        ("x;y\n1,234;5", "x: 1.234 | y: 5", "line 2 is read as 1.234. If that is wrong"),
        ("x;y\n1.234;5", "x: 1.234 | y: 5", "If that is wrong"),
        ("x,y\n\"1,234\",5", "x: 1234 | y: 5", "If that is wrong"),
        ("x,y\n1.234,5", "x: 1.234 | y: 5", ""),
        ("x,y\n(1.5),２．５", "x: -1.5 | y: 2.5", "read as negative"),
        ("x,y\n12%,-$3.50", "x: 12 | y: -3.5", "ignored"),
        ("x,d\n1,31.01.2024\n2,2024-01-31", r#"x: 1 2 | d: "31.01.2024" "2024-01-31""#, ""),
    ]);
}

#[test]
fn gaps_and_stray_words() {
    check(&[
        (
            "x,y\nNA,1\n?,2\n,3\n-,4\ninf,5\n6,6",
            "x: _ _ _ _ _ 6 | y: 1 2 3 4 5 6",
            "\"NA\" or \"?\"",
        ),
        ("x,c\n1,+\n2,-\n3,None\n4,NA", r#"x: 1 2 3 4 | c: "+" "-" "None" _"#, "missing"),
        ("x,y\n1,2\noops,3\n4,5", "x: 1 _ 4 | y: 2 3 5", "\"oops\" counts as missing (line 3)"),
        ("x,y\noops,2\n1,3\n4,5", "x: _ 1 4 | y: 2 3 5", "(line 2)"),
        ("x,class\n1,1\n2,2\n3,other", r#"x: 1 2 3 | class: "1" "2" "other""#, "read as text"),
        ("x,c\n1,red\n2,Red", r#"x: 1 2 | c: "red" "Red""#, "different values"),
    ]);
}

#[test]
fn libsvm() {
    check(&[
        (
            "+1 1:0.5 3:2 \n-1\n2 2:1e1 # c",
            "label: 1 -1 2 | x1: 0.5 0 0 | x2: 0 0 10 | x3: 2 0 0",
            "LIBSVM",
        ),
        ("# made\n1 qid:3 0:5 1:6", "label: 1 | x1: 5 | x2: 6", "start at 0"),
        (
            "2024-01-31 10:30 5",
            r#"column 1: "2024-01-31" | column 2: "10:30" | column 3: 5"#,
            "header",
        ),
    ]);
}

#[test]
fn refusals_name_the_cause() {
    let sparse = rows("1 10000:1", 600, |_| "1".into());
    let ragged = rows(&"a,".repeat(10_000), 600, |_| "1".into());
    for (text, part) in [
        ("", "no rows"),
        ("x,y\n", "no rows"),
        ("x,y,Delta 15 N,z\n", "no rows"),
        ("x\ty\n1,234\t5", "line 2: \"1,234\" could be 1234 or 1.234; write"),
        ("x,y\r1,2\r3,\"4\r5,6", "line 3: a quote is never closed"),
        ("x,y\n1,5,2,5\n3,5,4,5", "line 1 names 2 columns, but the rows have 4"),
        ("1 1:2\n1 1:2 oops", "line 2: \"oops\" is not index:value"),
        ("1 1:2 1:3", "repeats an index"),
        ("1 1:two", "\"two\" is not a number"),
        ("1 999999999:1", "20000 columns"),
        ("1 99999999999999999999999:1", "20000 columns"),
        (&"1,".repeat(MAX_COLUMNS + 1), "20000 columns"),
        (&"1\n".repeat(MAX_ROWS + 1), "2000000 rows"),
        (&sparse, "5000000 cells"),
        (&ragged, "5000000 cells"),
        (&" ".repeat(MAX_BYTES + 1), "20 MB"),
    ] {
        assert_fails(table::read(text), part);
    }
}

#[test]
fn only_utf8_is_text() {
    assert_eq!(decode("\u{feff}é,y".as_bytes()), Ok("é,y"));
    for (bytes, part) in [
        (&b"PK\x03\x04"[..], "workbook"),
        (b"\xd0\xcf\x11\xe0", "workbook"),
        (b"\xff\xfex\0", "CSV UTF-8"),
        (b"x\0,\0y\0", "CSV UTF-8"),
        (b"caf\xe9,1", "CSV UTF-8"),
        (&vec![b' '; MAX_BYTES + 1], "20 MB"),
    ] {
        assert_fails(decode(bytes), part);
    }
}

#[test]
fn rows_keep_their_lines() {
    let table = read("sep=,\r\n# note\rx,c\n\n1,\"a\r\nb\"\n2,c");
    assert_eq!((table.rows(), table.line(0), table.line(1)), (2, 5, 7));
}
