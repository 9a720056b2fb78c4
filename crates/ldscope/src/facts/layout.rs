//! A kernel's LDS, variable by variable.

use diag_render::Location;
use lds_lowering_analysis::{self as lds, Class, Holder, Reach};

use super::{Detail, Ir, Origin, Trail};

/// What lies where in one kernel's static LDS.
pub(crate) struct Layout {
    /// By offset, with dynamic arrays last.
    pub(crate) variables: Vec<Variable>,
    /// The unused bytes after the last variable.
    pub(crate) tail_padding: u64,
    /// Bytes that belong to no variable, and what they are.
    pub(crate) remainder: Option<(u64, &'static str)>,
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
        match unnamed.filter(|_| frame.tail_padding > 0) {
            Some(what) => {
                Self { variables, tail_padding: 0, remainder: Some((frame.tail_padding, what)) }
            }
            None => Self { variables, tail_padding: frame.tail_padding, remainder: None },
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
