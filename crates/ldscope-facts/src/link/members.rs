//! Picks archive members as lld does, and in its order.

use rustc_hash::FxHashMap;

use super::unit::Unit;
use super::{CommandLine, wrap};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Defined,
    Undefined,
    /// The first member that offers the name.
    Lazy(usize),
}

/// The indices of the units that take part. A member follows the first input that needs it, even
/// if its archive came earlier.
pub(super) fn select<'a>(units: &[&'a Unit], line: &'a CommandLine) -> Vec<usize> {
    if !units.iter().any(|unit| unit.is_lazy) {
        return (0..units.len()).collect();
    }
    let mut table = Table {
        units,
        names: line.required.iter().map(|name| (&name[..], State::Undefined)).collect(),
        order: Vec::new(),
    };
    for (index, unit) in units.iter().enumerate() {
        let is_wanted = |name| table.names.get(name) == Some(&State::Undefined);
        if !unit.is_lazy || unit.definitions().any(is_wanted) {
            table.include(index);
        } else {
            for name in unit.definitions() {
                table.names.entry(name).or_insert(State::Lazy(index));
            }
        }
    }
    // These options are followed once every input has been read.
    for name in units.iter().flat_map(|unit| unit.definitions()) {
        if line.matches_pattern(name) {
            table.extract(name);
        }
    }
    for symbol in &line.wrapped {
        if table.names.contains_key(&symbol[..]) {
            table.extract(&wrap::wrapper(symbol));
            if table.names.contains_key(&wrap::real(symbol)[..]) {
                table.extract(symbol);
            }
        }
    }
    table.order
}

struct Table<'a, 'u> {
    units: &'u [&'a Unit],
    names: FxHashMap<&'a [u8], State>,
    order: Vec<usize>,
}

impl<'a> Table<'a, '_> {
    fn extract(&mut self, name: &[u8]) {
        if let Some(&State::Lazy(member)) = self.names.get(name) {
            self.include(member);
        }
    }

    /// Depth first, on a stack of its own: a chain of members can be as long as the archive.
    fn include(&mut self, first: usize) {
        let mut pending = vec![self.enter(first)];
        while let Some(needs) = pending.last_mut() {
            let Some(name) = needs.next() else {
                pending.pop();
                continue;
            };
            if let State::Lazy(member) = *self.names.entry(name).or_insert(State::Undefined) {
                pending.push(self.enter(member));
            }
        }
    }

    fn enter(&mut self, index: usize) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let unit = self.units[index];
        self.order.push(index);
        self.names.extend(unit.definitions().map(|name| (name, State::Defined)));
        unit.needs()
    }
}
