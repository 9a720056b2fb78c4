//! What an Intel driver asks for when it launches a kernel.

use code_object::intel::{self, Demand};

/// One Intel kernel's shared local memory, with and without the device AddressSanitizer.
#[derive(Debug, Clone, Copy)]
pub struct Slm<'a> {
    /// The kernel, as its file describes it.
    pub kernel: &'a intel::Kernel,
    /// The bytes of local arguments that it is launched with, before the driver rounds them.
    pub argument_bytes: u64,
    /// Sizes are to be predicted for a sanitized build.
    pub(super) predicts_sanitizer: bool,
}

impl Slm<'_> {
    /// Whether the kernel will run under the sanitizer.
    pub fn is_sanitized(self) -> bool {
        (self.predicts_sanitizer || self.kernel.instrumented) && self.kernel.esimd_bytes.is_none()
    }

    /// What a launch asks for without red zones; an upper bound if the kernel already has them.
    pub fn plain_bytes(self) -> u64 {
        let mut demand = self.kernel.demand(&[self.argument_bytes]);
        for variable in self.kernel.variables.iter().flatten().filter(|_| self.kernel.instrumented)
        {
            let size = variable.size.static_bytes();
            let red_zone = size - Self::largest_sanitized_variable(size);
            demand.static_bytes = demand.static_bytes.saturating_sub(red_zone);
        }
        demand.total()
    }

    /// What a launch asks for under the sanitizer.
    pub fn sanitized_bytes(self) -> u64 {
        self.kernel.sanitized_demand(&[self.argument_bytes]).total()
    }

    /// The most bytes of local arguments that fit; `None` if the kernel takes none, or is over the
    /// limit without them.
    pub fn argument_room(self, limit: u64) -> Option<u64> {
        let fits = |argument_bytes| Self { argument_bytes, ..self }.demand().total() <= limit;
        (!self.kernel.local_arguments.is_empty() && fits(0)).then(|| most_that(fits))
    }

    /// The largest variable that takes no more than `room` with its red zone.
    pub fn largest_sanitized_variable(room: u64) -> u64 {
        most_that(|bytes| intel::sanitized_size(bytes) <= room)
    }

    pub(super) fn demand(self) -> Demand {
        match self.is_sanitized() {
            true => self.kernel.sanitized_demand(&[self.argument_bytes]),
            false => self.kernel.demand(&[self.argument_bytes]),
        }
    }
}

/// The greatest number that fits. Rounding and red zones make sizes a staircase with no inverse.
fn most_that(fits: impl Fn(u64) -> bool) -> u64 {
    let bits = (0..u64::BITS).rev().map(|bit| 1 << bit);
    bits.fold(0, |most, bit| if fits(most | bit) { most | bit } else { most })
}
