use std::fmt::Write;

use lds_lowering_analysis::Route;

use crate::{id, lower};

/// A chain, or a ring, deep enough to overflow the stack of anything recursive.
#[test]
fn many_kernels_share_a_deep_call_graph() {
    const DEPTH: usize = 30_000;
    const STRIDE: usize = 50;
    for ending in ["", "call void @f0()"] {
        let mut text = format!("define void @f{DEPTH}() {{ {ending} ;}}\n");
        for n in 0..DEPTH {
            let mut used = String::new();
            if n % STRIDE == 0 {
                used = format!("use @v{n}");
                writeln!(text, "@v{n} = addrspace(3) global i32 undef").unwrap();
                writeln!(text, "define amdgpu_kernel void @k{n}() {{ call void @f{n}() ;}}")
                    .unwrap();
            }
            writeln!(text, "define void @f{n}() {{ {used} call void @f{}() ;}}", n + 1).unwrap();
        }
        let lowering = lower(&text);
        for (index, kernel) in lowering.kernels().iter().enumerate() {
            let skipped = if ending.is_empty() { index } else { 0 };
            assert_eq!(kernel.size, 4 * (DEPTH / STRIDE - skipped) as u64);
        }
        let last = id(&lowering, &format!("v{}", DEPTH - STRIDE));
        let route = lowering.routes_from(id(&lowering, "k0")).get(last);
        assert!(matches!(route, Some(Route::Calls(path)) if path.len() == DEPTH - STRIDE + 2));
    }
}
