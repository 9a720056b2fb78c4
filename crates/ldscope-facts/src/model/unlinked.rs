//! Host code whose device code never went through a device link.

use super::Origin;

/// A linked host file that refers to device code which it does not hold.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Unlinked {
    /// The program or library.
    pub origin: Origin,
    /// The symbols of the kernels that it has launch stubs or offload entries for.
    pub kernels: Vec<Vec<u8>>,
    /// It leaves the symbol of its bundle to the loader, so another file could still supply that.
    pub imports_bundle: bool,
}
