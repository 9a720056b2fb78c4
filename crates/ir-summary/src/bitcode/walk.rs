//! From an operand, through the constants it is made of, to globals.

use std::sync::atomic::{AtomicU64, Ordering};

use super::constants::{Value, Values};
use super::{Result, damage};
use crate::GlobalId;
use crate::limits::{BASE_CONSTANT_STEPS, CONSTANT_STEPS_PER_BYTE, MAX_CAST_CHAIN};

/// The values in sight: the module's, then a function's.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub(super) module: &'a Values,
    pub(super) local: &'a Values,
}

impl<'a> Scope<'a> {
    fn len(self) -> usize {
        self.module.list.len().max(self.local.first + self.local.list.len())
    }

    /// A value and its parts. Arguments, which lie between the two lists, have none.
    #[inline]
    fn find(self, number: u32) -> (&'a Value, &'a [u32]) {
        let values =
            if (number as usize) < self.module.list.len() { self.module } else { self.local };
        let value = values.list.get((number as usize).wrapping_sub(values.first));
        value.map_or((&Value::Other, &[]), |value| (value, values.parts_of(value)))
    }

    /// The value under any bitcasts, which opaque pointers make void, and if `any_address_space`
    /// under address space casts too.
    pub(super) fn uncast(self, mut number: u32, any_address_space: bool) -> Value {
        for _ in 0..MAX_CAST_CHAIN {
            match *self.find(number).0 {
                Value::Cast { of, changes_address_space }
                    if any_address_space || !changes_address_space =>
                {
                    number = of;
                }
                value => return value,
            }
        }
        Value::Other
    }
}

/// Finds the globals in constants, entering no constant twice until [`Self::forget`].
#[derive(Default)]
pub(super) struct Walker {
    last_round: Vec<u32>,
    round: u32,
    stack: Vec<u32>,
}

impl Walker {
    pub(super) fn forget(&mut self) {
        self.round += 1;
    }

    /// Reports globals in order of first appearance, and gives the number of steps it took.
    pub(super) fn walk(
        &mut self,
        scope: Scope<'_>,
        roots: &[u32],
        mut found: impl FnMut(GlobalId),
    ) -> u64 {
        if self.last_round.len() < scope.len() {
            self.last_round.resize(scope.len(), u32::MAX);
        }
        let mut steps = 0;
        for &root in roots {
            let mut next = Some(root);
            while let Some(number) = next {
                if std::mem::replace(&mut self.last_round[number as usize], self.round)
                    != self.round
                {
                    let (value, parts) = scope.find(number);
                    if let Value::Global(global) = *value {
                        found(global);
                    }
                    steps += parts.len() as u64;
                    self.stack.extend(parts.iter().rev());
                }
                next = self.stack.pop();
            }
        }
        steps
    }
}

/// The steps through constants that a module has left. The total does not depend on threads.
pub(super) struct Budget {
    spent: AtomicU64,
    limit: u64,
    bit: u64,
}

impl Budget {
    /// Running out is blamed on the place `bit`.
    pub(super) fn new(module_bytes: usize, bit: u64) -> Self {
        let limit = BASE_CONSTANT_STEPS + module_bytes as u64 * CONSTANT_STEPS_PER_BYTE;
        Self { spent: AtomicU64::new(0), limit, bit }
    }

    pub(super) fn spend(&self, steps: u64) -> Result<()> {
        // Most functions spend nothing, and need not contend for the counter.
        if steps > 0 {
            self.spent.fetch_add(steps, Ordering::Relaxed);
        }
        self.check()
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.spent.load(Ordering::Relaxed) > self.limit {
            return Err(damage(self.bit, "too many globals share a very large constant"));
        }
        Ok(())
    }
}
