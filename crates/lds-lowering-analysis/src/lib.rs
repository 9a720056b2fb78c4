//! Predict LLVM's AMDGPU LDS lowering: reachability, strategy, layout and call paths.
//!
//! A [`Program`] is one module, or several merged as lld's LTO merges them. A [`Lowering`] gives
//! each [`Kernel`]'s size and every [`Problem`] at once; a kernel's [`Frame`] and the [`Route`]
//! to each of its variables are worked out on demand. The results carry no wording but LLVM's own.

mod calls;
mod classes;
mod closure;
mod frame;
mod graph;
mod kernel;
mod layout;
mod link;
mod lowering;
mod options;
mod paths;
mod problem;
mod program;
mod reach;
mod routes;
mod set;
mod variables;

pub use crate::frame::{Class, Frame, Holder, Reach, Slot};
pub use crate::kernel::{Accuracy, Doubt, Kernel, SizeAttribute};
pub use crate::link::LinkOptions;
pub use crate::lowering::Lowering;
pub use crate::options::{Options, Pipeline, Strategy};
pub use crate::paths::Paths;
pub use crate::problem::{Problem, ProblemKind};
pub use crate::program::{Program, SymbolId};
pub use crate::routes::{BlindCall, Route, Routes};
