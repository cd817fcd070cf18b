use super::{Literal, MAX_CHARACTERS, Tree, parse, with_tree};

#[test]
fn operators_group_as_the_brackets_show() {
    for (bare, bracketed) in [
        (
            "a || b && c == d + e * -f.g",
            "a || (b && (c == (d + (e * (-(f.g))))))",
        ),
        ("a - b - c / d % e", "(a - b) - ((c / d) % e)"),
        ("a < b in c != d", "((a < b) in c) != d"),
        ("a ? b : c ? d : e", "a ? b : (c ? d : e)"),
        ("a || b || c || d || e", "((a || b) || c) || (d || e)"),
        ("!!a && !!!b", "a && !b"),
        ("- 1.f() -1", "((-1).f()) - (1)"),
        ("-1u", "-(1u)"),
        (".a.?b[?0] // c\n[1]", "(((a).?b)[?0])[1]"),
        ("[?a, b,] + [,]", "[?a, b] + []"),
    ] {
        assert_eq!(parse(bare).unwrap(), parse(bracketed).unwrap(), "{bare}");
    }
    assert_ne!(parse("a - b - c"), parse("a - (b - c)"));
}

#[test]
fn literals_have_their_values() {
    let text = |text: &str| Literal::Text(text.to_owned());
    for (source, value) in [
        ("-9223372036854775808", Literal::Int(i64::MIN)),
        ("-0x1E", Literal::Int(-30)),
        ("010", Literal::Int(10)),
        ("0xffffffffffffffffU", Literal::Uint(u64::MAX)),
        (".5e+1", Literal::Double(5.0)),
        ("1E2", Literal::Double(100.0)),
        (
            r#""\a\`\?\"\xe9\351\u00e9\U0001F600é""#,
            text("\x07`?\"ééé😀é"),
        ),
        (r"R'\d\'", text(r"\d\")),
        ("\"\"\"a\r\n\"b\rc\"\"\"", text("a\n\"b\nc")),
        (
            r"b'\xe9\351é'",
            Literal::Bytes(vec![0xe9, 0xe9, 0xc3, 0xa9]),
        ),
        (r"br'\n'", Literal::Bytes(br"\n".to_vec())),
    ] {
        assert_eq!(parse(source), Ok(Tree::Literal(value)), "{source}");
    }
}

#[test]
fn a_mistake_has_its_place_and_its_cause() {
    for (source, expected) in [
        ("a &&\n 'é' + )", "2:8: expected a value, found `)`"),
        ("f(a b)", "1:5: expected `,` or `)`, found `b`"),
        ("a.in", "1:3: expected a name, found `in`"),
        ("a.", "1:3: expected a name, found the end"),
        ("a = 1", "1:3: '=' is no part of CEL"),
        ("a + 'b", "1:5: a string is not closed"),
        (r"'\d'", "1:1: a string has an escape that CEL lacks"),
        ("9223372036854775808", "1:1: a number is too large"),
        ("namespace", "1:1: `namespace` is a reserved word"),
    ] {
        assert_eq!(parse(source), Err(format!("syntax error at {expected}")));
    }
}

#[test]
fn the_longest_and_deepest_texts_are_refused_without_a_crash() {
    for (start, step) in [
        ("a", ".a"),
        ("a", "+a"),
        ("", "("),
        ("", "["),
        ("", "a?a:"),
        ("a", "[0]"),
    ] {
        for length in [MAX_CHARACTERS - 1, 10 * MAX_CHARACTERS] {
            let source = start.to_owned() + &step.repeat(length / step.len());
            assert!(with_tree(&source, |_| Ok(())).is_err(), "{step}");
        }
    }
}

#[test]
fn no_run_of_pieces_makes_it_panic() {
    let pieces =
        Vec::from_iter(r#"a . ? ( ) [ ] { } , : - ! 0x 1 e u b r ' " \ é // in"#.split(' '));
    let mut rng = fastrand::Rng::with_seed(0);
    let mut source =
        || String::from_iter((0..rng.usize(..7)).map(|_| pieces[rng.usize(..pieces.len())]));
    let parsed = (0..20_000).filter(|_| parse(&source()).is_ok()).count();
    assert!((500..10_000).contains(&parsed), "{parsed}");
}
