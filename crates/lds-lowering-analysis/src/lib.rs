//! Predict LLVM's AMDGPU LDS lowering: reachability, strategy, layout and call paths.
//!
//! A [`Program`] is one module, or several merged as lld's LTO merges them. A [`Lowering`] gives
//! each [`Kernel`]'s size and every [`Problem`] at once; a kernel's [`Frame`] and the [`Route`]
//! to each of its variables are worked out on demand. Problems carry no wording but LLVM's own.
//!
//! ```
//! use std::sync::Arc;
//!
//! use lds_lowering_analysis::{Lowering, Options, Program, Route};
//!
//! let text = r#"
//!     target triple = "amdgcn-amd-amdhsa"
//!     @tile = addrspace(3) global [64 x float] poison
//!     define void @clear() {
//!       store float 0.0, ptr addrspace(3) @tile
//!       ret void
//!     }
//!     define amdgpu_kernel void @main() {
//!       call void @clear()
//!       ret void
//!     }"#;
//! let program = Arc::new(Program::new(Arc::new(ir_summary::read(text.into())?)));
//! let lowering = Lowering::new(program.clone(), Options::default());
//!
//! let kernel = &lowering.kernels()[0];
//! assert_eq!(kernel.size, 256);
//! let tile = lowering.frame(kernel.symbol).slots[0].variable;
//! let path = vec![kernel.symbol, program.lookup(b"clear").unwrap()];
//! assert_eq!(lowering.routes_from(kernel.symbol).get(tile), Some(Route::Calls(path)));
//! # Ok::<(), ir_summary::ReadError>(())
//! ```

mod accuracy;
mod calls;
mod classes;
mod closure;
mod frame;
mod graph;
mod initializers;
mod inline;
mod kernel;
mod layout;
mod link;
mod lowering;
mod options;
mod paths;
mod pending;
mod problem;
mod program;
mod reach;
mod routes;
mod sanitizer;
mod set;
mod traps;
mod variables;

pub use crate::frame::{Class, Frame, Holder, Reach, Slot};
#[doc(hidden)]
pub use crate::graph::{Components, Graph};
pub use crate::kernel::{Accuracy, Doubt, Kernel, SizeAttribute};
pub use crate::link::LinkOptions;
pub use crate::lowering::Lowering;
pub use crate::options::{Options, Pipeline, Strategy};
pub use crate::paths::Paths;
pub use crate::problem::{Problem, ProblemKind};
pub use crate::program::{Program, SymbolId};
pub use crate::routes::{BlindCall, Route, Routes};
