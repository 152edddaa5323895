//! A whole wasmtime host. It needs the `wasmtime` crate and wit/engine.wit, and nothing else.
//!
//!     cargo xtask dist component
//!     cargo run -p truedrift-host-tests --profile quick --example host -- \
//!         dist/truedrift.wasm DESIRED LIVE

use std::{env, fs};

use wasmtime::component::{Component, Linker};
use wasmtime::{Engine, Result, Store, StoreLimitsBuilder, bail};

mod bindings {
    wasmtime::component::bindgen!({ path: "../wit" });
}

fn main() -> Result<()> {
    let [_, component, desired, live] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: host COMPONENT DESIRED LIVE");
    };
    let (desired, live) = (fs::read_to_string(desired)?, fs::read_to_string(live)?);

    let engine = Engine::default();
    let component = Component::from_file(&engine, component)?;
    let mut store = Store::new(&engine, StoreLimitsBuilder::new().memory_size(256 << 20).build());
    store.limiter(|limits| limits);
    // The linker stays empty: the component has no way to reach a file, a socket or a clock.
    let world = bindings::Truedrift::instantiate(&mut store, &component, &Linker::new(&engine))?;

    let diff = world.truedrift_engine_api().call_normalize(&mut store, &desired, &live, "")??;
    for resource in diff.resources {
        println!("{} {}: {:?}", resource.kind, resource.name, resource.verdict);
        for change in resource.changes {
            let [live, desired] = [change.live, change.desired].map(|v| v.unwrap_or("-".into()));
            println!("  {}: {live} -> {desired}", change.path);
        }
    }
    Ok(())
}
