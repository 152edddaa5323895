//! Imported jq expressions, against the real jq.

use std::env;
use std::process::Command;

use serde_json::{Value as Json, json};
use truedrift::normalize;

const EXPRESSIONS: [&str; 32] = [
    ".spec.mode",
    r#".spec.labels["a.io/b"], .spec.labels."c*""#,
    r#".spec | .["mode"]"#,
    ".spec.labels[]",
    ".spec.hooks[0].config",
    ".spec.hooks[]?.config.ca",
    ".spec.hooks[] | .name, .port",
    ".spec.hooks[].tags[]?",
    ".spec | .. | .ca?",
    ".spec.labels | ..",
    "(.spec.labels // {}) | .d",
    r#".spec.hooks[] | select(.name == "web").config"#,
    r#".spec.hooks[] | select(.name != "web") | .port"#,
    r#".spec.hooks[] | select(.name | startswith("web-"))"#,
    r#".spec.hooks[] | select(.name | endswith("b") | not) | .config"#,
    r#".spec.hooks[] | select(.name | contains("*")) | .port"#,
    r#".spec.hooks[] | select(.name | test("^w.b$")) | .port"#,
    r#".spec.hooks[] | select((.note // "") | startswith("k")) | .port"#,
    r#".spec.hooks[].tags[]? | select(. == "a" or . == "c")"#,
    r#".spec.hooks[] | select(.tags[]? == "b") | .port"#,
    r#".spec.hooks[] | select(.tags == ["a", "b"]) | .port"#,
    r#".spec.hooks[] | select(.port == 80 and (.on == true or .name == "x")) | .config"#,
    r#".spec.hooks[] | select(has("note")) | .config"#,
    ".spec.hooks[] | select(.port == 80) | .config",
    ".spec.hooks[] | select(.on) | .config",
    ".spec.hooks[] | select(.on | not) | .config",
    ".spec.hooks[] | select(.note != null) | .config",
    ".spec.hooks[] | select(.tags | length > 0) | .config",
    r#".spec.mode | select(. == "fast")"#,
    r#"select(.spec.mode == "fast") | .spec.mode, .spec.labels"#,
    r#"select(.spec.mode == "slow").spec.labels"#,
    r#"if .spec.mode == "fast" then .spec.hooks else empty end"#,
];

fn live() -> Json {
    json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "blue"}, "spec": {
        "mode": "fast",
        "labels": {"a.io/b": "1", "c*": "2", "cx": "3", "d": "4"},
        "hooks": [
            {"name": "web", "port": 80, "on": true, "tags": ["a", "b"], "config": {"ca": "p"}},
            {"name": "web-2", "port": "80", "on": false, "tags": [], "config": {"ca": "q", "x": 1}},
            {"name": "d*b", "port": 5, "on": "false", "note": "keep", "config": {"ca": "r"}},
        ],
    }})
}

fn application(expression: &str) -> String {
    let entry = json!({"group": "*", "kind": "*", "jqPathExpressions": [expression]});
    json!({"ignoreDifferences": [entry]}).to_string()
}

/// Prints one line for each scalar in the spec: a desired object that differs just there, and
/// whether the two are equal after `del`, which is Argo CD's verdict.
fn verdicts_of_jq(expression: &str) -> Option<Vec<(Json, bool)>> {
    let program = format!(
        r#"$live | path(.spec | .. | scalars) as $path | setpath($path; "changed")
           | [., del({expression}) == ($live | del({expression}))]"#
    );
    let arguments = ["-nc", "--argjson", "live", &live().to_string(), &program];
    let output = Command::new("jq").args(arguments).output().ok()?;
    assert!(output.status.success(), "{expression}: {}", String::from_utf8_lossy(&output.stderr));
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    Some(lines.map(Result::unwrap).collect())
}

#[test]
fn a_translation_ignores_what_jq_deletes_and_nothing_else() {
    let mut faults = Vec::new();
    for expression in EXPRESSIONS {
        let Some(verdicts) = verdicts_of_jq(expression) else {
            assert!(env::var_os("CI").is_none(), "jq is not on PATH");
            return eprintln!("skipped import_jq: jq is not on PATH");
        };
        assert!(verdicts.len() > 20);
        for (desired, is_equal) in verdicts {
            let [desired, live] = [desired, live()].map(|object| object.to_string());
            let diff = normalize(&desired, &live, &application(expression)).unwrap();
            if diff.has_drift() == is_equal {
                faults.push(format!("{expression}: jq says equal is {is_equal} for {desired}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn what_is_not_a_path_is_refused() {
    let (nested, doubling) = ("(".repeat(99), "(.a, .b) | ".repeat(99));
    for (expression, cause) in [
        (r#".a | to_entries[] | select(.key == "b")"#, "`to_entries` is not supported"),
        (".a | fromjson | .b", "`fromjson` is not supported"),
        (".a as $x | .b", "`as` is not supported"),
        (".a[-1]", "the index -1"),
        (".a[1:2]", "`:` is not supported"),
        (".labels.app-name", "needs quotes"),
        (".a == 1", "computes a value"),
        (".a | length", "computes a value"),
        (".a // 1", "`// 1`"),
        ("select(.a > 1)", "`> 1`"),
        (r#"select(.a[] != "x")"#, "iterates"),
        (r#"select(.a[] | .b == "x" and .c == "y")"#, "iterates"),
        (r#"select((.a // "") == "")"#, "is not supported"),
        (r#"select(.a | test("("))"#, "bad regular expression"),
        ("if .a then .b else .c end", "`.` is not supported"),
        ("select(.a", "ends too soon"),
        ("", "ends too soon"),
        (&nested, "nesting is deeper"),
        (&doubling, "longer than"),
    ] {
        let error = normalize("a: 1", "a: 1", &application(expression)).unwrap_err();
        let named = format!("cannot import `{}`", expression.trim());
        assert!(error.message.starts_with(&named) && error.message.contains(cause), "{error}");
    }
}

/// Whatever is accepted must come out as a valid rule, and nothing may panic.
#[test]
fn random_token_soup_is_translated_or_refused() {
    let tokens: Vec<_> = r#". .a ."é\"" .. [ ] [] ? | , ( ) select( == != > and or not length
        has( test( "x" "*" 0 null true {} // if then else empty end é \ ""#
        .split_whitespace()
        .collect();
    let mut random = fastrand::Rng::with_seed(4);
    let mut accepted = 0;
    for _ in 0..5000 {
        let soup: String =
            (0..random.usize(1..8)).filter_map(|_| random.choice(&tokens).copied()).collect();
        let rules = application(&format!(".a{soup}"));
        match truedrift::import(&[truedrift::Source::new("rules", rules.as_bytes())]) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(!error.message.contains("bad `path`"), "{error}"),
        }
    }
    assert!(accepted > 100);
}
