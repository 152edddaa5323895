//! Builds and tests the WebAssembly component.

use anyhow::Result;
use wit_component::ComponentEncoder;
use xshell::{Shell, cmd};

use crate::wasm;

/// Where the component goes, from the top of the checkout.
pub const PATH: &str = "dist/truedrift.wasm";

pub fn build(sh: &Shell) -> Result<()> {
    let module = wasm::compile(sh, "truedrift-component", "component", "")?;
    // wasm-opt cannot read a component, so it goes first.
    let optimized = module.with_extension("opt.wasm");
    wasm::optimize(sh, &module, "-O3", &optimized)?;
    let module = sh.read_binary_file(optimized)?;
    let component = ComponentEncoder::default().module(&module)?.validate(true).encode()?;
    Ok(sh.write_file(PATH, component)?)
}

pub fn test(sh: &Shell) -> Result<()> {
    build(sh)?;
    // Unoptimised, wasmtime takes longer to compile the component than it saves in its own build.
    Ok(cmd!(sh, "cargo test --package truedrift-host-tests --profile quick").run()?)
}
