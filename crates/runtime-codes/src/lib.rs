//! Level Zero, Unified Runtime, HIP, HSA and OpenCL result codes: what each means, what may have
//! caused it, and how to find out.
//!
//! Level Zero is complete up to version 1.17 of its specification. Of the other runtimes there are
//! the codes met when loading and launching kernels. The causes come from reading the runtimes'
//! sources, not from runs on a GPU.
//!
//! ```
//! use runtime_codes::{Code, Fault, Runtime};
//!
//! let code = Code::new(Runtime::LevelZero, 0x7000_0003);
//! assert_eq!(code.name(), Some("ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY"));
//! assert!(code.faults().any(|fault| fault == Fault::SharedMemory));
//!
//! assert_eq!(runtime_codes::lookup("1879048195"), [code]);
//! assert_eq!(runtime_codes::find_in_line("L0 error: insufficient device memory"), [code]);
//! ```

mod cause;
mod code;
mod log;
mod lookup;
mod tables;

pub use cause::{Cause, Fault};
pub use code::{Code, Runtime};
pub use log::{find_in_line, line_pattern};
pub use lookup::lookup;
