//! Kernels and their shared local memory (SLM) from Intel GPU binaries and SPIR-V.
//!
//! [`read`] takes one image, at any alignment: a zebin, a binary in `ocloc`'s legacy format, or a
//! SPIR-V module. [`Kernel::demand`] and [`Kernel::sanitized_demand`] give the SLM that a launch
//! will ask for.
//!
//! ```
//! use code_object::{ReadError, intel};
//!
//! /// The kernels that cannot take a 4 KiB local argument on a device with 64 KiB.
//! fn too_big(image: &[u8]) -> Result<Vec<String>, ReadError> {
//!     let kernels = intel::read(image)?.kernels.into_iter();
//!     Ok(kernels.filter(|k| k.demand(&[4096]).total() > 65536).map(|k| k.name).collect())
//! }
//!
//! assert!(too_big(b"not a binary").is_err());
//! ```

mod demand;
mod device;
mod elf;
mod legacy;
mod limits;
mod model;
mod spirv;
mod ze_info;

pub use demand::{Demand, sanitized_size};
pub use device::Device;
pub use model::{
    Accuracy, Format, Fp64Use, Kernel, LocalArgument, Location, Module, Size, SlmAllocMode,
    Variable,
};

use crate::ReadError;

/// The pseudo-kernel in which the compiler keeps functions that are called from outside.
const FUNCTION_HOLDER: &str = "Intel_Symbol_Table_Void_Program";

/// The last argument of a kernel that the device AddressSanitizer has instrumented.
const ASAN_ARGUMENT: &str = "__asan_launch";

/// How the names of the sanitizer's own variables start.
const ASAN_PREFIX: &str = "__Asan";

/// Reads one image, choosing the format by content.
///
/// # Errors
///
/// If it is of no known format, cut short or damaged.
pub fn read(bytes: &[u8]) -> Result<Module, ReadError> {
    if spirv::is_spirv(bytes) {
        spirv::read(bytes, 0)
    } else if legacy::is_program(bytes) {
        legacy::read(bytes, 0)
    } else if elf::is_intel(bytes) {
        elf::read(bytes)
    } else {
        Err(ReadError::at(0, "neither an Intel GPU binary nor SPIR-V"))
    }
}

/// Rounds up, saturating so that an absurd size stays over every limit.
fn align_up(bytes: u64, alignment: u64) -> u64 {
    bytes.checked_next_multiple_of(alignment.max(1)).unwrap_or(u64::MAX)
}

/// The end of objects, given as size and alignment, placed in order from `start`.
fn place(start: u64, objects: impl Iterator<Item = (u64, u64)>) -> u64 {
    objects.fold(start, |end, (size, alignment)| align_up(end, alignment).saturating_add(size))
}

/// The text before the first NUL.
fn c_string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]).into_owned()
}
