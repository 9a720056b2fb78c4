//! What is known of GPU code once it is read: kernels, their shared memory, and how they link.
//!
//! This crate reads and analyses. It words no finding: that is for the rules of `ldscope`, which
//! see nothing but what is public here.
//!
//! | question | start at |
//! |---|---|
//! | What is in these files, or in this link? | [`Facts::of_files`], [`Facts::of_link`] |
//! | What does a kernel use, and where is it declared? | [`Facts::kernels`], [`KernelRef`] |
//! | Which variables, through which calls? | [`KernelRef::layout`], [`CallPath`] |
//! | What is on its stack? | [`KernelRef::stack`] |
//! | Which GPUs does it load on? | [`Facts::libraries`], [`Bundle`] |
//! | What does the linker make of it? | [`Link`] |
//! | What was left out? | [`Facts::not_checked`] |
//!
//! ```
//! use ldscope_facts::{Facts, Settings};
//!
//! let ir = r#"
//!     target triple = "amdgcn-amd-amdhsa"
//!     @tile = internal addrspace(3) global [100 x float] poison
//!     define amdgpu_kernel void @blur() "target-cpu"="gfx90a" {
//!       store float 0.0, ptr addrspace(3) @tile
//!       ret void
//!     }"#;
//! let facts = Facts::of_bytes("blur.ll".as_ref(), ir.into(), &Settings::default());
//! let kernel = facts.kernels().next().unwrap();
//! assert_eq!(kernel.lds_bytes, 400);
//! assert_eq!(kernel.layout().unwrap().variables[0].name, "tile");
//! ```

mod code;
pub mod collections;
pub mod files;
mod host;
mod limits;
mod link;
mod load;
mod model;
mod object;

pub use crate::code::{Amdgpu, Fp64Use, Import, Ir, MissingFeature, Slm};
pub use crate::link::CommandLine;
#[cfg(fuzzing)]
pub use crate::load::read_loader_cache;
pub use crate::load::{Image, Settings, has_relocatable_code};
pub use crate::model::{
    Accuracy, CallPath, CallStep, CodeFormat, Conflict, ConflictSide, Difference, HostObject,
    Kernel, Launch, Layout, LayoutSource, Limit, Link, LinkSymbol, Needed, NotChecked,
    NotCheckedReason, Origin, Reaction, Resources, Stack, StackArray, UnallocatedLds, Undefined,
    UnknownCall, Unlinked, Unreadable, Variable, Variant, Vendor,
};
pub use crate::object::{Bundle, Facts, KernelRef, Library, Need, Object, Shadow};
