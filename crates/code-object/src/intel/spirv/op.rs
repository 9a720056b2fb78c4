//! Opcodes, spelt as in the SPIR-V specification, and which operands may name an object.

pub(super) const NAME: u16 = 5;
pub(super) const STRING: u16 = 7;
pub(super) const LINE: u16 = 8;
pub(super) const EXT_INST_IMPORT: u16 = 11;
pub(super) const EXT_INST: u16 = 12;
pub(super) const MEMORY_MODEL: u16 = 14;
pub(super) const ENTRY_POINT: u16 = 15;
pub(super) const EXECUTION_MODE: u16 = 16;
pub(super) const CAPABILITY: u16 = 17;
pub(super) const TYPE_VOID: u16 = 19;
pub(super) const TYPE_BOOL: u16 = 20;
pub(super) const TYPE_INT: u16 = 21;
pub(super) const TYPE_FLOAT: u16 = 22;
pub(super) const TYPE_VECTOR: u16 = 23;
pub(super) const TYPE_ARRAY: u16 = 28;
pub(super) const TYPE_RUNTIME_ARRAY: u16 = 29;
pub(super) const TYPE_STRUCT: u16 = 30;
pub(super) const TYPE_POINTER: u16 = 32;
pub(super) const TYPE_FORWARD_POINTER: u16 = 39;
pub(super) const CONSTANT: u16 = 43;
pub(super) const CONSTANT_COMPOSITE: u16 = 44;
pub(super) const CONSTANT_NULL: u16 = 46;
pub(super) const SPEC_CONSTANT: u16 = 50;
pub(super) const SPEC_CONSTANT_COMPOSITE: u16 = 51;
pub(super) const SPEC_CONSTANT_OP: u16 = 52;
pub(super) const FUNCTION: u16 = 54;
pub(super) const FUNCTION_PARAMETER: u16 = 55;
pub(super) const FUNCTION_END: u16 = 56;
pub(super) const FUNCTION_CALL: u16 = 57;
pub(super) const VARIABLE: u16 = 59;
pub(super) const DECORATE: u16 = 71;
pub(super) const GROUP_DECORATE: u16 = 74;
pub(super) const U_CONVERT: u16 = 113;
pub(super) const I_ADD: u16 = 128;
pub(super) const I_SUB: u16 = 130;
pub(super) const I_MUL: u16 = 132;
pub(super) const U_DIV: u16 = 134;
pub(super) const NO_LINE: u16 = 317;
pub(super) const TYPE_UNTYPED_POINTER: u16 = 4417;
pub(super) const UNTYPED_VARIABLE: u16 = 4418;
pub(super) const CONSTANT_FUNCTION_POINTER: u16 = 5600;
pub(super) const FUNCTION_POINTER_CALL: u16 = 5601;

/// How many leading operands can name a variable or function. Ids and literals look alike, and an
/// alignment of 8 must not pass for a use of `%8`.
pub(super) fn id_operands(opcode: u16) -> usize {
    match opcode {
        // The matrix stores and the prefetches.
        4458 | 6121 | 6194 | 6221 | 6449 => 1,
        // Store, CopyMemory, MaskedScatter.
        62 | 63 | 6429 => 2,
        // Load, CopyMemorySized, ArrayLength, CompositeExtract, GenericCastToPtrExplicit,
        // MaskedGather, and the matrix loads.
        61 | 64 | 68 | 81 | 123 | 6428 | 4457 | 6120 | 6193 => 3,
        // VectorShuffle, CompositeInsert, UntypedArrayLength.
        79 | 82 | 4425 => 4,
        // UntypedGroupAsyncCopy.
        4434 => 9,
        // The remaining opcodes take literals and no pointer. First, local variables and image access.
        VARIABLE | UNTYPED_VARIABLE | 87..=99 | 305..=315 | 320 => 0,
        // Merges, branches, lifetimes and loop controls.
        246 | 247 | 250 | 251 | 256 | 257 | 5887 => 0,
        // Reductions over a group.
        264..=271 | 342 | 349..=364 | 5000..=5007 | 6401..=6408 => 0,
        // Dot products, matrix products and arbitrary-precision arithmetic.
        4450..=4455 | 4459 | 6237 | 5840..=5882 | 5923..=5934 => 0,
        _ => usize::MAX,
    }
}

/// Whether this instruction of `OpenCL.std` ends in a literal: the vector loads that take a width
/// and the stores that take a rounding mode.
pub(super) fn ends_in_literal(instruction: u32) -> bool {
    matches!(instruction, 171 | 174 | 176 | 178 | 179 | 181)
}
