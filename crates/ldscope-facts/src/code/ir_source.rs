//! Layouts, source lines and call paths in IR, looked up only for what gets printed.

use diag_render::{Location, names};
use ir_summary::{Place, Position, Reference};
use lds_lowering_analysis::{self as lds, BlindCall, Route, SymbolId};

use super::Ir;
use crate::limits;
use crate::model::{
    CallPath, CallStep, Detail, Layout, LayoutSource, UnknownCall, Variable, mark_shared_names,
    source_path,
};

impl Ir {
    pub(crate) fn layout(&self, kernel: &lds::Kernel, detail: Detail) -> Layout {
        let frame = self.lowering.frame(kernel.symbol);
        let routes = std::cell::LazyCell::new(|| self.lowering.routes_from(kernel.symbol));
        let variables = frame.slots.iter().map(|slot| {
            let (name, type_name) = self.name_and_type(slot.variable, detail);
            let route = routes.get(slot.variable);
            Variable {
                symbol: self.name(slot.variable),
                name,
                shares_name: false,
                type_name,
                members: match detail {
                    Detail::Sources => self.members(slot.variable),
                    Detail::Symbols => Vec::new(),
                },
                origin: self.origin(slot.variable).clone(),
                location: (detail == Detail::Sources)
                    .then(|| self.location(slot.variable))
                    .flatten(),
                offset: slot.offset,
                size: slot.size,
                align: slot.align,
                padding: slot.padding,
                class: slot.class,
                holder: slot.holder,
                reach: slot.reach,
                path: route
                    .map(|route| self.path_to(&route, slot.variable, detail))
                    .unwrap_or_default(),
            }
        });
        let mut variables: Vec<_> = variables.collect();
        mark_shared_names(&mut variables);
        let unnamed = if !frame.moved_by_sanitizer.is_empty() {
            Some("AddressSanitizer's pointer")
        } else {
            self.lowering.was_already_lowered().then_some("lowered earlier")
        };
        let (tail_padding, remainder) = match unnamed.filter(|_| frame.tail_padding > 0) {
            Some(what) => (0, Some((frame.tail_padding, what))),
            None => (frame.tail_padding, None),
        };
        let function = self.function(kernel.symbol).filter(|function| !function.optimize_none);
        let has_allocas = function.and_then(|f| f.body.as_ref()).is_some_and(|b| b.allocas > 0);
        Layout {
            source: LayoutSource::Ir { has_allocas },
            variables,
            tail_padding,
            remainder,
            candidates: Vec::new(),
        }
    }

    /// A route to a variable as a call path; `with_sources`, with its lines and inlined functions.
    pub fn call_path(&self, route: &Route, variable: SymbolId, with_sources: bool) -> CallPath {
        self.path_to(route, variable, if with_sources { Detail::Sources } else { Detail::Symbols })
    }

    /// Where a symbol is declared: in its source, or failing that in textual IR.
    pub fn location(&self, symbol: SymbolId) -> Option<Location> {
        let declaration = self.module(symbol).declaration(self.program().origin(symbol).1);
        let in_source = declaration.and_then(|declaration| {
            let name = declaration.name.to_string();
            let word = names::identifier(&name);
            Some(self.place(symbol, &declaration.place?).word(word))
        });
        in_source.or_else(|| self.text_location(symbol, None))
    }

    /// A variable's name and type, in the source's terms if there is debug info.
    fn name_and_type(&self, variable: SymbolId, detail: Detail) -> (String, Option<String>) {
        let (module, id) = (self.module(variable), self.program().origin(variable).1);
        let name = names::variable(&self.name(variable));
        if detail == Detail::Symbols {
            return (name, None);
        }
        let in_source = module.declaration(id).and_then(|declaration| declaration.type_name);
        (name, in_source.or_else(|| module.ir_type(id)))
    }

    fn members(&self, variable: SymbolId) -> Vec<(String, u64)> {
        let members = self.module(variable).members(self.program().origin(variable).1).into_iter();
        let mut members: Vec<_> = members.map(|member| (member.path, member.size)).collect();
        members.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
        members
    }

