//! Which operands of each instruction are values, and which instructions yield one.
//!
//! An operand counts back from the instruction's own number, so one miscounted instruction would
//! shift every later operand. Mirrors `ModuleBitcodeWriter::writeInstruction` of LLVM 14 to 23.

use super::codes::function as code;
use super::cursor::signed;
use super::type_list::TypeList;
use super::{Decoded, Failure, id, index};
use crate::types::{Type, TypeId};

const CALL_HAS_TYPE: u64 = 1 << 15;
const CALL_HAS_MATH_FLAGS: u64 = 1 << 17;
const INVOKE_HAS_TYPE: u64 = 1 << 13;

/// Precedes an operand of a bundle that is metadata, since LLVM 20.
const BUNDLE_METADATA: u64 = 1 << 31;

/// Follows a function's instructions and collects the globals and constants they name.
#[derive(Default)]
pub(super) struct Instructions {
    /// The number of the first argument, of the first local constant and of the first instruction.
    arguments: u32,
    constants: u32,
    first: u32,
    /// The number that the next value will get.
    next: u32,
    /// One more than the highest number used before its definition.
    needed: u64,
    pub(super) terminators: u64,
    pub(super) allocas: u32,
    /// Operands that are globals or constants, other than callees.
    pub(super) named: Vec<u32>,
    pub(super) calls: Vec<Call>,
    /// The arguments of `calls` that are globals or constants: position, then value.
    pub(super) passed: Vec<(u32, u32)>,
}

pub(super) struct Call {
    pub(super) callee: u32,
    pub(super) ty: TypeId,
    /// Where its entries in [`Instructions::passed`] end.
    pub(super) passed_end: usize,
}

impl Instructions {
    pub(super) fn start(&mut self, module_values: u32, arguments: u32) {
        self.forget_operands();
        (self.arguments, self.constants) = (module_values, module_values.wrapping_add(arguments));
        (self.first, self.next) = (self.constants, self.constants);
        (self.needed, self.terminators, self.allocas) = (0, 0, 0);
    }

    /// Numbers the function's constants; fails once an instruction has a number.
    pub(super) fn add_constants(&mut self, count: u32) -> Option<()> {
        (self.next == self.first).then(|| {
            self.first = self.first.wrapping_add(count);
            self.next = self.first;
        })
    }

    pub(super) fn forget_operands(&mut self) {
        self.named.clear();
        self.calls.clear();
        self.passed.clear();
    }

    pub(super) fn all_operands_are_defined(&self) -> bool {
        self.needed <= self.next.into()
    }

    pub(super) fn is_constant(&self, number: u32) -> bool {
        number < self.arguments || (self.constants..self.first).contains(&number)
    }

    #[inline(always)]
    pub(super) fn decode(&mut self, code: u64, operands: &[u64], types: &TypeList) -> Decoded<()> {
        let yields = match (code, operands) {
            (
                code::LOAD
                | code::LOADATOMIC
                | code::CAST
                | code::UNOP
                | code::FREEZE
                | code::EXTRACTVAL,
                rest,
            ) => self.typed(rest).map(|_| true)?,
            (code::BINOP | code::CMP | code::CMP2 | code::ATOMICRMW_OLD, rest) => {
                let rest = self.typed(rest)?;
                self.untyped(rest).map(|_| true)?
            }
            (code::STORE | code::STOREATOMIC, rest) => {
                let rest = self.typed(rest)?;
                self.typed(rest).map(|_| false)?
            }
            (code::EXTRACTELT | code::INSERTVAL | code::ATOMICRMW, rest) => {
                let rest = self.typed(rest)?;
                self.typed(rest).map(|_| true)?
            }
            (code::VSELECT | code::INSERTELT | code::SHUFFLEVEC, rest) => {
                let rest = self.typed(rest)?;
                let rest = self.untyped(rest)?;
                self.untyped(rest).map(|_| true)?
            }
            (code::CMPXCHG, rest) => {
                let rest = self.typed(rest)?;
                let rest = self.typed(rest)?;
                self.untyped(rest).map(|_| true)?
            }
            (code::GEP, [_, _, rest @ ..]) => self.all_typed(rest).map(|()| true)?,
            (code::ALLOCA, &[_, _, count, ..]) => {
                self.allocas = self.allocas.saturating_add(1);
                self.absolute(id(count));
                true
            }
            (code::PHI, [_, incoming @ ..]) => {
                for &[value, _block] in incoming.as_chunks().0 {
                    self.relative(signed(value) as u64);
                }
                true
            }
            (code::VAARG, [_, rest @ ..]) => self.untyped(rest).map(|_| true)?,
            (code::FENCE, _) => false,
            (code::CALL, [_, flags, rest @ ..]) if flags & CALL_HAS_TYPE != 0 => {
                let math_flags = usize::from(flags & CALL_HAS_MATH_FLAGS != 0);
                self.call(rest.get(math_flags..).ok_or(Failure::Invalid)?, types)?
            }
            (code::OPERAND_BUNDLE, [_tag, inputs @ ..]) => {
                let mut rest = inputs;
                while !rest.is_empty() {
                    rest = match rest {
                        [BUNDLE_METADATA, _, rest @ ..] => rest,
                        _ => self.typed(rest)?,
                    };
                }
                false
            }
            (code::LANDINGPAD, [_, _, _, clauses @ ..]) => {
                let mut rest = clauses;
                while let [_kind, clause @ ..] = rest {
                    rest = self.typed(clause)?;
                }
                true
            }
            (code::CATCHPAD | code::CLEANUPPAD, [_, _, arguments @ ..]) => {
                self.all_typed(arguments).map(|()| true)?
            }
            _ => {
                self.terminators += 1;
                self.terminator(code, operands, types)?
            }
        };
        self.next = self.next.wrapping_add(yields.into());
        Ok(())
    }

