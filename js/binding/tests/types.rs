//! Keeps `js/src/types.ts` equal to the Rust types. `UPDATE=1` rewrites it.

use std::path::Path;
use std::{env, fs};

use truedrift::{
    Action, Change, ChangeKind, Diff, Error, ErrorKind, Identity, Ignored, Input, Options, Reason,
    Resource, RuleInfo, Sides, Suggestion, Verdict,
};
use ts_rs::{Config, TS};

const PREAMBLE: &str = "\
// Generated from the Rust types by `UPDATE=1 cargo test -p truedrift-js`.

/** A value from a document. Integers beyond 2^53 are bigints. */
export type JsonValue =
  null | boolean | number | bigint | string | JsonValue[] | { [key: string]: JsonValue };
";

fn declare<T: TS>() -> String {
    declare_as::<T>(&T::inline(&Config::new()))
}

fn declare_as<T: TS>(body: &str) -> String {
    let (docs, name) = (T::docs().unwrap_or_default(), T::name(&Config::new()));
    let body = body.replace(" \n", "\n").replace('\n', "\n  ").replace(", }", ",\n}");
    let body = body.replace("\" | ", "\"\n  | ");
    format!("\n{docs}export type {name} = {body};\n")
}

#[test]
fn typescript_types_are_current() {
    let generated = [
        PREAMBLE.to_owned(),
        declare_as::<Options>(&format!("Partial<{}>", Options::inline(&Config::new()))),
        declare::<Diff>(),
        declare::<Identity>(),
        declare::<Resource>(),
        declare::<Verdict>(),
        declare::<Action>(),
        declare::<Change>(),
        declare::<ChangeKind>(),
        declare::<Ignored>(),
        declare::<Reason>(),
        declare::<Sides>(),
        declare::<Suggestion>(),
        declare::<RuleInfo>(),
        declare::<Error>(),
        declare::<ErrorKind>(),
        declare::<Input>(),
    ]
    .concat();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/types.ts");
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed == generated, "run `UPDATE=1 cargo test -p truedrift-js`");
}
