//! Keeps the rule reference and the rule guide true. `UPDATE_DOCS=1` rewrites them.
#![cfg(test)]

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::Value as Json;
use truedrift::{Engine, RuleInfo};

const REFERENCE_INTRODUCTION: &str = "\
# Built-in rules

<!-- Generated from rules/ by `UPDATE_DOCS=1 cargo test --test rule_docs`. Do not edit. -->

All of these are on by default. Each links to its source, and has one example that it silences and
one that it still reports, which run as tests. `truedrift rules show ID` prints a rule with its
paths and examples. To switch some off, put `disable: [gke/*]` in a [rule file](rules.md).
";

/// The keys of a rule that are not words.
const FRAME: [&str; 9] =
    ["id", "reason", "source", "match", "path", "when", "examples", "managers", "subresource"];

fn assert_current(page: &str, text: &str) {
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(page, text).unwrap();
    }
    let is_current = fs::read_to_string(page).is_ok_and(|written| written == text);
    assert!(is_current, "{page} is out of date: run `UPDATE_DOCS=1 cargo test --test rule_docs`");
}

#[test]
fn the_reference_lists_the_builtin_rules() {
    let mut packs: BTreeMap<String, String> = BTreeMap::new();
    for rule in Engine::builtin().rules() {
        let (pack, name) = rule.id.split_once('/').unwrap();
        packs.entry(pack.to_owned()).or_default().push_str(&row(name, &rule));
    }
    let links: Vec<_> = packs.keys().map(|pack| format!("[{pack}](#{pack})")).collect();
    let mut page = format!("{REFERENCE_INTRODUCTION}\n{}\n", links.join(" · "));
    for (pack, rows) in packs {
        write!(page, "\n## {pack}\n\n| `{pack}/` | Says | Why |\n|---|---|---|\n{rows}").unwrap();
    }
    assert_current("docs/builtin-rules.md", &page);
}

fn row(name: &str, rule: &RuleInfo) -> String {
    let members = rule.entry.as_object().unwrap().iter();
    let words = members.filter(|(key, _)| !FRAME.contains(&key.as_str())).map(|it| match it {
        (word, Json::String(choice)) if !word.starts_with("default") => {
            format!("`{word}: {choice}`")
        }
        (word, Json::Bool(false)) => format!("`{word}: false`"),
        (word, _) => format!("`{word}`"),
    });
    let words = words.collect::<Vec<_>>().join(", ");
    let reason = rule.reason.trim().replace('|', r"\|").replace('*', r"\*").replace('<', "&lt;");
    format!("| [{name}]({}) | {words} | {reason} |\n", rule.source)
}

/// Writes each `yaml file=NAME` block to its file, and replays each `console` block.
#[test]
#[cfg(unix)]
fn the_guide_shows_what_its_commands_print() {
    let page = "docs/writing-rules.md";
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rule-guide");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();

    let guide = fs::read_to_string(page).unwrap();
    let parts = guide.split("```").map(|part| {
        let (info, body) = part.split_once('\n').unwrap();
        if let Some(file) = info.strip_prefix("yaml file=") {
            fs::write(folder.join(file), body).unwrap();
        }
        if info != "console" {
            return part.to_owned();
        }
        let commands = body.lines().filter_map(|line| line.strip_prefix("$ "));
        commands.fold("console\n".to_owned(), |shown, command| {
            format!("{shown}$ {command}\n{}", output_of(command, &folder))
        })
    });
    assert_current(page, &parts.collect::<Vec<_>>().join("```"));
}

#[cfg(unix)]
fn output_of(command: &str, folder: &Path) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_truedrift")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).current_dir(folder).env_clear().env("PATH", path);
    let output = shell.output().unwrap();
    assert!(output.status.code() < Some(2), "{command}: {output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}
