//! Which operands of each instruction are values, and which instructions yield one.
//!
//! An operand counts back from the instruction's own number, so one miscounted instruction would
//! shift every later operand. Mirrors `ModuleBitcodeWriter::writeInstruction` of LLVM 14 to 23.

use super::codes::function as code;
use super::cursor::signed;
use super::operands::{Decoder, Operands};
use super::type_list::TypeList;
use super::{Decoded, Failure, id};
use crate::types::{Type, TypeId};

const CALL_HAS_TYPE: u64 = 1 << 15;
const CALL_HAS_MATH_FLAGS: u64 = 1 << 17;
const INVOKE_HAS_TYPE: u64 = 1 << 13;

/// Precedes an operand of a bundle that is metadata, since LLVM 20.
const BUNDLE_METADATA: u64 = 1 << 31;

/// Follows a function's instructions and collects the globals and constants they name.
pub(super) struct Instructions<'a> {
    types: &'a TypeList,
    /// The number of the first argument, of the first local constant and of the first instruction.
    arguments: u32,
    constants: u32,
    first: u32,
    /// The number that the next value will get.
    pub(super) next: u32,
    /// The highest number used so far.
    highest: u32,
    pub(super) terminators: u64,
    /// The number of each one's type, and of the value that counts its elements.
    pub(super) allocas: Vec<(u64, u32)>,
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

impl<'a> Instructions<'a> {
    pub(super) fn new(types: &'a TypeList) -> Self {
        Self {
            types,
            arguments: 0,
            constants: 0,
            first: 0,
            next: 0,
            highest: 0,
            terminators: 0,
            allocas: Vec::new(),
            named: Vec::new(),
            calls: Vec::new(),
            passed: Vec::new(),
        }
    }

    pub(super) fn start(&mut self, module_values: u32, arguments: u32) {
        self.forget_operands();
        (self.arguments, self.constants) = (module_values, module_values.wrapping_add(arguments));
        (self.first, self.next) = (self.constants, self.constants);
        (self.highest, self.terminators) = (0, 0);
        self.allocas.clear();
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
        self.highest < self.next
    }

    pub(super) fn is_constant(&self, number: u32) -> bool {
        number < self.first && (number < self.arguments || number >= self.constants)
    }

