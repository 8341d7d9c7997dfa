//! Writes the JavaScript for a compiled engine: `bindings ENGINE.wasm FOLDER`.
//!
//! This is what the program `wasm-bindgen` does. Built from the same lock file as the engine, it needs no installing,
//! and always has the version that the engine needs.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, engine, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the engine and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
