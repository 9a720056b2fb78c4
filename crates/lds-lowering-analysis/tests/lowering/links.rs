use std::sync::Arc;

use ir_summary::{Reference, UnknownCall};
use lds_lowering_analysis::{
    Accuracy, BlindCall, Doubt, LinkOptions, Lowering, Options, Program, Route,
};

use crate::{id, ids, kernel, module};

fn link(texts: &[&str], choose: impl FnOnce(&mut LinkOptions)) -> Lowering {
    let mut options = LinkOptions::default();
    choose(&mut options);
    let program = Program::link(texts.iter().map(|text| module(text)).collect(), &options);
    Lowering::new(Arc::new(program), Options::default())
}

const CALLER: &str = "
    declare void @helper()
    define amdgpu_kernel void @k() { call void @helper() ;}";

const HELPER: &str = "
    @v = internal addrspace(3) global i32 undef
    define hidden void @helper() { use @v ;}";

#[test]
fn a_symbol_knows_its_module() {
    let lowering = link(&[CALLER, HELPER], |_| {});
    let program = lowering.program();
    let helper = program.lookup(b"helper").unwrap();
    assert_eq!((program.origin(helper).0, program.lookup(b"v")), (1, None));
    let Some(Reference::Call(declared)) = program.reference(id(&lowering, "k"), helper) else {
        panic!("k calls helper");
    };
    assert!(program.modules()[0][declared].is_declaration());
    assert_eq!(program.resolve(0, declared), helper);
}

#[test]
fn sizes_are_estimates_only_if_lto_optimizes() {
    let accuracy =
        |optimize| kernel(&link(&[CALLER, HELPER], |o| o.optimize = optimize), "k").accuracy;
    assert_eq!(accuracy(true), Accuracy::Estimate(Doubt::LinkTimeOptimization));
    assert_eq!(accuracy(false), Accuracy::Exact);
}

#[test]
fn an_elf_reference_keeps_a_hidden_helper_and_its_trap() {
    assert_eq!(link(&[HELPER], |_| {}).problems(), []);
    let wanted = link(&[HELPER], |options| options.elf_references.push(b"helper".to_vec().into()));
    assert!(wanted.program().is_live(id(&wanted, "helper")));
    assert_eq!(wanted.problems().len(), 1);
}

#[test]
fn only_what_nothing_can_define_is_undefined() {
    let lowering = link(
        &["module asm \"in_assembly: s_endpgm\"
           declare void @missing()
           declare void @unused()
           declare void @in_assembly()
           declare void @weak_in_elf()
           declare extern_weak void @optional()
           @__init_array_start = external addrspace(1) global i8
           define hidden void @dead() { call void @unused() ;}
           define amdgpu_kernel void @k() {
             call void @missing() call void @in_assembly() call void @weak_in_elf()
             call void @optional() %p = load i8, ptr addrspace(1) @__init_array_start ;}"],
        |options| options.elf_weak_definitions.push(b"weak_in_elf".to_vec().into()),
    );
    assert_eq!(lowering.program().undefined(), ids(&lowering, "missing"));
}

#[test]
fn a_declaration_of_another_type_makes_an_unknown_call() {
    let lowering = link(&[CALLER, &HELPER.replace("helper()", "helper(i32 %n)")], |_| {});
    let route = lowering.routes_from(id(&lowering, "k")).get(id(&lowering, "v"));
    let Some(Route::Unknown { call: BlindCall::Instruction(kind, reference), .. }) = route else {
        panic!("{route:?}");
    };
    assert!(matches!((kind, reference), (UnknownCall::MismatchedType(_), Reference::Call(_))));
}
