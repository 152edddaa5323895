//! Reads a source of rules: rule files, CRDs, and the objects of other tools.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde_json::Value as Json;

use super::field::{Field, Problem, Read};
use super::read::read_rule;
use super::{Pattern, Rule};
use crate::document::{self, Arena, Number, Value, View};
use crate::error::{Error, Fault, Input};
use crate::import::{self, Imported, ImportedRule};
use crate::input::{self, Object, Piece, Source, Text};
use crate::schema::{Crds, crd_target};

/// The newest rule format that this release reads.
pub(crate) const FORMAT_VERSION: i64 = 1;

pub(super) const FILE_KEYS: [&str; 3] = ["version", "rules", "disable"];

const ACCEPTED: &str = "pass a rule file, a CRD, an Argo CD Application, ApplicationSet or \
                        argocd-cm, or a Flux HelmRelease or Kustomization";

/// A user's rule, with the entry that it was read from.
#[derive(Clone)]
pub(crate) struct UserRule {
    pub rule: Arc<Rule>,
    /// As JSON text, which takes a tenth of the memory, since it is seldom asked for.
    entry: Arc<str>,
}

impl UserRule {
    pub fn read(entry: Field) -> Read<Self> {
        let text =
            serde_json::to_string(&entry.value).expect("a document has only strings as keys");
        Ok(Self { rule: Arc::new(read_rule(entry)?), entry: text.into() })
    }

    pub fn entry(&self) -> Json {
        document::parse_json(&self.entry, &Arena::default()).map_or(Json::Null, Value::to_json)
    }

    /// Reads an entry that the library made, and that so has no line to point at.
    pub fn compile(entry: &Json) -> Result<Self, String> {
        let arena = Arena::default();
        let rule = Self::read(Field { key: "rules", value: arena.import(entry) });
        rule.map_err(|problem| problem.fault.message)
    }
}

/// One entry of `disable`.
pub(crate) struct Disabled {
    pub text: String,
    pub pattern: Pattern,
}

/// All that the user's sources say, in the order given.
#[derive(Default)]
pub(crate) struct UserRules {
    pub rules: Vec<UserRule>,
    pub disabled: Vec<Disabled>,
    pub crds: Crds,
    /// The scopes of the applications met so far.
    scopes: HashSet<String>,
    /// For an imported rule, by its index, the form that holds only in its application's scope.
    scoped: Vec<(usize, UserRule)>,
}

/// What the documents of one source turned out to be.
#[derive(Default)]
struct Outcome {
    any_understood: bool,
    /// The complaint about the first object that holds no rules.
    first_other: Option<Fault>,
}

impl UserRules {
    pub fn read_all(sources: &[Source]) -> Result<Self, Error> {
        let mut all = Self::default();
        let mut files = Vec::new();
        for source in sources {
            let text = source.decode(Input::Rules)?;
            all.read(&text)?;
            files.resize(all.rules.len(), text.name);
        }
        // With several applications, one's rules must not hide drift in another's objects.
        if all.scopes.len() > 1 {
            for (index, rule) in std::mem::take(&mut all.scoped) {
                all.rules[index] = rule;
            }
        }
        all.name_rules(&files);
        Ok(all)
    }

    /// Objects that hold no rules may stand beside ones that do, or lie in a folder.
    fn read(&mut self, source: &Text) -> Result<(), Error> {
        let mut pieces = Vec::new();
        input::split(source, &mut |piece| pieces.push(piece));
        let mut outcome = Outcome::default();
        for piece in &pieces {
            self.read_piece(piece, &mut outcome).map_err(|fault| source.error(fault))?;
        }
        let complaint =
            outcome.first_other.filter(|_| !outcome.any_understood && !source.in_folder);
        complaint.map_or(Ok(()), |fault| Err(source.error(fault)))
    }

