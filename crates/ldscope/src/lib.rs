//! Explains why a GPU build fails or a kernel will not launch.
//!
//! A [`Checker`] reads LLVM IR and GPU binaries into [`Facts`], and runs each [`Rule`] over them.
//! The [`Outcome`] holds the diagnostics and prints them.
//!
//! ```
//! use ldscope::{Checker, Options};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("blur.ll");
//! std::fs::write(&path, r#"
//!     target triple = "amdgcn-amd-amdhsa"
//!     @tile = internal addrspace(3) global [20000 x float] poison
//!     define amdgpu_kernel void @blur() "target-cpu"="gfx90a" {
//!       store float 0.0, ptr addrspace(3) @tile
//!       ret void
//!     }"#)?;
//!
//! let outcome = Checker::new(Options::default()).check([&path]);
//! assert_eq!(outcome.facts.objects[0].kernels[0].lds_bytes, 80_000);
//! assert_eq!(outcome.diagnostics[0].code, "lds-over-limit");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! With the default feature `cli`, `cli::run` is the whole command line, for an xtask or a build
//! script, and `cli::run_with` is the same with rules of your own.
#![cfg_attr(
    not(feature = "cli"),
    expect(dead_code, unused_imports, reason = "the commands are the only users of some wording")
)]

mod check;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod commands;
mod config;
mod limits;
mod options;
mod rule;
mod rules;
mod wording;

pub use diag_render::{
    Certainty, Column, Diagnostic, Flow, Location, Related, Row, Severity, Table, Terminal,
};
pub use gpu_targets::{Device, Gpu, IntelFamily, KernelResources, Occupancy, Processor, TargetId};
pub use lds_lowering_analysis::Strategy;
/// The whole model, of which this crate's top level names the most used parts.
pub use ldscope_facts as facts;
pub use ldscope_facts::{
    Accuracy, CallPath, CodeFormat, Facts, Kernel, KernelRef, Layout, Limit, Object, Origin,
    Resources, Variable, Vendor,
};

pub use crate::check::{Checker, Format, Outcome};
#[cfg(fuzzing)]
pub use crate::commands::launcher::fuzzing;
pub use crate::options::{Allowance, BlockSize, Budget, DynamicLds, Level, Options, Pattern};
pub use crate::rule::{Context, Rule, ToolchainMessage};