    /// Says whether the instruction has a result.
    #[inline(always)]
    fn instruction(&mut self, code: u64, operands: &mut impl Operands) -> Decoded<bool> {
        match code {
            code::LOAD
            | code::LOADATOMIC
            | code::CAST
            | code::UNOP
            | code::FREEZE
            | code::EXTRACTVAL => self.untyped(operands)?,
            code::BINOP
            | code::CMP
            | code::CMP2
            | code::ATOMICRMW_OLD
            | code::EXTRACTELT
            | code::INSERTVAL
            | code::ATOMICRMW => {
                self.typed(operands)?;
                self.untyped(operands)?;
            }
            code::STORE | code::STOREATOMIC => {
                self.typed(operands)?;
                self.untyped(operands)?;
                return Ok(false);
            }
            code::VSELECT | code::INSERTELT | code::SHUFFLEVEC => {
                self.typed(operands)?;
                self.untyped(operands)?;
                self.untyped(operands)?;
            }
            code::CMPXCHG => {
                self.typed(operands)?;
                self.typed(operands)?;
                self.untyped(operands)?;
            }
            code::GEP | code::CATCHPAD | code::CLEANUPPAD => {
                operands.pass(2)?;
                while let Some(value) = operands.next() {
                    self.with_type(value, operands)?;
                }
            }
            code::ALLOCA => {
                let (ty, _, count) = (operands.take()?, operands.take()?, id(operands.take()?));
                self.allocas.push((ty, count));
                self.absolute(count);
            }
            code::PHI => {
                operands.pass(1)?;
                // An operand without a block after it holds flags.
                while let (Some(value), Some(_block)) = (operands.next(), operands.next()) {
                    self.relative(signed(value) as u64);
                }
            }
            code::VAARG => {
                operands.pass(1)?;
                self.untyped(operands)?;
            }
            code::LANDINGPAD => {
                operands.pass(3)?;
                while let Some(_kind) = operands.next() {
                    self.typed(operands)?;
                }
            }
            code::FENCE => return Ok(false),
            code::CALL | code::INVOKE | code::CALLBR => {
                self.terminators += u64::from(code != code::CALL);
                pass_call_header(code, operands)?;
                return self.call(operands);
            }
            code::OPERAND_BUNDLE => {
                operands.pass(1)?;
                while let Some(input) = operands.next() {
                    match input {
                        BUNDLE_METADATA => operands.pass(1)?,
                        value => self.with_type(value, operands)?,
                    }
                }
                return Ok(false);
            }
            _ => {
                self.terminator(code, operands)?;
                return Ok(code == code::CATCHSWITCH);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn terminator(&mut self, code: u64, operands: &mut impl Operands) -> Decoded<()> {
        self.terminators += 1;
        let value = match code {
            code::BR => {
                operands.pass(1)?;
                operands.next().map(|_second_block| operands.take()).transpose()?
            }
            code::RET => operands.next(),
            code::RESUME => Some(operands.take()?),
            // The cases of a switch are plain integers.
            code::SWITCH | code::INDIRECTBR => {
                operands.pass(1)?;
                Some(operands.take()?)
            }
            code::UNREACHABLE | code::CLEANUPRET | code::CATCHRET | code::CATCHSWITCH => None,
            ..=code::ATOMICRMW => return Err(Failure::Invalid),
            _ => return Err(Failure::Unknown),
        };
        if let Some(value) = value {
            self.relative(value);
        }
        Ok(())
    }

    /// The function type, the callee and the arguments. Says whether there is a result.
    #[inline(always)]
    fn call(&mut self, operands: &mut impl Operands) -> Decoded<bool> {
        let types = self.types;
        let ty = types.id(operands.take()?).ok_or(Failure::Invalid)?;
        let Type::Function { result, parameters, variadic } = &types.table[ty] else {
            return Err(Failure::Invalid);
        };
        let callee = self.number(operands.take()?);
        self.pass_type(callee, operands)?;
        let mut position = 0;
        while let Some(argument) = operands.next() {
            let number = self.number(argument);
            let is_value = match parameters.get(position as usize) {
                // Blocks and metadata are numbered apart from values.
                Some(&ty) => !matches!(types.table[ty], Type::Unsized("label" | "metadata")),
                None if *variadic => self.pass_type(number, operands).map(|()| true)?,
                None => return Err(Failure::Invalid),
            };
            if is_value && self.absolute(number) {
                self.passed.push((position, number));
            }
            position += 1;
        }
        if (position as usize) < parameters.len() {
            return Err(Failure::Invalid);
        }
        self.highest = self.highest.max(callee);
        self.calls.push(Call { callee, ty, passed_end: self.passed.len() });
        Ok(!matches!(types.table[*result], Type::Void))
    }

    /// A value, followed by its type if it is not yet defined.
    #[inline(always)]
    fn typed(&mut self, operands: &mut impl Operands) -> Decoded<()> {
        self.with_type(operands.take()?, operands)
    }

    /// A value without a type, or the last value of a record, whose type is skipped with the rest.
    #[inline(always)]
    fn untyped(&mut self, operands: &mut impl Operands) -> Decoded<()> {
        self.relative(operands.take()?);
        Ok(())
    }

    #[inline(always)]
    fn with_type(&mut self, distance: u64, operands: &mut impl Operands) -> Decoded<()> {
        self.relative(distance);
        self.pass_type(self.number(distance), operands)
    }

    #[inline(always)]
    fn pass_type(&self, number: u32, operands: &mut impl Operands) -> Decoded<()> {
        if number < self.next { Ok(()) } else { operands.pass(1) }
    }

    /// A later value is written as a distance that wraps around at 32 bits.
    #[inline(always)]
    fn number(&self, distance: u64) -> u32 {
        self.next.wrapping_sub(distance as u32)
    }

    #[inline(always)]
    fn relative(&mut self, distance: u64) {
        self.absolute(self.number(distance));
    }

    /// Notes an operand, and says whether it is a global or a constant.
    #[inline(always)]
    fn absolute(&mut self, number: u32) -> bool {
        self.highest = self.highest.max(number);
        let is_constant = self.is_constant(number);
        if is_constant {
            self.named.push(number);
        }
        is_constant
    }
}

impl Decoder for Instructions<'_> {
    #[inline(always)]
    fn decode(&mut self, code: u64, operands: &mut impl Operands) -> Decoded<()> {
        let has_result = self.instruction(code, operands)?;
        self.next = self.next.wrapping_add(has_result.into());
        Ok(())
    }
}

/// Passes over what precedes the function type: attributes, flags and successors.
#[inline(always)]
fn pass_call_header(code: u64, operands: &mut impl Operands) -> Decoded<()> {
    operands.pass(1)?;
    let flags = operands.take()?;
    let count = match code {
        code::CALL if flags & CALL_HAS_TYPE != 0 => u64::from(flags & CALL_HAS_MATH_FLAGS != 0),
        code::INVOKE if flags & INVOKE_HAS_TYPE != 0 => 2,
        code::CALLBR if flags & CALL_HAS_TYPE != 0 => {
            operands.pass(1)?;
            operands.take()?
        }
        _ => return Err(Failure::Invalid),
    };
    operands.pass(count)
}
