//! Text IR of any size and shape.

use std::fmt::Write;
use std::ops::Range;

const TRIPLE: &str = "target triple = \"amdgcn-amd-amdhsa\"\n";

/// Kernels over one shared call graph, in which each helper calls two later ones.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) kernels: usize,
    pub(super) functions: usize,
    /// Small variables, spread over the helpers.
    pub(super) variables: usize,
    /// This many of the kernels each have an array of their own that is too large.
    pub(super) faults: usize,
}

impl Shape {
    pub(super) fn module(self) -> String {
        self.part(0..self.kernels, 0..self.functions)
    }

    /// The program cut into modules that link back into it.
    pub(super) fn modules(self, count: usize) -> impl Iterator<Item = String> {
        let share =
            move |total: usize, index: usize| total * index / count..total * (index + 1) / count;
        (0..count)
            .map(move |index| self.part(share(self.kernels, index), share(self.functions, index)))
    }

    fn part(self, kernels: Range<usize>, functions: Range<usize>) -> String {
        let mut text = TRIPLE.to_owned();
        let mut callees = Vec::new();
        for function in functions.clone() {
            let own = (function * self.variables).div_ceil(self.functions)
                ..((function + 1) * self.variables).div_ceil(self.functions);
            let calls = [function + 1, function + 2 + function % 97]
                .into_iter()
                .filter(|&callee| callee < self.functions);
            let variables: Vec<_> = own.map(|variable| (format!("v{variable}"), 1)).collect();
            define(&mut text, &format!("void @f{function}"), &variables, calls.clone());
            callees.extend(calls);
        }
        for kernel in kernels {
            let callee = kernel * self.functions / self.kernels;
            let variables: Vec<_> = (kernel < self.faults)
                .then(|| (format!("big{kernel}"), 70_000))
                .into_iter()
                .collect();
            define(
                &mut text,
                &format!("amdgpu_kernel void @k{kernel}"),
                &variables,
                [callee].into_iter(),
            );
            callees.push(callee);
        }
        callees.sort_unstable();
        callees.dedup();
        for callee in callees.iter().filter(|callee| !functions.contains(callee)) {
            let _ = writeln!(text, "declare void @f{callee}()");
        }
        text
    }
}

fn define(
    text: &mut String,
    header: &str,
    variables: &[(String, u32)],
    calls: impl Iterator<Item = usize>,
) {
    for (name, bytes) in variables {
        let _ = writeln!(text, "@{name} = internal addrspace(3) global [{bytes} x i8] poison");
    }
    let _ = writeln!(text, "define {header}() \"target-cpu\"=\"gfx90a\" {{");
    for (name, _) in variables {
        let _ = writeln!(text, "  store volatile i8 1, ptr addrspace(3) @{name}");
    }
    for callee in calls {
        let _ = writeln!(text, "  call void @f{callee}()");
    }
    text.push_str("  ret void\n}\n");
}
