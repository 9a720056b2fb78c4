//! What only bitcode can be: wrapped, padded, cut short, or newer than this reader.

mod caps;
mod containers;
mod crafted;
mod damage;
mod producers;
mod writer;

use std::fs;

use ir_summary::{Body, GlobalId, Module};

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("{}/../../testdata/bitcode/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Reads a module that must be understood in full.
fn complete(bytes: Vec<u8>) -> Module {
    let module = ir_summary::read(bytes.into()).unwrap();
    assert_eq!(module.gaps, []);
    module
}

/// The cause of the error that reading must give.
fn refusal(bytes: Vec<u8>) -> String {
    ir_summary::read(bytes.into()).err().expect("the module was accepted").cause
}

fn find(module: &Module, name: &str) -> GlobalId {
    module.iter().find(|(_, global)| *global.name == *name.as_bytes()).unwrap().0
}

fn body<'a>(module: &'a Module, name: &str) -> &'a Body {
    module[find(module, name)].as_function().unwrap().body.as_ref().unwrap()
}

fn names(module: &Module, globals: &[GlobalId]) -> Vec<String> {
    let mut names: Vec<_> = globals.iter().map(|&id| module[id].name.to_string()).collect();
    names.sort();
    names
}
