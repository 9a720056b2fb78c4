//! Uses every public item, field, variant, trait impl and signature of the release 101ec00.
//!
//! The modules were written out from that release's rustdoc, and `examples/` holds its examples.
//! If one stops compiling, a user's program does too: mend the library, and leave these files be.
//! Enums that were exhaustive are matched without `_`, and structs that had literals are built.

#![allow(dead_code, deprecated, unused_imports)]

mod code_object;
mod diag_render;
mod elf_flags;
mod fat_binary;
mod gpu_targets;
mod ir_summary;
mod lds_lowering_analysis;
mod ldscope;
mod runtime_codes;

mod checks {
    pub(crate) use std::fmt::{Debug, Display};
    pub(crate) use std::hash::Hash;
    pub(crate) use std::panic::{RefUnwindSafe, UnwindSafe};

    pub(crate) trait Threads: Send + Sync + Unpin {}
    impl<T: Send + Sync + Unpin> Threads for T {}

    pub(crate) trait Unwinds: UnwindSafe + RefUnwindSafe {}
    impl<T: UnwindSafe + RefUnwindSafe> Unwinds for T {}

    /// A value of any type, for code that is compiled and never run.
    pub(crate) fn any<T>() -> T {
        unreachable!()
    }

    /// Compiles only if the type has these traits.
    macro_rules! implements {
        ($type:ty: $($traits:tt)+) => {
            const _: fn() = || {
                fn check<T: $($traits)+>() {}
                check::<$type>();
            };
        };
    }
    pub(crate) use implements;
}
