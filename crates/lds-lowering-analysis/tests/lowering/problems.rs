use lds_lowering_analysis::{Lowering, ProblemKind, Strategy, SymbolId};

use crate::{id, ids, kernel, lower, lower_with};

fn found(lowering: &Lowering) -> Vec<(ProblemKind, Vec<SymbolId>)> {
    let problems = lowering.problems().iter();
    problems.map(|problem| (problem.kind.clone(), lowering.kernels_affected(problem))).collect()
}

#[test]
fn every_ambiguous_variable_is_found_and_frames_are_still_given() {
    let lowering = lower_with(
        "@a = addrspace(3) global i32 undef
         @b = addrspace(3) global i32 undef
         define void @f() { use @a use @b ;}
         define amdgpu_kernel void @k1() { call void @f() ;}
         define amdgpu_kernel void @k2() { call void @f() ;}
         define amdgpu_kernel void @own_copy() { use @a ;}",
        |options| options.strategy = Some(Strategy::Kernel),
    );
    let expected = ["a", "b"].map(|name| {
        (ProblemKind::AmbiguousKernel { variable: id(&lowering, name) }, ids(&lowering, "k1 k2"))
    });
    assert_eq!(found(&lowering), expected);
    assert_eq!(kernel(&lowering, "k1").size, 8);
}

#[test]
fn a_trap_comes_with_the_kernels_that_reach_it() {
    let lowering = lower(
        "@fixed = addrspace(3) constant i32 undef
         @v = addrspace(3) global i32 undef
         define void @called() { use @fixed ;}
         define void @exported() { use @v ;}
         define internal void @never_compiled() { use @v ;}
         define amdgpu_kernel void @k() { call void @called() ;}",
    );
    let trap = |function, variable, kernels: &str| {
        let (function, variables) = (id(&lowering, function), ids(&lowering, variable));
        let is_reached = !kernels.is_empty();
        (ProblemKind::OutsideKernel { function, variables, is_reached }, ids(&lowering, kernels))
    };
    assert_eq!(found(&lowering), [trap("called", "fixed", "k"), trap("exported", "v", "")]);
}

#[test]
fn an_address_in_an_initializer_names_its_holder() {
    // The messages are those of llc 22 and ld.lld 22.
    for (value, message) in [
        ("ptr addrspace(3) @v", "relocation R_AMDGPU_ABS32 cannot be used against symbol 'v'; "),
        ("ptr addrspacecast (ptr addrspace(3) @v to ptr)", "unsupported expression in static "),
    ] {
        let lowering = lower(&format!(
            "@v = addrspace(3) global i32 undef
             @holder = addrspace(1) global {value}
             @llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(3) @v to ptr)]
             define amdgpu_kernel void @k() {{ %p = load i8, ptr addrspace(1) @holder ;}}"
        ));
        let (holder, variables) = (id(&lowering, "holder"), ids(&lowering, "v"));
        let kind = ProblemKind::AddressInInitializer { holder, variables, is_reached: true };
        assert_eq!(found(&lowering), [(kind, ids(&lowering, "k"))]);
        assert!(lowering.problems()[0].toolchain_message.as_ref().unwrap().starts_with(message));
    }
}

#[test]
fn only_an_alias_that_code_uses_is_a_problem() {
    let lowering = lower(
        "@v = addrspace(3) global [40 x i8] undef
         @used = alias i8, ptr addrspace(3) @v
         @unused = alias i8, ptr addrspace(3) @v
         define amdgpu_kernel void @k() { use @used ;}",
    );
    let kind = ProblemKind::Alias { alias: id(&lowering, "used"), variable: id(&lowering, "v") };
    assert_eq!(found(&lowering), [(kind, ids(&lowering, "k"))]);
}

#[test]
fn a_mix_of_addresses_lists_both_sides() {
    let lowering = lower(
        "@placed = addrspace(3) global i32 undef, !absolute_symbol !0
         @free = addrspace(3) global i32 undef
         define amdgpu_kernel void @k() { use @placed use @free ;}
         !0 = !{i32 0, i32 1}",
    );
    let (absolute, others) = (ids(&lowering, "placed"), ids(&lowering, "free"));
    let kind = ProblemKind::MixedAbsolute { absolute, others };
    assert_eq!(found(&lowering), [(kind, ids(&lowering, "k"))]);
}
