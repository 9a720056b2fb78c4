//! Symbols and call paths as people read them.

use diag_render::{Flow, names, words};

use super::{LISTED, agree, unique};
use crate::Options;
use crate::facts::{Trail, Variable, Waypoint};
use crate::link::Place;

const LONGEST_NAME: usize = 100;
const LONGEST_NAME_IN_PATH: usize = 40;
/// The functions shown at each end of a long path.
const PATH_ENDS: usize = 3;

/// Demangles, and shortens unless the user asked for full names.
#[derive(Clone, Copy)]
pub(crate) struct Names {
    is_full: bool,
}

impl Names {
    pub(crate) fn new(options: &Options) -> Self {
        Self { is_full: options.full_names }
    }

    /// With scope and parameters: `ns::equalize(float*)`.
    pub(crate) fn full(self, symbol: &[u8]) -> String {
        self.fit(names::demangle(symbol), LONGEST_NAME)
    }

    /// Without them: `equalize`.
    pub(crate) fn brief(self, symbol: &[u8]) -> String {
        self.fit(names::function(symbol), LONGEST_NAME_IN_PATH)
    }

    /// A variable's name, with the function that holds it if another has the same name.
    pub(crate) fn variable(self, variable: &Variable) -> String {
        match variable.shares_name {
            true => self.text(&names::qualified_variable(&variable.symbol)),
            false => self.text(&variable.name),
        }
    }

    /// A type, or any other text that may hold templates.
    pub(crate) fn text(self, text: &str) -> String {
        self.fit(text.to_owned(), LONGEST_NAME_IN_PATH)
    }

    /// "kernel `a`", or "kernels `a`, `b` and 198 more".
    pub(crate) fn kernels(self, symbols: &[impl AsRef<[u8]>]) -> String {
        format!(
            "{} {}",
            agree(symbols.len(), "kernel", "kernels"),
            quoted(symbols, |symbol| self.full(symbol))
        )
    }

    /// "`a`, `b` and 3 more".
    pub(crate) fn variables(self, symbols: &[impl AsRef<[u8]>]) -> String {
        let plain: Vec<_> = symbols
            .iter()
            .take(LISTED + 1)
            .map(|symbol| names::variable(symbol.as_ref()))
            .collect();
        let name = if unique(&plain).len() < plain.len() {
            names::qualified_variable
        } else {
            names::variable
        };
        quoted(symbols, |symbol| self.fit(name(symbol), LONGEST_NAME))
    }

    /// `equalize → block_scan`, with `→ ? →` across an unknown call.
    pub(crate) fn path(self, trail: &Trail) -> String {
        let gap = trail.unknown_call.as_ref().map(|call| call.after);
        let steps = self.shown(trail.waypoints.len(), gap).map(|step| match step {
            Ok(index) if Some(index) == gap => {
                format!("? → {}", self.brief(&trail.waypoints[index].symbol))
            }
            Ok(index) => self.brief(&trail.waypoints[index].symbol),
            Err(skipped) => format!("({} more)", words::thousands(skipped as u64)),
        });
        steps.collect::<Vec<_>>().join(" → ")
    }

    /// A trail as a flow whose steps editors can follow.
    pub(crate) fn flow(self, title: String, trail: &Trail) -> Flow {
        let gap = trail.unknown_call.as_ref().map(|call| call.after);
        self.shown(trail.waypoints.len(), gap).fold(Flow::new(title), |flow, step| match step {
            Ok(index) => {
                let waypoint = &trail.waypoints[index];
                let flow =
                    if Some(index) == gap { flow.step("(unknown call)", None) } else { flow };
                flow.step(self.brief(&waypoint.symbol), waypoint.location.clone())
            }
            Err(skipped) => flow.step(format!("({} more)", words::thousands(skipped as u64)), None),
        })
    }

    /// A path across a link's inputs, ending at `last`.
    pub(crate) fn link_flow(self, path: &[Place], last: &[u8]) -> Flow {
        let waypoint = |symbol: &[u8], location| Waypoint { symbol: symbol.to_vec(), location };
        let waypoints = path.iter().map(|place| waypoint(&place.symbol, place.location.clone()));
        let trail = Trail {
            waypoints: waypoints.chain([waypoint(last, None)]).collect(),
            unknown_call: None,
        };
        self.flow(String::new(), &trail)
    }

    /// The indices to show of a path, with an `Err` that counts each run left out.
    fn shown(
        self,
        length: usize,
        gap: Option<usize>,
    ) -> impl Iterator<Item = Result<usize, usize>> {
        let is_short = self.is_full || length <= 2 * PATH_ENDS + 2;
        let is_shown = move |index: usize| {
            is_short
                || index < PATH_ENDS
                || index >= length - PATH_ENDS
                || gap.is_some_and(|gap| index == gap || index + 1 == gap)
        };
        let mut next = 0;
        (0..length).filter(move |&index| is_shown(index)).flat_map(move |index| {
            let skipped = index - std::mem::replace(&mut next, index + 1);
            (skipped > 0).then_some(Err(skipped)).into_iter().chain([Ok(index)])
        })
    }

    fn fit(self, name: String, longest: usize) -> String {
        if self.is_full { name } else { names::shorten(&name, longest) }
    }
}

fn quoted(symbols: &[impl AsRef<[u8]>], name: impl Fn(&[u8]) -> String) -> String {
    // Names past the first few are only counted, so they are not demangled.
    let names = symbols.iter().enumerate().map(|(index, symbol)| match index <= LISTED {
        true => format!("`{}`", name(symbol.as_ref())),
        false => String::new(),
    });
    words::list(names, LISTED)
}