    fn read_piece(&mut self, piece: &Piece, outcome: &mut Outcome) -> Result<(), Fault> {
        let arena = Arena::default();
        let (text, start) = (piece.text(), piece.range.start);
        for document in document::parse(text, &arena).map_err(|fault| fault.after(start))? {
            let locate = |problem: Problem| problem.locate(document, text).after(start);
            for root in objects_in(document.root) {
                let root =
                    Field { key: root.members().next().map_or("", |(key, _)| key), value: root };
                if self.read_document(root, piece.source.in_folder, &arena).map_err(locate)? {
                    outcome.any_understood = true;
                } else if outcome.first_other.is_none() {
                    let problem =
                        root.problem(format!("a {} holds no rules", root.value.text("kind")));
                    outcome.first_other = Some(locate(problem.help(ACCEPTED)));
                }
            }
        }
        Ok(())
    }

    /// False if the document holds no rules.
    fn read_document<'a>(
        &mut self,
        root: Field<'a>,
        in_folder: bool,
        arena: &'a Arena,
    ) -> Read<'a, bool> {
        let object = Object::new(root.value);
        match import::read(root, arena)? {
            Some(imported) => self.add_imported(imported),
            None if object.is_plain() && in_folder && !resembles_rules(root.value) => {
                return Ok(false);
            }
            None if object.is_plain() => self.read_rule_file(root)?,
            None if crd_target(&object).is_some() => self.crds.add(&object),
            None => return Ok(false),
        }
        Ok(true)
    }

    fn add_imported(&mut self, imported: Imported) {
        self.scopes.extend(imported.scope);
        for ImportedRule { for_all, scoped } in imported.rules {
            self.scoped.extend(scoped.map(|scoped| (self.rules.len(), scoped)));
            self.rules.push(for_all);
        }
    }

    fn read_rule_file<'a>(&mut self, file: Field<'a>) -> Read<'a, ()> {
        let outline = "a rule file starts with `version: 1`, and lists its rules under `rules:`";
        if !file.value.is_map() {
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
                "disable" => self.disabled.extend(field.each(disabled)?),
                "rules" => self.rules.extend(field.each(UserRule::read)?),
                _ => {}
            }
        }
        Ok(())
    }

    /// Gives each rule without an id its file's name and its number there.
    fn name_rules(&mut self, files: &[&str]) {
        let mut counts: HashMap<&str, usize> = HashMap::default();
        for (user_rule, file) in self.rules.iter_mut().zip(files) {
            let count = counts.entry(file).or_default();
            *count += 1;
            if let Some(rule) = Arc::get_mut(&mut user_rule.rule).filter(|rule| rule.id.is_empty())
            {
                rule.id = format!("{file}#{count}").into();
            }
        }
    }
}

/// The items of a list, and otherwise the document itself.
fn objects_in(root: Value) -> Vec<Value> {
    let object = Object::new(root);
    match root.get("items").filter(|_| !object.is_plain() && object.name.is_empty()) {
        Some(items) => items.items().flat_map(objects_in).collect(),
        None => root.non_null().into_iter().collect(),
    }
}

/// A folder may hold Helm values and the like, but a rule file with a slip in it must be an error.
fn resembles_rules(document: Value) -> bool {
    let mut marks = FILE_KEYS.into_iter().chain(["match", "path"]);
    marks.any(|key| document.get(key).is_some())
        || document.items().any(|item| item.get("op").is_none() && resembles_rules(item))
}

fn disabled(id: Field) -> Read<Disabled> {
    Ok(Disabled { text: id.text()?.to_owned(), pattern: id.parsed(Pattern::name)? })
}

/// Writes a rule file.
pub(crate) fn rule_file(rules: Vec<Json>, disable: Vec<Json>) -> String {
    let lists = [("rules", rules), ("disable", disable)];
    let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
    let members = lists.map(|(key, list)| (key, Json::from(list)));
    document::to_yaml(&document::json_map(members.chain([("version", FORMAT_VERSION.into())])))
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
