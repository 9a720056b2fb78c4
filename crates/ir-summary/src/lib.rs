//! Summarise LLVM bitcode and text: globals, calls, uses and debug locations.
//!
//! [`read`] turns either form of a module, from LLVM 14 to 23, into the same small [`Module`]. It
//! needs no LLVM. Function bodies are decoded in parallel and reduced to what they call and use.
//! Debug info is left alone until [`Module::declaration`] or [`Module::frames`] asks for some.
//!
//! ```
//! let text = r#"
//!     target triple = "amdgcn-amd-amdhsa"
//!     @tile = addrspace(3) global [64 x float] poison
//!     define amdgpu_kernel void @clear() {
//!       store float 0.0, ptr addrspace(3) @tile
//!       ret void
//!     }"#;
//! let module = ir_summary::read(text.into())?;
//! assert!(module.gaps.is_empty());
//!
//! let kernel = module.globals.iter().find_map(|global| global.as_function()).unwrap();
//! let tile = &module[kernel.body.as_ref().unwrap().uses[0]];
//! assert_eq!(tile.name.to_string(), "tile");
//! assert_eq!(tile.as_variable().unwrap().layout.unwrap().size, 256);
//! # Ok::<(), ir_summary::ReadError>(())
//! ```
//!
//! Damaged input gives a [`ReadError`] with its place. Something well formed but unknown, such as
//! a newer instruction, gives a [`Gap`], and the rest is still read. Neither reader is a verifier:
//! a module that LLVM would reject may still have a summary.
//!
//! The two forms may list globals in different orders. Tests compare them with the unstable
//! `Module::difference`, which returns the first fact that two modules do not share.

mod bitcode;
mod compare;
mod data_layout;
mod debug;
mod error;
mod intrinsics;
mod limits;
mod model;
mod name;
mod producer;
mod read;
mod source;
mod stack;
mod text;
mod types;

pub use bytes::Bytes;

pub use crate::error::{Position, ReadError};
pub use crate::model::{
    Alias, Body, CallingConvention, Function, Gap, Global, GlobalId, GlobalKind, Initializer,
    Linkage, Module, Producer, TypeLayout, UnknownCall, Variable, Visibility, Writer,
};
pub use crate::name::Name;
pub use crate::producer::clang_major;
pub use crate::read::{Format, detect, read};
pub use crate::source::{Declaration, Frame, Member, Place, Reference};
pub use crate::stack::{Alloca, StackFrame};
