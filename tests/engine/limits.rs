//! Input at a limit works, and input past it is refused.

use truedrift::{ErrorKind, limits, normalize};

use crate::invariants::everything;
use crate::scenario::engine;

fn nested(open: &str, close: &str, depth: usize, core: &str) -> String {
    format!(r#"{{"a":{}{core}{}}}"#, open.repeat(depth - 1), close.repeat(depth - 1))
}

#[test]
fn nesting_works_up_to_the_limit_and_is_refused_past_it() {
    let engine =
        engine(&["{version: 1, rules: [{path: '**.b', unordered: true, secret: true}]}"]).unwrap();
    for prefix in ["", "# YAML\n"] {
        for (open, close) in [(r#"{"a":"#, "}"), ("[", "]"), ("[0,", "]")] {
            let [desired, live] = ["1", "2"]
                .map(|core| format!("{prefix}{}", nested(open, close, limits::DEPTH, core)));
            let sources =
                [&desired, &live].map(|text| [truedrift::Source::new("input", text.as_bytes())]);
            assert!(engine.diff(&sources[0], &sources[1], &everything()).unwrap().has_drift());

            for depth in [limits::DEPTH + 1, 100_000] {
                let deep = format!("{prefix}{}", nested(open, close, depth, "1"));
                assert_eq!(normalize(&deep, "{}", "").unwrap_err().kind, ErrorKind::Limit);
            }
        }
    }
}

#[test]
fn aliases_cannot_multiply_or_deepen_a_document_past_the_limits() {
    let bomb: String = (1..10)
        .map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)))
        .collect();
    let tower: String = (1..300)
        .map(|level| format!("a{level}: &a{level} [*a{}] # {}\n", level - 1, "-".repeat(80)))
        .collect();
    let long_text = format!("b: &b {}\nc: [{}]", "x".repeat(1 << 20), "*b,".repeat(40));
    for text in [bomb, tower, long_text] {
        assert_eq!(
            normalize(&format!("a0: &a0 [x]\n{text}"), "{}", "").unwrap_err().kind,
            ErrorKind::Limit
        );
    }
    assert!(normalize(&format!("a: &a {{b: 1}}\nc: [{}]", "*a,".repeat(5000)), "{}", "").is_ok());
}

#[test]
fn an_oversized_document_is_refused() {
    let text = format!("a: {}", "x".repeat(limits::DOCUMENT_BYTES));
    assert_eq!(normalize(&text, "{}", "").unwrap_err().kind, ErrorKind::Limit);
}

#[test]
fn oversized_rule_expressions_are_refused() {
    for (rule, cause) in [
        (format!("path: {}", "a".repeat(limits::EXPRESSION_BYTES + 1)), "longer than"),
        (format!("when: '{}a'", "not ".repeat(limits::EXPRESSION_DEPTH + 1)), "deeper than"),
        (format!("path: '{}a{}'", "a[".repeat(500), "]".repeat(500)), "deeper than"),
        (format!("path: 'a{}'", "[?a]".repeat(limits::EXPRESSION_STEPS)), "steps"),
        ("when: '**.a[**.b]'".to_owned(), "once"),
        ("match: {name: '/((a{100}){100}){100}/'}".to_owned(), "size limit"),
    ] {
        let error =
            engine(&[&format!("{{version: 1, rules: [{{{rule}, ignore: true}}]}}")]).err().unwrap();
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn a_default_that_holds_its_own_field_is_not_followed_for_ever() {
    let (desired, live) =
        ("l: [{a: 1}, {b: [{c: 2}]}]", "l: [{b: [{c: [3]}]}, {c: [{a: [4]}]}, 5]");
    for default in ["defaultFrom: $.l", "defaultFrom: $", "default: [{a: [1], b: [2], c: [3]}]"] {
        let rules = format!("{{version: 1, rules: [{{path: '**', {default}}}]}}");
        assert!(normalize(desired, live, &rules).unwrap().has_drift());
    }
}
