//! Indexes `rules/` and `schemas/`, so that a start decodes only what its objects need.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value as Json;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=schemas");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("schemas.rs"), schema_index()?)?;
    fs::write(out.join("rules.rs"), rule_index()?)?;
    Ok(())
}

fn schema_index() -> Result<String> {
    let table: Json = serde_json::from_str(&fs::read_to_string("schemas/kubernetes.json")?)?;
    let types = table["types"].as_object().ok_or("the table has no types")?;
    let mut kinds = Vec::new();
    for (name, type_name) in table["kinds"].as_object().ok_or("the table has no kinds")? {
        let (api_version, kind) = name.rsplit_once('/').ok_or("a kind lacks its apiVersion")?;
        let index = types.keys().position(|known| known == type_name);
        kinds.push((kind, api_version, index.ok_or_else(|| format!("{name} has no type"))?));
    }
    kinds.sort_unstable();
    let types: Vec<_> = types.iter().map(|(name, shape)| (name, shape.to_string())).collect();
    Ok(format!(
        "static TYPES: [(&str, &str); {}] = {types:?};\nstatic KINDS: [(&str, &str, u16); {}] = {kinds:?};\n",
        types.len(),
        kinds.len(),
    ))
}

fn rule_index() -> Result<String> {
    let mut rules = Vec::new();
    for file in rule_files(Path::new("rules"))? {
        let pack: Json = yaml_serde::from_str(&fs::read_to_string(&file)?)
            .map_err(|error| format!("{}: {error}", file.display()))?;
        rules.extend(pack["rules"].as_array().into_iter().flatten().cloned());
    }
    let count = rules.len();
    let (mut index, mut docs) = (String::new(), String::new());
    for mut rule in rules {
        writeln!(docs, "{},", take_docs(&mut rule)?)?;
        writeln!(index, "{},", entry(rule)?)?;
    }
    Ok(format!(
        "static INDEX: [Entry; {count}] = [\n{index}];\nstatic DOCS: [Docs; {count}] = [\n{docs}];\n"
    ))
}

fn take_docs(rule: &mut Json) -> Result<String> {
    let members = rule.as_object_mut().ok_or("a rule is not a map")?;
    let mut take_text = |key| members.remove(key).and_then(|text| text.as_str().map(str::to_owned));
    let reason = take_text("reason").unwrap_or_default();
    let source = take_text("source").unwrap_or_default();
    // Only the CLI shows examples, and they would double the size of the wasm modules.
    let examples =
        members.remove("examples").filter(|_| env::var_os("CARGO_FEATURE_CLI").is_some());
    let examples = examples.map(|examples| examples.to_string()).unwrap_or_default();
    Ok(format!("Docs {{ reason: {reason:?}, source: {source:?}, examples: {examples:?} }}"))
}

fn entry(mut rule: Json) -> Result<String> {
    let id = rule.as_object_mut().and_then(|members| members.remove("id"));
    let id = id.as_ref().and_then(Json::as_str).ok_or("a built-in rule has no id")?;
    let [groups, kinds, types] = ["group", "kind", "type"].map(|key| strings(&rule["match"][key]));
    let is_role = rule.get("role").is_some() && rule.get("path").is_none() && types.is_empty();
    let is_secret = rule.get("secret").is_some();
    let body = rule.to_string();
    Ok(format!(
        "Entry {{ id: {id:?}, body: {body:?}, groups: &{groups:?}, kinds: &{kinds:?}, \
         types: &{types:?}, is_role: {is_role}, is_secret: {is_secret} }}"
    ))
}

fn strings(one_or_many: &Json) -> Vec<&str> {
    let many = one_or_many.as_array().map_or(std::slice::from_ref(one_or_many), Vec::as_slice);
    many.iter().filter_map(Json::as_str).collect()
}

/// The rules of Kubernetes itself come first, so that an operator's can override them.
fn rule_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rule_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            files.push(path);
        }
    }
    files.sort_by_key(|file| (!file.starts_with("rules/kubernetes"), file.clone()));
    Ok(files)
}
