use ir_summary::{Reference, UnknownCall};
use lds_lowering_analysis::{BlindCall, Lowering, Route};

use crate::{id, ids, lower};

const PROGRAM: &str = "
    @v = addrspace(3) global i32 undef
    @table = addrspace(1) global ptr @taken
    @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }]
        [{ i32, ptr, ptr } { i32 1, ptr @constructor, ptr null }]
    declare void @elsewhere()
    define void @constructor() { ;}
    define void @user() { use @v call void @far() ;}
    define void @near() { call void @user() ;}
    define void @far() { call void @near() ;}
    define void @taken() { call void @user() ;}
    define void @dispatch(ptr %f) { call void %f() ;}
    define amdgpu_kernel void @real(ptr %f) { call void %f() call void @far() call void @near() ;}
    define amdgpu_kernel void @blind() { call void @dispatch(ptr null) ;}
    define amdgpu_kernel void @external() { call void @elsewhere() ;}
    define amdgpu_kernel void @own() { use @v ;}
    define amdgpu_kernel void @idle() { ;}";

/// The route from `kernel` to `v`, which must not depend on the end it is sought from.
fn route(lowering: &Lowering, kernel: &str) -> Option<Route> {
    let (kernel, variable) = (id(lowering, kernel), id(lowering, "v"));
    let route = lowering.routes_from(kernel).get(variable);
    assert_eq!(route, lowering.routes_to(variable).get(kernel));
    route
}

#[test]
fn the_shortest_real_path_is_preferred() {
    let lowering = lower(PROGRAM);
    assert_eq!(route(&lowering, "real"), Some(Route::Calls(ids(&lowering, "real near user"))));
    assert_eq!(route(&lowering, "own"), Some(Route::Calls(ids(&lowering, "own"))));
    assert_eq!(route(&lowering, "idle"), None);
}

#[test]
fn an_unknown_call_is_traced_at_both_ends() {
    let lowering = lower(PROGRAM);
    let pointer = UnknownCall::Pointer;
    for (to_call, call) in [
        ("blind dispatch", BlindCall::Instruction(pointer, Reference::UnknownCall(pointer))),
        ("external", BlindCall::Declaration(id(&lowering, "elsewhere"))),
        ("llvm.global_ctors", BlindCall::Constructors),
    ] {
        let expected = Route::Unknown {
            to_call: ids(&lowering, to_call),
            call,
            from_helper: ids(&lowering, "taken user"),
            taken_by: id(&lowering, "table"),
        };
        assert_eq!(route(&lowering, to_call.split(' ').next().unwrap()), Some(expected));
    }
}

#[test]
fn references_are_followed_through_initializers() {
    let lowering = lower(
        "@table = addrspace(1) global ptr @f
         define void @f() { ;}
         define amdgpu_kernel void @k() { %f = load ptr, ptr addrspace(1) @table ;}
         define amdgpu_kernel void @idle() { ;}",
    );
    let (program, path) = (lowering.program(), ids(&lowering, "k table f"));
    let paths = program.paths_to(&path[2..]);
    let kernels: Vec<_> = paths
        .symbols()
        .filter(|&found| program.is_kernel(found) && program.is_live(found))
        .collect();
    assert_eq!(kernels, path[..1]);
    assert_eq!(paths.path(path[0]).as_ref(), Some(&path));
    assert_eq!(program.paths_from(&path[..1]).path(path[2]).as_ref(), Some(&path));
}
