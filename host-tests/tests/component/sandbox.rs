//! What a host can rely on, whatever the input.

use truedrift_host_tests::{COMPONENT, DEFAULT_OPTIONS, Host, api, source};

use crate::MEMORY_LIMIT;

#[test]
fn imports_nothing() {
    let component = COMPONENT.component_type();
    let imports: Vec<_> = component.imports(COMPONENT.engine()).map(|(name, _)| name).collect();
    assert_eq!(imports, [""; 0]);
}

#[test]
fn the_stack_holds_the_nesting_limit() {
    const MAX_DEPTH: usize = 256;
    let mut host = Host::new(MEMORY_LIMIT).unwrap();
    let engine = host.compile("").unwrap().unwrap();
    let options =
        api::Options { original: true, normalized: true, aligned: true, ..DEFAULT_OPTIONS };
    // JSON maps, JSON lists in maps, and YAML maps.
    for (open, close, levels) in [(r#"{"a":"#, "}", 1), (r#"{"a":["#, "]}", 2), ("{a: ", "}", 1)] {
        let mut diff = |depth: usize| {
            let (open, close) = (open.repeat(depth / levels), close.repeat(depth / levels));
            let [desired, live] = [1, 2].map(|leaf| source("deep", format!("{open}{leaf}{close}")));
            host.diff(engine, &desired, &live, &options).unwrap()
        };
        assert_eq!(diff(MAX_DEPTH).unwrap().resources[0].verdict, api::Verdict::Drift);
        assert!(diff(MAX_DEPTH + 2).is_err());
        assert!(diff(100_000).is_err());
    }
}

#[test]
fn aliases_and_rules_past_their_limits_are_refused_in_little_memory() {
    let mut host = Host::new(16 << 20).unwrap();
    let doubled = (1..64).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    let aliases = format!("a0: &a0 x\n{}", doubled.collect::<String>());
    let refusal = host.normalize(&aliases, "a: 1", "").unwrap().unwrap_err();
    assert_eq!(refusal.kind, api::ErrorKind::Limit);

    for rule in [
        format!("path: {}a, ignore: true", "a.".repeat(3000)),
        format!("when: '{}a{}', ignore: true", "(".repeat(1000), ")".repeat(1000)),
        "path: a, equal: {pattern: '((a{500}){500}){500}', to: b}".to_owned(),
    ] {
        let rules = format!("{{version: 1, rules: [{{{rule}}}]}}");
        assert_eq!(host.compile(&rules).unwrap().unwrap_err().input, api::Input::Rules);
    }
}

#[test]
fn calls_free_what_they_use() {
    let mut host = Host::new(16 << 20).unwrap();
    // Each result and each engine holds this text, so a leak would pass the limit many times over.
    let long = "x".repeat(100_000);
    let rules = format!("{{version: 1, rules: [{{path: b, default: {long}}}]}}");
    let [desired, live] = [1, 2].map(|end| source("long", format!(r#"{{"a": "{long}{end}"}}"#)));
    for _ in 0..500 {
        let engine = host.compile(&rules).unwrap().unwrap();
        let diff = host.diff(engine, &desired, &live, &DEFAULT_OPTIONS).unwrap().unwrap();
        assert_eq!(diff.resources[0].changes.len(), 1);
        assert!(host.normalize(&format!("[{long}"), "", "").unwrap().is_err());
        engine.resource_drop(&mut host.store).unwrap();
    }
}

#[test]
fn input_past_the_memory_limit_traps() {
    let huge = format!(r#"{{"a": [{}0]}}"#, "0,".repeat(4 << 20));
    let trap = Host::new(16 << 20).unwrap().normalize(&huge, &huge, "").unwrap_err();
    assert!(trap.is::<wasmtime::Trap>(), "{trap:?}");
}

#[test]
fn sources_may_be_utf16_or_start_with_a_byte_order_mark() {
    let text = "\u{feff}city: Zürich\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut host = Host::new(MEMORY_LIMIT).unwrap();
    let engine = host.compile("").unwrap().unwrap();
    let (desired, live) = (source("utf-16", utf16), source("utf-8", text));
    let diff = host.diff(engine, &desired, &live, &DEFAULT_OPTIONS).unwrap().unwrap();
    assert_eq!(diff.resources[0].verdict, api::Verdict::InSync);
}
