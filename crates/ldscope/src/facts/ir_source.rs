//! Source lines and call paths of IR symbols, looked up only for what gets printed.

use diag_render::{Location, names};
use ir_summary::{Place, Reference};
use lds_lowering_analysis::{BlindCall, Route, SymbolId};

use super::{Ir, source_path};
use crate::limits;

/// How much to find out about a variable or a path.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// What the summary holds.
    Symbols,
    /// Also what takes decoding debug info: lines, types and inlined functions.
    Sources,
}

/// A function on the way to something.
#[derive(Clone)]
pub(crate) struct Waypoint {
    pub(crate) symbol: Vec<u8>,
    /// Where it takes the next step.
    pub(crate) location: Option<Location>,
    /// The functions left out just before it, where a path is too long to keep.
    pub(crate) omitted: usize,
}

impl Waypoint {
    pub(crate) fn new(symbol: Vec<u8>, location: Option<Location>) -> Self {
        Self { symbol, location, omitted: 0 }
    }
}

/// The way from a kernel to the function that uses a variable.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    pub(crate) waypoints: Vec<Waypoint>,
    pub(crate) unknown_call: Option<UnknownCall>,
}

/// The gap in a [`Trail`] that LLVM bridges by assuming the worst.
#[derive(Clone)]
pub(crate) struct UnknownCall {
    /// How many waypoints come before it. The next is the function whose address is taken.
    pub(crate) after: usize,
    pub(crate) kind: BlindCall,
    /// The declaration that is called, if that is what makes the call unknown.
    pub(crate) callee: Option<Vec<u8>>,
    /// The function or variable that takes the address, and where it does.
    pub(crate) taken_by: Waypoint,
}

impl Ir {
    /// Where a symbol is declared: in its source, or failing that in textual IR.
    pub(crate) fn location(&self, symbol: SymbolId) -> Option<Location> {
        let declaration = self.module(symbol).declaration(self.program().origin(symbol).1);
        let in_source = declaration.and_then(|declaration| {
            let name = declaration.name.to_string();
            let word = name.split('<').next().unwrap_or_default();
            Some(self.place(symbol, &declaration.place?).word(word))
        });
        in_source.or_else(|| self.text_location(symbol, None))
    }

    /// A variable's name and type, in the source's terms if there is debug info.
    pub(crate) fn name_and_type(
        &self,
        variable: SymbolId,
        detail: Detail,
    ) -> (String, Option<String>) {
        let (module, id) = (self.module(variable), self.program().origin(variable).1);
        let name = names::variable(&self.name(variable));
        if detail == Detail::Symbols {
            return (name, None);
        }
        let in_source = module.declaration(id).and_then(|declaration| declaration.type_name);
        (name, in_source.or_else(|| module.ir_type(id)))
    }

    pub(crate) fn trail(&self, route: &Route, variable: SymbolId, detail: Detail) -> Trail {
        let to_variable =
            |chain: &[SymbolId]| self.waypoints(chain, self.reference(chain, variable), detail);
        let (to_call, call, from_helper, taken_by) = match route {
            Route::Calls(chain) => {
                return Trail { waypoints: to_variable(chain), unknown_call: None };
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
        let mut waypoints = self.waypoints(to_call, reference, detail);
        let after = waypoints.len();
        waypoints.extend(to_variable(from_helper));
        let helper = from_helper.first().filter(|_| detail == Detail::Sources);
        let taken_by = Waypoint::new(
            self.name(taken_by),
            helper.and_then(|&helper| self.use_location(taken_by, helper)),
        );
        Trail { waypoints, unknown_call: Some(UnknownCall { after, kind: call, callee, taken_by }) }
    }

    /// Where `user` names `target`; for a variable's initializer, where the variable is.
    pub(crate) fn use_location(&self, user: SymbolId, target: SymbolId) -> Option<Location> {
        self.steps(user, self.program().reference(user, target)).pop()?.location
    }

    /// The functions of a chain of calls, whose last makes `last_reference`.
    fn waypoints(
        &self,
        chain: &[SymbolId],
        last_reference: Option<Reference>,
        detail: Detail,
    ) -> Vec<Waypoint> {
        let omitted = chain.len().saturating_sub(limits::PATH_FUNCTIONS);
        let cut = chain.len().min(limits::PATH_FUNCTIONS / 2);
        let mut waypoints = Vec::new();
        for index in (0..cut).chain(cut + omitted..chain.len()) {
            let (function, first) = (chain[index], waypoints.len());
            match (detail, chain.get(index + 1)) {
                (Detail::Symbols, _) => waypoints.push(Waypoint::new(self.name(function), None)),
                (_, Some(&next)) => {
                    waypoints.extend(self.steps(function, self.program().reference(function, next)))
                }
                (_, None) => waypoints.extend(self.steps(function, last_reference)),
            }
            waypoints[first].omitted = if index == cut + omitted { omitted } else { 0 };
        }
        waypoints
    }

    fn reference(&self, chain: &[SymbolId], target: SymbolId) -> Option<Reference> {
        self.program().reference(*chain.last()?, target)
    }

    /// `function`, then the functions inlined into it on the way to `reference`.
    fn steps(&self, function: SymbolId, reference: Option<Reference>) -> Vec<Waypoint> {
        let id = self.program().origin(function).1;
        let frames = reference.map(|reference| self.module(function).frames(id, reference));
        let mut frames = frames.unwrap_or_default().into_iter();
        let place = |place: Option<Place>| place.map(|place| self.place(function, &place));
        let location = place(frames.next().and_then(|frame| frame.place))
            .or_else(|| self.text_location(function, Some(reference?)))
            .or_else(|| self.location(function));
        let inlined =
            frames.map(|frame| Waypoint::new(frame.function.to_vec(), place(frame.place)));
        let outermost = Waypoint::new(self.name(function), location);
        std::iter::once(outermost).chain(inlined).collect()
    }

    fn place(&self, symbol: SymbolId, place: &Place) -> Location {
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
        origin.is_whole_file().then(|| Location::new(origin.path_text(), line, column))
    }
}
