//! A kernel's LDS, variable by variable.

use std::cmp::Ordering;

use diag_render::Location;
use lds_lowering_analysis::{Class, Holder, Reach};

use super::{Accuracy, CallPath, Kernel, Launch, Origin};

/// What lies where in one kernel's static LDS.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Layout {
    /// What it was worked out from.
    pub source: LayoutSource,
    /// By offset, with dynamic arrays last.
    pub variables: Vec<Variable>,
    /// The unused bytes after the last variable.
    pub tail_padding: u64,
    /// Bytes that belong to no variable, and what they are.
    pub remainder: Option<(u64, &'static str)>,
    /// The names of variables of which some make up the remainder, where it is not known which.
    pub candidates: Vec<String>,
}

/// What a [`Layout`] was worked out from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LayoutSource {
    /// IR: the input itself, or what `--ir` gave for it.
    Ir {
        /// The kernel has private variables in memory, which the back end may move into LDS.
        has_allocas: bool,
    },
    /// A binary's debug info, whose candidates add up to the measured size.
    Inferred,
    /// SPIR-V: the input itself, or what an Intel binary embeds.
    Spirv,
}

/// How a kernel's real size differs from what its [`Layout`] adds up to.
#[derive(Debug, Clone, Copy)]
pub enum Difference {
    /// The back end gave each work-item a copy of private arrays in LDS.
    Promoted(u64),
    /// Nothing in the IR accounts for these bytes.
    More(u64),
    /// The compiled kernel does without this many of the IR's bytes.
    Less(u64),
}

/// How much to find out about a variable or a path.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// What the summary holds.
    Symbols,
    /// Also what takes decoding debug info: lines, types and inlined functions.
    Sources,
}

/// One variable of a [`Layout`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Variable {
    /// The symbol, mangled.
    pub symbol: Vec<u8>,
    /// The name in the source.
    pub name: String,
    /// Another variable of the layout has the same name, as instantiations of a template do.
    pub shares_name: bool,
    /// The type, in the source's terms if there is debug info.
    pub type_name: Option<String>,
    /// For a struct or union, the innermost members that make up most of it, largest first, with
    /// their bytes. It takes debug info.
    pub members: Vec<(String, u64)>,
    /// The input that defines it.
    pub origin: Origin,
    /// Where it is declared.
    pub location: Option<Location>,
    /// Its address in the kernel's LDS.
    pub offset: u64,
    /// Its bytes; 0 for a dynamic array.
    pub size: u64,
    /// Its alignment in bytes.
    pub align: u64,
    /// The unused bytes just before it.
    pub padding: u64,
    /// How LLVM lowers it.
    pub class: Class,
    /// The struct that LLVM puts it in.
    pub holder: Option<Holder>,
    /// Why the kernel has it.
    pub reach: Reach,
    /// The calls that lead to it; empty if the kernel only shares the struct that holds it.
    pub path: CallPath,
}

impl Layout {
    /// What the variables, the padding and the remainder add up to.
    pub fn bytes(&self) -> u64 {
        let ends =
            self.variables.iter().map(|variable| variable.offset.saturating_add(variable.size));
        let unnamed =
            self.tail_padding.saturating_add(self.remainder.map_or(0, |(bytes, _)| bytes));
        ends.max().unwrap_or(0).saturating_add(unnamed)
    }

    /// What is left over when the kernel's size is the toolchain's and the layout is predicted.
    pub fn difference(&self, kernel: &Kernel) -> Option<Difference> {
        // Triton's size is that of its one dynamic array, which no layout counts.
        let is_triton = matches!(kernel.launch.as_deref(), Some(Launch::Triton(_)));
        let is_predicted = matches!(self.source, LayoutSource::Ir { .. }) && !is_triton;
        if kernel.accuracy != Accuracy::Measured || !is_predicted {
            return None;
        }
        let (predicted, measured) = (self.bytes(), kernel.lds_bytes);
        let bytes = measured.abs_diff(predicted);
        let work_items = kernel.resources.map_or(1, |resources| resources.usage.max_workgroup_size);
        let may_be_promoted =
            self.source == LayoutSource::Ir { has_allocas: true } && bytes >= work_items.into();
        match measured.cmp(&predicted) {
            Ordering::Equal => None,
            Ordering::Less => Some(Difference::Less(bytes)),
            Ordering::Greater if may_be_promoted => Some(Difference::Promoted(bytes)),
            Ordering::Greater => Some(Difference::More(bytes)),
        }
    }

    /// The variables that take static space, largest first.
    pub fn by_size(&self) -> Vec<&Variable> {
        let mut sized: Vec<_> =
            self.variables.iter().filter(|variable| variable.size > 0).collect();
        sized.sort_by_key(|variable| std::cmp::Reverse(variable.size));
        sized
    }
}

pub(crate) fn mark_shared_names(variables: &mut [Variable]) {
    let mut by_name: Vec<_> = variables.iter_mut().collect();
    by_name.sort_by(|a, b| a.name.cmp(&b.name));
    for namesakes in by_name.chunk_by_mut(|a, b| a.name == b.name).filter(|run| run.len() > 1) {
        namesakes.iter_mut().for_each(|variable| variable.shares_name = true);
    }
}

impl Difference {
    /// The real size less the predicted one.
    pub fn signed_bytes(self) -> i128 {
        match self {
            Self::Promoted(bytes) | Self::More(bytes) => bytes.into(),
            Self::Less(bytes) => -i128::from(bytes),
        }
    }

    /// What the bytes are, in a few words.
    pub fn label(self) -> &'static str {
        match self {
            Self::Promoted(_) => "promoted private arrays",
            Self::More(_) => "not in the IR",
            Self::Less(_) => "only in the IR",
        }
    }
}

impl Variable {
    /// How code finds its address, in the terms of LLVM's strategies.
    pub fn lowering(&self) -> &'static str {
        match self.class {
            Class::Module => "module",
            Class::Table => "table",
            Class::Kernel | Class::Direct => "kernel",
            Class::Dynamic => "dynamic",
            Class::Absolute => "absolute",
            _ => "back-end",
        }
    }
}
