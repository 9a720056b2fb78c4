//! What a kernel keeps on the stack of each work-item.

use diag_render::Location;

use super::{Accuracy, CallPath};

/// A kernel's stack along its deepest call path, which is what decides its size.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Stack {
    /// Its bytes: the compiler's figure where there is one, else what `arrays` add up to.
    pub bytes: u64,
    /// How far to trust `bytes`. From IR it is at best a lower bound.
    pub accuracy: Accuracy,
    /// The arrays and structs, from the kernel's own inwards. Empty if the input does not tell.
    pub arrays: Vec<StackArray>,
    /// The symbols of functions that call each other in a ring, if the kernel reaches any.
    pub cycle: Vec<Vec<u8>>,
}

/// A private array or struct that lives in memory.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StackArray {
    /// The name in the source, or else in the IR; empty if neither has one.
    pub name: String,
    /// The type, in the source's terms if there is debug info.
    pub type_name: String,
    /// Its bytes.
    pub size: u64,
    /// Where it is declared.
    pub location: Option<Location>,
    /// The calls that lead to its function.
    pub path: CallPath,
}

impl Stack {
    /// The bytes that are in no array: spills, saved registers, scalars and padding.
    pub fn remainder(&self) -> u64 {
        self.arrays.iter().fold(self.bytes, |left, array| left.saturating_sub(array.size))
    }
}
