//! Reads a source of rules: rule files and CRDs.

use std::sync::Arc;

use foldhash::HashMap;
use serde_json::Value as Json;

use super::field::{Field, Problem, Read};
use super::read::read_rule;
use super::{Pattern, Rule};
use crate::document::{self, Arena, Number, Value, View};
use crate::error::{Error, ErrorKind, Fault};
use crate::input::{self, Object, Piece, Text};
use crate::schema::{Crds, crd_target};

/// The newest rule format that this release reads.
pub(crate) const FORMAT_VERSION: i64 = 1;

pub(super) const FILE_KEYS: [&str; 3] = ["version", "rules", "disable"];

/// A user's rule, with the entry that it was read from.
#[derive(Clone)]
pub(crate) struct UserRule {
    pub rule: Arc<Rule>,
    pub entry: Arc<Json>,
}

impl UserRule {
    pub fn read(entry: Field) -> Read<Self> {
        Ok(Self { rule: Arc::new(read_rule(entry)?), entry: Arc::new(entry.value.to_json()) })
    }
}

/// All that the user's sources say, in the order given.
#[derive(Default)]
pub(crate) struct UserRules {
    pub rules: Vec<UserRule>,
    pub disabled: Vec<Pattern>,
    pub crds: Crds,
    /// Rules read so far under each source name, which need not be unique.
    pub counts: HashMap<String, usize>,
}

impl UserRules {
    pub fn read(&mut self, source: &Text) -> Result<(), Error> {
        let mut pieces = Vec::new();
        input::split(source, &mut pieces);
        let first_rule = self.rules.len();
        for piece in &pieces {
            self.read_piece(piece).map_err(|fault| source.error(fault.after(piece.range.start)))?;
        }
        self.name_rules(first_rule, source.name);
        Ok(())
    }

    fn read_piece(&mut self, piece: &Piece) -> Result<(), Fault> {
        let arena = Arena::default();
        for document in document::parse(piece.text(), &arena)? {
            self.read_document(document.root, piece.source.in_folder)
                .map_err(|problem| problem.fault.at(document.offset_of(problem.near)))?;
        }
        Ok(())
    }

    fn read_document<'a>(&mut self, root: Value<'a>, in_folder: bool) -> Read<'a, ()> {
        let object = Object::new(root);
        let near = root.members().next().map_or("", |(key, _)| key);
        if root.is_null() {
            Ok(())
        } else if object.is_plain() {
            self.read_rule_file(root, near)
        } else if let Some(items) = root.get("items").filter(|_| object.name.is_empty()) {
            items.items().try_for_each(|item| self.read_document(item, in_folder))
        } else if crd_target(&object).is_some() || in_folder {
            self.crds.add(&object);
            Ok(())
        } else {
            let fault = Fault::new(ErrorKind::Rule, format!("a {} holds no rules", object.kind));
            Err(Problem { near, fault }.help("pass a rule file or a CRD"))
        }
    }

    fn read_rule_file<'a>(&mut self, root: Value<'a>, first_key: &'a str) -> Read<'a, ()> {
        let file = Field { key: first_key, value: root };
        let outline = "a rule file starts with `version: 1`, and lists its rules under `rules:`";
        if !root.is_map() {
            return Err(file.problem("this is not a rule file").help(outline));
        }
        // A newer format may have keys that this release does not know, so the version comes first.
        if let Ok(version) = file.required("version") {
            check_version(version)?;
        }
        let fields = file.fields(&FILE_KEYS)?;
        file.required("version")
            .map_err(|_| file.problem("the rule file has no version").help(outline))?;

        for field in
            fields.into_iter().filter(|field| field.value.is_map() || !field.value.is_empty())
        {
            match field.key {
                "disable" => self.disabled.extend(field.each(|id| id.parsed(Pattern::name))?),
                "rules" => self.rules.extend(field.each(UserRule::read)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives each rule without an id its file's name and its number there.
    fn name_rules(&mut self, first: usize, file: &str) {
        let count = self.counts.entry(file.to_owned()).or_default();
        for user_rule in &mut self.rules[first..] {
            *count += 1;
            if let Some(rule) = Arc::get_mut(&mut user_rule.rule).filter(|rule| rule.id.is_empty())
            {
                rule.id = format!("{file}#{count}").into();
            }
        }
    }
}

/// Writes a rule file.
pub(crate) fn rule_file(rules: Vec<Json>, disable: Vec<Json>) -> String {
    let lists = [("rules", rules), ("disable", disable)];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
    let members = lists.map(|(key, list)| (key, Json::from(list)));
    document::to_yaml(&members.chain([("version", FORMAT_VERSION.into())]).collect())
}

fn check_version(version: Field) -> Read<()> {
    match version.value.view() {
        View::Number(Number::Integer(FORMAT_VERSION)) | View::String("1") => Ok(()),
        View::Number(Number::Integer(newer)) if newer > FORMAT_VERSION => Err(version
            .problem(format!(
                "rule format {newer} is newer than this release, which reads {FORMAT_VERSION}"
            ))
            .help("upgrade truedrift")),
        _ => Err(version.needs("the format version, 1")),
    }
}
