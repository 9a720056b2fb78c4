//! Real compilers' output, against its source and against `llvm-nm`.

use std::collections::BTreeSet;

use ir_summary::{CallingConvention, Linkage, Module, Reference, UnknownCall};

use crate::{body, complete, find, fixture, names};

#[test]
fn symbols_are_those_of_llvm_nm() {
    let recorded = String::from_utf8(fixture("symbols.txt")).unwrap();
    let mut expected = BTreeSet::new();
    for line in recorded.lines() {
        let [file, name, kind] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        expected.insert((file.trim_end_matches(':'), name.to_owned(), kind == "U"));
    }
    let files: BTreeSet<_> = expected.iter().map(|symbol| symbol.0).collect();
    assert_eq!(files.len(), 6);
    let mut found = BTreeSet::new();
    for file in files {
        for global in complete(fixture(file)).globals {
            let is_local = matches!(global.linkage, Linkage::Internal | Linkage::Private);
            if !is_local && !global.name.starts_with(b"llvm.") {
                found.insert((file, global.name.to_string(), global.is_declaration()));
            }
        }
    }
    assert_eq!(found, expected);
}

fn chain(module: &Module, function: &str, reference: Reference) -> Vec<String> {
    let frames = module.frames(find(module, function), reference).into_iter();
    frames
        .map(|frame| {
            let place = frame.place.unwrap();
            format!("{} {}:{}:{}", frame.function, place.file, place.line, place.column)
        })
        .collect()
}

#[test]
fn debug_info_names_types_lines_and_inlined_functions() {
    let module = complete(fixture("kernel.bc"));
    let (tile, helper) = (find(&module, "tile"), find(&module, "helper"));
    let kernel = module[find(&module, "kernel")].as_function().unwrap();
    assert_eq!(kernel.convention, CallingConvention::Kernel);

    let declared = module.declaration(tile).unwrap();
    assert_eq!(declared.type_name.as_deref(), Some("double[64][65]"));
    assert_eq!(declared.place.unwrap().line, 1);
    assert_eq!(module.declaration(helper).unwrap().place.unwrap().line, 7);

    assert_eq!(chain(&module, "kernel", Reference::Call(helper)), ["kernel kernel.c:13:12"]);
    let inlined = ["helper kernel.c:8:12", "corner kernel.c:4:12"];
    assert_eq!(chain(&module, "helper", Reference::Use(tile)), inlined);
    assert!(chain(&module, "helper", Reference::Call(helper)).is_empty());
}

#[test]
fn rustc_gives_the_release_of_its_llvm() {
    let module = complete(fixture("counter.bc"));
    let counts = find(&module, "COUNTS");
    assert_eq!(module.declaration(counts).unwrap().type_name.as_deref(), Some("u32[4]"));
    assert_eq!(module.byte_array(counts), Some(vec![0; 16]));
    let producer = module.producer.unwrap();
    assert!(producer.description.starts_with("rustc version 1."));
    assert!(producer.llvm_major >= Some(22));
}

/// `llvm-dis` 22 prints both calls without casts.
#[test]
fn typed_pointers_read_as_opaque() {
    let module = complete(fixture("typed.bc"));
    let caller = body(&module, "caller");
    assert_eq!(names(&module, &caller.calls), ["takes_bytes"]);
    assert_eq!(names(&module, &caller.uses), ["list", "takes_nothing"]);
    let mismatch = UnknownCall::MismatchedType(find(&module, "takes_nothing"));
    assert_eq!(caller.unknown_calls, [mismatch]);
    assert_eq!(module[find(&module, "list")].as_variable().unwrap().layout.unwrap().size, 24);
    assert_eq!(module.ir_type(find(&module, "list")).as_deref(), Some("%node"));
}

#[test]
fn a_variable_knows_its_comdat() {
    let module = complete(fixture("funclets.bc"));
    let descriptor = &module[find(&module, "??_R0H@8")];
    assert_eq!(descriptor.comdat.as_ref(), Some(&descriptor.name));
}

#[test]
fn values_keep_their_numbers_through_both_kinds_of_exception_handling() {
    for (file, function) in [("funclets.bc", "?guarded@@YAXXZ"), ("wrapped.bc", "_Z7guardedv")] {
        let module = complete(fixture(file));
        let uses = names(&module, &body(&module, function).uses);
        // The other two are the personality and the type that is caught.
        assert_eq!(uses.len(), 5, "{uses:?}");
        for variable in ["before", "caught", "after"] {
            assert!(uses.iter().any(|name| name.contains(variable)), "{uses:?}");
        }
    }
}
