//! Explains why a kernel pays for a variable.

use std::sync::OnceLock;

use ir_summary::{Reference, UnknownCall};
use rustc_hash::FxHashMap;

use crate::calls::Role;
use crate::paths::{Direction, NextSteps};
use crate::reach::KernelUses;
use crate::set::VariableSet;
use crate::{Lowering, Paths, SymbolId};

/// How a kernel comes to a variable. Each list of functions is a shortest chain of calls.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Route {
    /// From the kernel to a function that uses the variable; the kernel alone if it does.
    Calls(Vec<SymbolId>),
    /// No chain of calls leads there, but LLVM cannot rule one out.
    Unknown {
        /// From the kernel to the function that makes the unknown call.
        to_call: Vec<SymbolId>,
        /// The unknown call.
        call: BlindCall,
        /// From an address-taken helper to a function that uses the variable.
        from_helper: Vec<SymbolId>,
        /// The function, variable or alias that takes that helper's address.
        taken_by: SymbolId,
    },
}

/// A call that LLVM assumes may reach any address-taken helper.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum BlindCall {
    /// A call of this kind, and what to ask the caller's module for to find its source line.
    Instruction(UnknownCall, Reference),
    /// A call to this declaration, which lacks `nocallback`.
    Declaration(SymbolId),
    /// The loop by which a generated kernel runs constructors or destructors.
    Constructors,
}

/// One search of the call graph, which answers for one kernel or for one variable.
pub struct Routes<'a> {
    lowering: &'a Lowering,
    search: Search<'a>,
}

enum Search<'a> {
    /// With the nearest function that uses each variable.
    FromKernel(SymbolId, Paths, FxHashMap<u32, SymbolId>),
    ToVariable(SymbolId, Paths),
    /// A kernel's questions, answered from the searches that all kernels share.
    Shared(SymbolId, &'a FxHashMap<u32, OnceLock<NextSteps>>),
}

/// The most entries of [`NextSteps`] that one program may keep, over all its variables.
const SHARED_STEPS: usize = 32 << 20;

/// The searches that no kernel changes.
#[derive(Default)]
pub(crate) struct RouteCache {
    /// One for each variable that kernels reach through calls, if those are fewer than the kernels.
    to_variables: OnceLock<Option<FxHashMap<u32, OnceLock<NextSteps>>>>,
    /// This field and the next hold the two halves of every [`Route::Unknown`].
    to_blind_calls: OnceLock<Paths>,
    from_address_taken: OnceLock<(Paths, FxHashMap<u32, SymbolId>)>,
}

