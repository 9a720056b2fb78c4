use std::collections::BTreeSet;

use code_object::amdgpu::{self, Binding, Symbol, SymbolKind, Visibility};

use crate::{fixture, objects, recorded, text};

fn find<'a>(symbols: &'a [Symbol], name: &str) -> &'a Symbol {
    symbols.iter().find(|symbol| symbol.name == name.as_bytes()).unwrap()
}

/// The named symbols that `name` refers to, looking through those that `is_wanted` rejects.
fn targets(symbols: &[Symbol], name: &str, is_wanted: fn(&Symbol) -> bool) -> String {
    let mut pending = find(symbols, name).references.clone();
    let mut found = BTreeSet::new();
    while let Some(symbol) = pending.pop().map(|index| &symbols[index]) {
        if is_wanted(symbol) {
            found.insert(text(&symbol.name));
        } else {
            pending.extend(&symbol.references);
        }
    }
    Vec::from_iter(found).join(" ")
}

#[test]
fn references_are_those_of_the_source_on_every_encoding() {
    for file in [objects("calls_gfx"), objects("lines_")].concat() {
        let symbols = amdgpu::symbols(&fixture(&file)).unwrap();
        for (from, to) in [
            ("chain", "outer"),
            ("outer", "inner"),
            ("inner", "missing"),
            ("dead", "missing"),
            ("table", "first second"),
            ("first", "missing_data"),
            ("second", "optional"),
            ("plain", ""),
        ] {
            let is_shown = |symbol: &Symbol| !symbol.name.is_empty() && symbol.name[0] != b'.';
            assert_eq!(targets(&symbols, from, is_shown), to, "{file}: {from}");
        }
    }
}

#[test]
fn stripped_and_sizeless_code_still_leads_to_what_it_needs() {
    let needs = |file, kernel| {
        targets(&amdgpu::symbols(&fixture(file)).unwrap(), kernel, |symbol| !symbol.is_defined)
    };
    assert_eq!(needs("calls_no_sections.hsaco", "chain"), "missing");
    assert_eq!(needs("calls_no_sections.hsaco", "table"), "missing_data optional");
    assert_eq!(needs("calls_no_sections.hsaco", "plain"), "");
    assert_eq!(needs("bare.o", "bare"), "missing");
}

#[test]
fn a_linked_object_needs_only_what_its_relocations_use() {
    for row in recorded("undefined.txt") {
        assert_ne!(row[1], "0", "{} has undefined symbols", row[0]);
        let symbols = amdgpu::symbols(&fixture(&row[0])).unwrap();
        let undefined = symbols.iter().filter(|symbol| !symbol.is_defined);
        let names: BTreeSet<String> = undefined.map(|symbol| text(&symbol.name)).collect();
        assert_eq!(Vec::from_iter(names).join(","), row[2..].concat(), "{}", row[0]);
    }
}

#[test]
fn symbols_carry_their_linkage() {
    let symbols = amdgpu::symbols(&fixture("calls_gfx90a.o")).unwrap();
    let linkage = |name| {
        let symbol = find(&symbols, name);
        (symbol.kind, symbol.binding, symbol.visibility, symbol.is_defined)
    };
    assert_eq!(
        linkage("chain"),
        (SymbolKind::Kernel, Binding::Global, Visibility::Protected, true)
    );
    assert_eq!(linkage("inner"), (SymbolKind::Function, Binding::Local, Visibility::Default, true));
    assert_eq!(
        linkage("optional"),
        (SymbolKind::Unknown, Binding::Weak, Visibility::Default, false)
    );
    assert!(find(&symbols, "missing").is_referenced && !find(&symbols, "dead").is_referenced);
}
