//! The text reader, and its agreement with the bitcode reader.

mod caps;
mod damage;
mod detection;
mod equality;
mod layouts;
mod novelties;
mod references;
mod spelling;
mod upgrades;

use std::path::{Path, PathBuf};

use ir_summary::{Body, Function, GlobalId, Module, Variable};

fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/ir").join(name)
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(fixture_path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn fixture_text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

#[track_caller]
fn read_with_gaps(source: impl AsRef<[u8]>) -> Module {
    ir_summary::read(source.as_ref().to_vec().into()).unwrap()
}

#[track_caller]
fn read(source: impl AsRef<[u8]>) -> Module {
    let module = read_with_gaps(source);
    assert_eq!(module.gaps, []);
    module
}

#[track_caller]
fn id(module: &Module, name: &str) -> GlobalId {
    module.iter().find(|(_, global)| *global.name == *name.as_bytes()).expect(name).0
}

fn function<'a>(module: &'a Module, name: &str) -> &'a Function {
    module[id(module, name)].as_function().unwrap()
}

fn variable<'a>(module: &'a Module, name: &str) -> &'a Variable {
    module[id(module, name)].as_variable().unwrap()
}

fn body<'a>(module: &'a Module, name: &str) -> &'a Body {
    function(module, name).body.as_ref().unwrap()
}

/// The globals' names, or numbers, with spaces between.
fn names(module: &Module, globals: &[GlobalId]) -> String {
    let name = |&id: &GlobalId| {
        module[id].number.map_or_else(|| module[id].name.to_string(), |number| number.to_string())
    };
    globals.iter().map(name).collect::<Vec<_>>().join(" ")
}