    #[inline(always)]
    fn terminator(&mut self, code: u64, operands: &[u64], types: &TypeList) -> Decoded<bool> {
        match (code, operands) {
            (code::BR, [_]) | (code::RET, []) | (code::UNREACHABLE, _) => {}
            // The cases of a switch are plain integers.
            (code::BR, &[_, _, value])
            | (code::SWITCH | code::INDIRECTBR, &[_, value, ..])
            | (code::RET | code::RESUME | code::CLEANUPRET | code::CATCHRET, &[value, ..]) => {
                self.relative(value);
            }
            (code::CATCHSWITCH, _) => return Ok(true),
            (code::INVOKE, [_, flags, _, _, rest @ ..]) if flags & INVOKE_HAS_TYPE != 0 => {
                return self.call(rest, types);
            }
            (code::CALLBR, [_, flags, _, blocks, rest @ ..]) if flags & CALL_HAS_TYPE != 0 => {
                return self.call(rest.get(index(*blocks)..).ok_or(Failure::Invalid)?, types);
            }
            (..=code::ATOMICRMW, _) => return Err(Failure::Invalid),
            _ => return Err(Failure::Unknown),
        }
        Ok(false)
    }

    /// The function type, the callee and the arguments. Says whether there is a result.
    fn call(&mut self, operands: &[u64], types: &TypeList) -> Decoded<bool> {
        let [ty, callee, rest @ ..] = operands else { return Err(Failure::Invalid) };
        let ty = types.id(*ty).ok_or(Failure::Invalid)?;
        let Type::Function { result, parameters, variadic } = &types.table[ty] else {
            return Err(Failure::Invalid);
        };
        let callee = self.number(*callee);
        let mut rest = self.after_type(callee, rest)?;
        let mut position = 0;
        while let [argument, later @ ..] = rest {
            let parameter = parameters.get(position).map(|&parameter| &types.table[parameter]);
            let number = self.number(*argument);
            rest = match parameter {
                Some(_) => later,
                None if *variadic => self.after_type(number, later)?,
                None => return Err(Failure::Invalid),
            };
            // Blocks and metadata are numbered apart from values.
            if !matches!(parameter, Some(Type::Unsized("label" | "metadata"))) {
                self.absolute(number);
                if self.is_constant(number) {
                    self.passed.push((position as u32, number));
                }
            }
            position += 1;
        }
        if position < parameters.len() {
            return Err(Failure::Invalid);
        }
        self.needed = self.needed.max(u64::from(callee) + 1);
        self.calls.push(Call { callee, ty, passed_end: self.passed.len() });
        Ok(!matches!(types.table[*result], Type::Void))
    }

    /// A value, followed by its type if it is not yet defined.
    #[inline(always)]
    fn typed<'a>(&mut self, operands: &'a [u64]) -> Decoded<&'a [u64]> {
        let [value, rest @ ..] = operands else { return Err(Failure::Invalid) };
        let number = self.relative(*value);
        self.after_type(number, rest)
    }

    #[inline(always)]
    fn all_typed(&mut self, mut operands: &[u64]) -> Decoded<()> {
        while !operands.is_empty() {
            operands = self.typed(operands)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn untyped<'a>(&mut self, operands: &'a [u64]) -> Decoded<&'a [u64]> {
        let [value, rest @ ..] = operands else { return Err(Failure::Invalid) };
        self.relative(*value);
        Ok(rest)
    }

    #[inline(always)]
    fn after_type<'a>(&self, number: u32, rest: &'a [u64]) -> Decoded<&'a [u64]> {
        if number < self.next { Ok(rest) } else { rest.get(1..).ok_or(Failure::Invalid) }
    }

    /// A later value is written as a distance that wraps around at 32 bits.
    #[inline(always)]
    fn number(&self, distance: u64) -> u32 {
        self.next.wrapping_sub(distance as u32)
    }

    #[inline(always)]
    fn relative(&mut self, distance: u64) -> u32 {
        let number = self.number(distance);
        self.absolute(number);
        number
    }

    #[inline(always)]
    fn absolute(&mut self, number: u32) {
        self.needed = self.needed.max(u64::from(number) + 1);
        if self.is_constant(number) {
            self.named.push(number);
        }
    }
}