    fn path_to(&self, route: &Route, variable: SymbolId, detail: Detail) -> CallPath {
        let to_variable =
            |chain: &[SymbolId]| self.steps(chain, self.reference(chain, variable), detail);
        let (to_call, call, from_helper, taken_by) = match route {
            Route::Calls(chain) => {
                return CallPath { steps: to_variable(chain), unknown_call: None };
            }
            Route::Unknown { to_call, call, from_helper, taken_by } => {
                (to_call, *call, from_helper, *taken_by)
            }
        };
        let (reference, callee) = match call {
            BlindCall::Instruction(_, reference) => (Some(reference), None),
            BlindCall::Declaration(callee) => {
                (self.reference(to_call, callee), Some(self.name(callee)))
            }
            _ => (None, None),
        };
        let mut steps = self.steps(to_call, reference, detail);
        let after = steps.len();
        steps.extend(to_variable(from_helper));
        let helper = from_helper.first().filter(|_| detail == Detail::Sources);
        let taken_by = CallStep::new(
            self.name(taken_by),
            helper.and_then(|&helper| self.use_location(taken_by, helper)),
        );
        CallPath { steps, unknown_call: Some(UnknownCall { after, kind: call, callee, taken_by }) }
    }

    /// Where `user` names `target`; for a variable's initializer, where the variable is.
    pub fn use_location(&self, user: SymbolId, target: SymbolId) -> Option<Location> {
        self.with_inlined(user, self.program().reference(user, target)).pop()?.location
    }

    /// The functions of a chain of calls, whose last makes `last_reference`.
    pub(super) fn steps(
        &self,
        chain: &[SymbolId],
        last_reference: Option<Reference>,
        detail: Detail,
    ) -> Vec<CallStep> {
        let omitted = chain.len().saturating_sub(limits::PATH_FUNCTIONS);
        let cut = chain.len().min(limits::PATH_FUNCTIONS / 2);
        let mut steps = Vec::new();
        for index in (0..cut).chain(cut + omitted..chain.len()) {
            let (function, first) = (chain[index], steps.len());
            match (detail, chain.get(index + 1)) {
                (Detail::Symbols, _) => steps.push(CallStep::new(self.name(function), None)),
                (_, Some(&next)) => steps
                    .extend(self.with_inlined(function, self.program().reference(function, next))),
                (_, None) => steps.extend(self.with_inlined(function, last_reference)),
            }
            steps[first].omitted = if index == cut + omitted { omitted } else { 0 };
        }
        steps
    }

    fn reference(&self, chain: &[SymbolId], target: SymbolId) -> Option<Reference> {
        self.program().reference(*chain.last()?, target)
    }

    /// `function`, then the functions inlined into it on the way to `reference`.
    fn with_inlined(&self, function: SymbolId, reference: Option<Reference>) -> Vec<CallStep> {
        let id = self.program().origin(function).1;
        let frames = reference.map(|reference| self.module(function).frames(id, reference));
        let mut frames = frames.unwrap_or_default().into_iter();
        let place = |place: Option<Place>| place.map(|place| self.place(function, &place));
        let location = place(frames.next().and_then(|frame| frame.place))
            .or_else(|| self.text_location(function, Some(reference?)))
            .or_else(|| self.location(function));
        let inlined =
            frames.map(|frame| CallStep::new(frame.function.to_vec(), place(frame.place)));
        let outermost = CallStep::new(self.name(function), location);
        std::iter::once(outermost).chain(inlined).collect()
    }

    pub(super) fn place(&self, symbol: SymbolId, place: &Place) -> Location {
        source_path::locate(
            self.origin(symbol),
            &place.directory,
            &place.file,
            place.line,
            place.column,
        )
    }

    fn text_location(&self, symbol: SymbolId, reference: Option<Reference>) -> Option<Location> {
        let origin = self.origin(symbol);
        let (line, column) =
            self.module(symbol).text_position(self.program().origin(symbol).1, reference)?;
        origin.location(Position::Text { line, column })
    }
}
