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
//! [`cli::run`] is the whole command line, for an xtask or a build script.

mod checker;
pub mod cli;
mod config;
mod diff;
mod explain;
mod facts;
mod launch;
mod limits;
mod link;
mod load;
mod options;
mod outcome;
mod pattern;
mod policy;
mod report;
mod rules;
mod text;
mod typed;
mod wording;

pub use diag_render::{Certainty, Diagnostic, Location, Severity, Terminal};
pub use gpu_targets::{Device, Gpu, TargetId};
pub use lds_lowering_analysis::Strategy;

pub use crate::checker::Checker;
pub use crate::facts::{Accuracy, Facts, Kernel, Limit, Object, Origin, Resources};
#[cfg(fuzzing)]
pub use crate::launch::read_compiler_output;
pub use crate::options::{DynamicLds, Level, Options};
pub use crate::outcome::{Format, Outcome};
pub use crate::pattern::Pattern;
pub use crate::policy::{Allowance, Budget};
pub use crate::rules::{Context, Rule};