impl Lowering {
    /// The routes from `kernel` to each of its variables; ask [`Routes::get`] by variable.
    pub fn routes_from(&self, kernel: SymbolId) -> Routes<'_> {
        if let Some(shared) = self.route_cache.to_variables.get_or_init(|| self.shared_searches()) {
            return Routes { lowering: self, search: Search::Shared(kernel, shared) };
        }
        let count = |uses: &KernelUses| uses.direct.union(&uses.called).iter().count();
        let (paths, users) = self.nearest_users([kernel.0], self.uses_of(kernel).map(count));
        Routes { lowering: self, search: Search::FromKernel(kernel, paths, users) }
    }

    /// The routes to `variable` from each kernel; ask [`Routes::get`] by kernel. A kernel that
    /// reaches it through a helper is given that route, even if it uses the variable itself too.
    pub fn routes_to(&self, variable: SymbolId) -> Routes<'_> {
        Routes { lowering: self, search: Search::ToVariable(variable, self.callers_of(variable)) }
    }

    fn shared_searches(&self) -> Option<FxHashMap<u32, OnceLock<NextSteps>>> {
        // An inlined helper's variables count as the kernel's own, yet the route has the call.
        let uses = self.calls.uses.edges();
        let inlined = uses.filter(|&(user, _)| self.calls.role(user) == Role::Inlined);
        let inlined: VariableSet = inlined.map(|(_, variable)| variable).collect();
        let called = self.uses.iter().fold(inlined, |all, uses| all.union(&uses.called));
        let count = called.iter().count();
        let is_cheaper = count < self.uses.len()
            && count.saturating_mul(self.calls.callees.len()) <= SHARED_STEPS;
        is_cheaper.then(|| called.iter().map(|variable| (variable, OnceLock::new())).collect())
    }

    fn callers_of(&self, variable: SymbolId) -> Paths {
        let users = self.program.referrers().successors(variable.0).iter().copied();
        let helpers =
            users.filter(|&user| !matches!(self.calls.role(user), Role::Kernel | Role::None));
        Paths::search(self.calls.callers(), Direction::Backward, helpers)
    }

    /// Searches forwards until `wanted` variables have been met.
    fn nearest_users(
        &self,
        starts: impl IntoIterator<Item = u32>,
        wanted: Option<usize>,
    ) -> (Paths, FxHashMap<u32, SymbolId>) {
        let mut users = FxHashMap::default();
        let paths = Paths::search_until(&self.calls.callees, Direction::Forward, starts, |node| {
            for &variable in self.calls.uses.successors(node) {
                users.entry(variable).or_insert(SymbolId(node));
            }
            wanted.is_some_and(|wanted| users.len() >= wanted)
        });
        (paths, users)
    }

    fn unknown_route(&self, kernel: SymbolId, variable: u32) -> Option<Route> {
        let calls = &self.calls;
        let to_calls = self.route_cache.to_blind_calls.get_or_init(|| {
            let makers = calls.blind_calls.iter().map(|(function, _)| function.0);
            Paths::search(calls.callers(), Direction::Backward, makers)
        });
        let (from_helpers, users) = self.route_cache.from_address_taken.get_or_init(|| {
            self.nearest_users(calls.address_taken.iter().map(|(helper, _)| helper.0), None)
        });
        let to_call = to_calls.path(kernel)?;
        let from_helper = from_helpers.path(*users.get(&variable)?)?;
        Some(Route::Unknown {
            call: value_of(&calls.blind_calls, *to_call.last()?)?,
            taken_by: value_of(&calls.address_taken, *from_helper.first()?)?,
            to_call,
            from_helper,
        })
    }
}

impl Routes<'_> {
    /// The route to this variable, or from this kernel. `None` if the kernel does not reach the
    /// variable, though it may still share the module struct that holds it.
    pub fn get(&self, other_end: SymbolId) -> Option<Route> {
        let lowering = self.lowering;
        let (kernel, variable) = match self.search {
            Search::FromKernel(kernel, ..) | Search::Shared(kernel, _) => (kernel, other_end),
            Search::ToVariable(variable, _) => (other_end, variable),
        };
        let number = lowering.variables.number(variable)?;
        let calls = match &self.search {
            Search::FromKernel(_, paths, users) => {
                users.get(&number).and_then(|&user| paths.path(user))
            }
            Search::ToVariable(_, paths) => paths.path(kernel),
            Search::Shared(..) if lowering.calls.uses.successors(kernel.0).contains(&number) => {
                Some(vec![kernel])
            }
            Search::Shared(_, shared) => {
                let search =
                    || lowering.callers_of(variable).into_steps(lowering.calls.callees.len());
                shared.get(&number).and_then(|steps| steps.get_or_init(search).path(kernel))
            }
        };
        if let Some(calls) = calls {
            return Some(Route::Calls(calls));
        }
        let uses = lowering.uses_of(kernel)?;
        if uses.indirect.contains(number) {
            lowering.unknown_route(kernel, number)
        } else {
            uses.direct.contains(number).then(|| Route::Calls(vec![kernel]))
        }
    }
}

fn value_of<T: Copy>(sorted: &[(SymbolId, T)], key: SymbolId) -> Option<T> {
    let index = sorted.binary_search_by_key(&key, |&(symbol, _)| symbol).ok()?;
    Some(sorted[index].1)
}
