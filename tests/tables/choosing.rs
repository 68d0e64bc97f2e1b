use svm_lab::formats::table::Choice;
use svm_lab::svm::Label;

use crate::{assert_fails, read, rows};

const FIRST_THREE: Choice = Choice { x: 0, y: 1, class: Some(2) };

/// A cell of row `i`, by the letter for its kind.
fn cell(kind: char, i: usize) -> String {
    let noise = |step: usize| (i * step % 41) as f64 / 41.0;
    match kind {
        '#' => (i + 1).to_string(),
        'n' => noise(17).to_string(),
        'm' => noise(29).to_string(),
        'g' => (noise(11) + (i / 20) as f64).to_string(),
        'h' => (noise(7) - (i / 20) as f64).to_string(),
        's' if !i.is_multiple_of(4) => "NA".into(),
        's' => (noise(3) + (i / 20 * 9) as f64).to_string(),
        '0' => (i / 20).to_string(),
        'a' => ["a", "b"][i / 20].into(),
        'z' => ["u", "v"][i % 2].into(),
        _ => format!("name{i}"),
    }
}

#[test]
fn guesses() {
    // g, h and the sparse s tell apart the classes 0 and a; n and m are noise; # counts the rows.
    for (header, kinds, expected) in [
        ("Id,p,q,kind", "#nma", "p q kind"),
        (",p,q,kind", "#nma", "p q kind"),
        ("case,p,q,r", "#nm0", "p q r"),
        ("PassengerId,p,q,who", "gnmt", "p q"),
        ("p,q,r,s,t,kind", "ngmsha", "q t kind"),
        ("species,p,q,sex", "aghz", "p q species"),
        ("label,p,q,sex", "0ghz", "p q label"),
        ("x1,x2,y", "nm0", "x1 x2 y"),
        ("y,x,g,kind", "nmga", "x y kind"),
        ("x,y", "#n", "x y"),
        ("day,heat", "#n", "day heat"),
        ("p,q", "n0", "p q"),
        ("target,p,q,sex", "gnhz", "q target"),
        ("p,q,class,alpha,xi,f", "#n0ghm", "p q class"),
        ("id,q,class,alpha a vs b,f a vs b", "#nagh", "id q class"),
        ("p,q,alpha,xi,f", "nm0gh", "p q"),
    ] {
        let row = |i| kinds.chars().map(|kind| cell(kind, i)).collect::<Vec<_>>().join(",");
        let table = read(&rows(header, 40, row));
        let Choice { x, y, class } = table.guess().unwrap();
        let names: Vec<_> =
            [x, y].into_iter().chain(class).map(|i| &*table.columns[i].name).collect();
        assert_eq!(names.join(" "), expected, "{header}");
    }
    for pasted in ["3 4 red", "3 4 red\n2 1 blue", "1 2 1\n2 3 -1\n3 1 1"] {
        assert_eq!(read(pasted).guess(), Ok(FIRST_THREE), "{pasted}");
    }
    assert_fails(read("Id,p,c\n1,2,a").guess(), "two columns of numbers");
}

#[test]
fn offers() {
    let table =
        read(&rows("many,few,one,text,names,empty", 11, |i| format!("{i},{},1,a,n{i},", i % 10)));
    let offered = |can: &dyn Fn(usize) -> bool| (0..9).filter(|&i| can(i)).collect::<Vec<_>>();
    assert_eq!(offered(&|i| table.can_be_axis(i)), [0, 1, 2]);
    assert_eq!(offered(&|i| table.can_be_class(i)), [1, 3]);
    for (x, class, part) in [
        (0, Some(4), "\"names\" has more than 10 classes"),
        (3, None, "\"text\" holds text"),
        (5, None, "no row has"),
        (6, None, "no such column"),
    ] {
        assert_fails(table.pick(Choice { x, y: 1, class }), part);
    }
}

#[test]
fn rows_left_out_are_counted_and_named() {
    let picked =
        read(&rows("x,y,c\n1,2,a\n3,4,", 7, |_| "NA,1,a".into())).pick(FIRST_THREE).unwrap();
    assert_eq!(picked.points, [([1.0, 2.0], Some("a".into()))]);
    assert_eq!(
        picked.left_out.unwrap(),
        "Left out 8 of 9 rows: no \"x\" on lines 4, 5, 6, 7, 8 and 2 more; no \"c\" on line 3."
    );
}

#[test]
fn a_sample_is_seeded_ordered_and_loses_no_class() {
    let text = rows("x,y,c", 1000, |i| format!("{i},0,{}", if i == 500 { "rare" } else { "a" }));
    let all = read(&text).pick(FIRST_THREE).unwrap();
    let sample = |count, seed| {
        let mut picked = all.clone();
        picked.sample(count, seed);
        picked.points
    };
    let points = sample(20, 1);
    assert_eq!(points.len(), 20);
    assert!(points.is_sorted_by(|a, b| a.0[0] < b.0[0]));
    assert!(points.iter().any(|point| point.1 == Some(Label::from("rare"))));
    assert_eq!(points, sample(20, 1));
    assert_ne!(points, sample(20, 2));
    assert_eq!(sample(1, 1).len(), 2);
    assert_eq!(sample(1000, 1), all.points);
}
