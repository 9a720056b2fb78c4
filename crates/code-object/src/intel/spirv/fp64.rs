//! The functions that compute with `double`, which a device without fp64 cannot compile.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::annotations::Position;
use super::op;
use super::scan::Scan;
use super::words::Instruction;
use crate::ReadError;
use crate::intel::{Fp64Use, Kernel, limits};

/// What a scan has met of `double`. A pointer to one is harmless until it is read or written.
#[derive(Default)]
pub(super) struct Doubles {
    /// `double` and its vectors.
    types: FxHashSet<u32>,
    /// The constants and parameters of those types, with the value of a scalar constant.
    values: FxHashMap<u32, Option<f64>>,
    users: Vec<User>,
}

struct User {
    node: usize,
    line: Option<Position>,
    literals: Vec<String>,
}

impl Doubles {
    /// Takes note of a type, a constant or a parameter.
    pub(super) fn declare(&mut self, instruction: Instruction) {
        match (instruction.opcode, instruction.operands) {
            (op::TYPE_FLOAT, &[id, 64, ..]) => self.types.extend([id]),
            _ if self.types.is_empty() => {}
            (op::TYPE_VECTOR, &[id, element, ..]) if self.types.contains(&element) => {
                self.types.insert(id);
            }
            (op::CONSTANT, &[of, id, low, high]) if self.types.contains(&of) => {
                self.values
                    .insert(id, Some(f64::from_bits(u64::from(high) << 32 | u64::from(low))));
            }
            (op::CONSTANT..=op::SPEC_CONSTANT_OP | op::FUNCTION_PARAMETER, &[of, id, ..])
                if self.types.contains(&of) =>
            {
                self.values.insert(id, None);
            }
            _ => {}
        }
    }

    /// Takes note of an instruction of the function at `node`, whose operands include `ids`.
    pub(super) fn add(
        &mut self,
        instruction: Instruction,
        ids: &[u32],
        node: usize,
        line: Option<Position>,
    ) {
        if self.types.is_empty() || ids.is_empty() {
            return;
        }
        let values = ids.iter().filter_map(|id| self.values.get(id));
        let yields_double = self.types.contains(&instruction.operands[0]);
        // An entry point hands on even the parameters that nothing reads.
        let is_use =
            |value: &Option<f64>| value.is_some() || instruction.opcode != op::FUNCTION_CALL;
        if !yields_double && !values.clone().any(is_use) {
            return;
        }
        if self.users.last().is_none_or(|user| user.node != node) {
            self.users.push(User { node, line: None, literals: Vec::new() });
        }
        let Some(user) = self.users.last_mut() else { return };
        user.line = user.line.or(line.filter(|position| position.line != 0));
        for value in values.flatten().filter(|value| value.is_finite()) {
            if user.literals.len() == limits::FP64_LITERALS {
                break;
            }
            // The compiler folds a subtraction into the sign.
            let literal = format!("{:?}", value.abs());
            if !user.literals.contains(&literal) {
                user.literals.push(literal);
            }
        }
    }
}

/// Gives each kernel the uses that it reaches.
pub(super) fn add_uses(
    scan: &Scan,
    roots: &[usize],
    kernels: &mut [Kernel],
) -> Result<(), ReadError> {
    let describe = |user: &User| Fp64Use {
        function: scan.graph.nodes[user.node].function_name.clone().unwrap_or_default(),
        // Nothing has id 0, so this is the instruction's line and not a declaration's.
        location: scan.annotations.location(0, user.line),
        literals: user.literals.clone(),
        node: user.node,
    };
    let uses: Vec<_> = scan.doubles.users.iter().map(|user| Arc::new(describe(user))).collect();
    let nodes: Vec<_> = uses.iter().map(|each| each.node).collect();
    for (kernel, reached) in kernels.iter_mut().zip(scan.graph.reach(roots, &nodes)?) {
        kernel.fp64_uses = reached.into_iter().map(|index| uses[index].clone()).collect();
    }
    Ok(())
}
