//! A kernel's totals, and how far to trust them.

use std::fmt;

use ir_summary::Name;

use crate::SymbolId;

/// The LDS that one kernel or graphics entry point needs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// Its function; for the kernel that runs constructors or destructors, their list.
    pub symbol: SymbolId,
    /// Its name in the output.
    pub name: Name,
    /// Its `amdgpu-lds-size` after the lowering. LLVM 16 works out the same number but does not
    /// write it.
    pub attribute: Option<SizeAttribute>,
    /// Its final static size, `.group_segment_fixed_size`, without LLVM's wrapping at 4 GiB.
    pub size: u64,
    /// How far to trust `size`.
    pub accuracy: Accuracy,
    /// It uses dynamic LDS, which starts at `size`.
    pub has_dynamic_lds: bool,
    /// Its frame starts with `llvm.amdgcn.module.lds`.
    pub has_module_struct: bool,
}

/// A value of `amdgpu-lds-size`; displays as LLVM writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SizeAttribute {
    /// The least size, which wraps at 4 GiB.
    pub bytes: u32,
    /// The greatest size, given where helpers rely on the address of dynamic LDS.
    pub at_most: Option<u32>,
}

impl SizeAttribute {
    /// Reads `N` or `N,M` as `getIntegerPairAttribute` does, or says which half is malformed.
    pub(crate) fn parse(text: &[u8]) -> Result<Self, &'static str> {
        let text = String::from_utf8_lossy(text);
        let (first, second) = text.split_once(',').unwrap_or((&text, ""));
        let bytes = parse_integer(first.trim()).ok_or("first")?;
        let at_most = match second.trim() {
            "" => None,
            second => Some(parse_integer(second).ok_or("second")?),
        };
        Ok(Self { bytes, at_most })
    }
}

/// An integer whose prefix gives its radix, as in C.
fn parse_integer(text: &str) -> Option<u32> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', b'b' | b'B', ..] => (&text[2..], 2),
        [b'0', b'o', ..] => (&text[2..], 8),
        [b'0', _, ..] => (&text[1..], 8),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

impl fmt::Display for SizeAttribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.bytes)?;
        self.at_most.map_or(Ok(()), |at_most| write!(f, ",{at_most}"))
    }
}

/// How a predicted size relates to the one the toolchain will give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Accuracy {
    /// They are equal.
    Exact,
    /// The real size may be greater.
    AtLeast(Doubt),
    /// The real size may be greater or less.
    Estimate(Doubt),
}

/// Why a size is not exact.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The back end may move the kernel's private arrays into LDS.
    PromotableAllocas,
    /// Part of a module was not understood; see [`ir_summary::Module::gaps`].
    Undecoded,
    /// LTO will inline and remove code before the lowering.
    LinkTimeOptimization,
    /// The back end appends variables, and the outcome depends on the order it meets them in.
    BackEndOrder,
    /// Helpers that must be inlined call each other, and which copies remain is hard to foresee.
    RecursiveInlining,
    /// The release is older than 16, whose rules stand in for its own.
    OldRelease,
    /// The IR is a front end's output for an optimised build, and the optimiser has yet to run.
    Unoptimized,
}

/// The reason, as a clause. It is worded here because no other crate can match every variant.
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PromotableAllocas => "the back end may still move private arrays into LDS",
            Self::Undecoded => "part of the IR was not understood",
            Self::LinkTimeOptimization => "link-time optimisation may still remove or inline code",
            Self::BackEndOrder => {
                "the padding depends on the order in which the back end meets the variables"
            }
            Self::RecursiveInlining => {
                "`alwaysinline` functions call each other, so which copies remain is not known"
            }
            Self::OldRelease => "LLVM 16's rules stand in for this older release's",
            Self::Unoptimized => "the optimiser has yet to run on this IR",
        })
    }
}
