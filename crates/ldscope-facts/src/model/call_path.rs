//! The calls that lead from a kernel to something.

use diag_render::Location;
use lds_lowering_analysis::BlindCall;

/// The way from a kernel to the function that uses a variable.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct CallPath {
    /// The functions in order, the kernel first.
    pub steps: Vec<CallStep>,
    /// The call on the way whose callee is not known, if there is one.
    pub unknown_call: Option<UnknownCall>,
}

/// A function on a [`CallPath`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CallStep {
    /// The symbol, mangled.
    pub symbol: Vec<u8>,
    /// Where it takes the next step.
    pub location: Option<Location>,
    /// The functions left out just before it, where a path is too long to keep.
    pub omitted: usize,
}

/// The gap in a [`CallPath`] that LLVM bridges by assuming the worst.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct UnknownCall {
    /// How many steps come before it. The next is the function whose address is taken.
    pub after: usize,
    /// What makes the call unknown.
    pub kind: BlindCall,
    /// The declaration that is called, if that is what makes the call unknown.
    pub callee: Option<Vec<u8>>,
    /// The function or variable that takes the address, and where it does.
    pub taken_by: CallStep,
}

impl FromIterator<(Vec<u8>, Option<Location>)> for CallPath {
    /// A path of direct calls, from each function's symbol and the place of its call.
    fn from_iter<T: IntoIterator<Item = (Vec<u8>, Option<Location>)>>(steps: T) -> Self {
        let steps = steps.into_iter().map(|(symbol, location)| CallStep::new(symbol, location));
        Self { steps: steps.collect(), unknown_call: None }
    }
}

impl CallStep {
    pub(crate) fn new(symbol: Vec<u8>, location: Option<Location>) -> Self {
        Self { symbol, location, omitted: 0 }
    }
}
