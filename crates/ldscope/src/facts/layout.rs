//! A kernel's LDS, variable by variable.

use std::cmp::Ordering;

use diag_render::Location;
use lds_lowering_analysis::{self as lds, Class, Holder, Reach};

use super::{Accuracy, Detail, Ir, Kernel, Launch, Origin, Trail};

/// What lies where in one kernel's static LDS.
pub(crate) struct Layout {
    pub(crate) source: LayoutSource,
    /// By offset, with dynamic arrays last.
    pub(crate) variables: Vec<Variable>,
    /// The unused bytes after the last variable.
    pub(crate) tail_padding: u64,
    /// Bytes that belong to no variable, and what they are.
    pub(crate) remainder: Option<(u64, &'static str)>,
}

/// What a [`Layout`] was worked out from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LayoutSource {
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
#[derive(Clone, Copy)]
pub(crate) enum Difference {
    /// The back end gave each work-item a copy of private arrays in LDS.
    Promoted(u64),
    /// Nothing in the IR accounts for these bytes.
    More(u64),
    /// The compiled kernel does without this many of the IR's bytes.
    Less(u64),
}

/// One variable of a [`Layout`].
pub(crate) struct Variable {
    pub(crate) symbol: Vec<u8>,
    pub(crate) name: String,
    /// Another variable of the layout has the same name, as instantiations of a template do.
    pub(crate) shares_name: bool,
    pub(crate) type_name: Option<String>,
    pub(crate) origin: Origin,
    pub(crate) location: Option<Location>,
    pub(crate) offset: u64,
    pub(crate) size: u64,
    pub(crate) align: u64,
    /// The unused bytes just before it.
    pub(crate) padding: u64,
    pub(crate) class: Class,
    pub(crate) holder: Option<Holder>,
    pub(crate) reach: Reach,
    /// Empty if the kernel only shares the struct that holds it.
    pub(crate) trail: Trail,
}

impl Layout {
    pub(crate) fn from_ir(ir: &Ir, kernel: &lds::Kernel, detail: Detail) -> Self {
        let frame = ir.lowering.frame(kernel.symbol);
        let routes = std::cell::LazyCell::new(|| ir.lowering.routes_from(kernel.symbol));
        let variables = frame.slots.iter().map(|slot| {
            let (name, type_name) = ir.name_and_type(slot.variable, detail);
            let route = routes.get(slot.variable);
            Variable {
                symbol: ir.name(slot.variable),
                name,
                shares_name: false,
                type_name,
                origin: ir.origin(slot.variable).clone(),
                location: (detail == Detail::Sources).then(|| ir.location(slot.variable)).flatten(),
                offset: slot.offset,
                size: slot.size,
                align: slot.align,
                padding: slot.padding,
                class: slot.class,
                holder: slot.holder,
                reach: slot.reach,
                trail: route
                    .map(|route| ir.trail(&route, slot.variable, detail))
                    .unwrap_or_default(),
            }
        });
        let mut variables: Vec<_> = variables.collect();
        mark_shared_names(&mut variables);
        let unnamed = if !frame.moved_by_sanitizer.is_empty() {
            Some("AddressSanitizer's pointer")
        } else {
            ir.lowering.was_already_lowered().then_some("lowered earlier")
        };
        let (tail_padding, remainder) = match unnamed.filter(|_| frame.tail_padding > 0) {
            Some(what) => (0, Some((frame.tail_padding, what))),
            None => (frame.tail_padding, None),
        };
        let function = ir.function(kernel.symbol).filter(|function| !function.optimize_none);
        let has_allocas = function.and_then(|f| f.body.as_ref()).is_some_and(|b| b.allocas > 0);
        Self { source: LayoutSource::Ir { has_allocas }, variables, tail_padding, remainder }
    }

    /// What the variables, the padding and the remainder add up to.
    pub(crate) fn bytes(&self) -> u64 {
        let ends =
            self.variables.iter().map(|variable| variable.offset.saturating_add(variable.size));
        let unnamed =
            self.tail_padding.saturating_add(self.remainder.map_or(0, |(bytes, _)| bytes));
        ends.max().unwrap_or(0).saturating_add(unnamed)
    }

    /// What is left over when the kernel's size is the toolchain's and the layout is predicted.
    pub(crate) fn difference(&self, kernel: &Kernel) -> Option<Difference> {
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
    pub(crate) fn by_size(&self) -> Vec<&Variable> {
        let mut sized: Vec<_> =
            self.variables.iter().filter(|variable| variable.size > 0).collect();
        sized.sort_by_key(|variable| std::cmp::Reverse(variable.size));
        sized
    }
}

pub(super) fn mark_shared_names(variables: &mut [Variable]) {
    let mut by_name: Vec<_> = variables.iter_mut().collect();
    by_name.sort_by(|a, b| a.name.cmp(&b.name));
    for namesakes in by_name.chunk_by_mut(|a, b| a.name == b.name).filter(|run| run.len() > 1) {
        namesakes.iter_mut().for_each(|variable| variable.shares_name = true);
    }
}

impl Difference {
    /// The real size less the predicted one.
    pub(crate) fn signed_bytes(self) -> i128 {
        match self {
            Self::Promoted(bytes) | Self::More(bytes) => bytes.into(),
            Self::Less(bytes) => -i128::from(bytes),
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Promoted(_) => "promoted private arrays",
            Self::More(_) => "not in the IR",
            Self::Less(_) => "only in the IR",
        }
    }
}

impl Variable {
    /// How code finds its address, in the terms of LLVM's strategies.
    pub(crate) fn lowering(&self) -> &'static str {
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
