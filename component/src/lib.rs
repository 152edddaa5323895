//! The engine as a WebAssembly component: glue between `wit/engine.wit` and the library.

mod convert;

#[expect(unsafe_code, reason = "generated from the WIT")]
mod bindings {
    use super::Component;

    wit_bindgen::generate!({ path: "../wit" });
    export!(Component);
}

use bindings::exports::truedrift::engine::api;
use truedrift::{Engine, Source};

/// A little quicker and smaller than the default.
#[cfg(target_family = "wasm")]
#[global_allocator]
static TALC: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

struct Component;

impl api::Guest for Component {
    type Engine = Engine;

    fn normalize(desired: String, live: String, rules: String) -> Result<api::Diff, api::Error> {
        Ok(truedrift::normalize(&desired, &live, &rules)?.into())
    }

    fn import_rules(files: Vec<api::Source>) -> Result<String, api::Error> {
        Ok(truedrift::import(&sources(&files))?)
    }
}

impl api::GuestEngine for Engine {
    fn compile(rules: Vec<api::Source>) -> Result<api::Engine, api::Error> {
        Ok(api::Engine::new(Engine::new(&sources(&rules))?))
    }

    fn diff(
        &self,
        desired: Vec<api::Source>,
        live: Vec<api::Source>,
        options: api::Options,
    ) -> Result<api::Diff, api::Error> {
        Ok(Engine::diff(self, &sources(&desired), &sources(&live), &options.into())?.into())
    }

    fn suggest(
        &self,
        desired: Vec<api::Source>,
        live: Vec<api::Source>,
        options: api::Options,
    ) -> Result<api::Suggestion, api::Error> {
        Ok(Engine::suggest(self, &sources(&desired), &sources(&live), &options.into())?.into())
    }

    fn terraform(&self, plan: api::Source, options: api::Options) -> Result<api::Json, api::Error> {
        Ok(convert::text(Engine::terraform(self, source(&plan), &options.into())?))
    }

    fn admit(&self, review: Vec<u8>) -> api::Admission {
        Engine::admit(self, &review).into()
    }
}

fn sources(files: &[api::Source]) -> Vec<Source<'_>> {
    files.iter().map(source).collect()
}

fn source(file: &api::Source) -> Source<'_> {
    Source::new(&file.name, &file.content)
}
