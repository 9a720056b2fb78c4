//! The numbers of the bitcode format, as `LLVMBitCodes.h` of LLVM 14 to 23 names them.

pub(super) const BLOCKINFO_CODE_SETBID: u64 = 1;
pub(super) const IDENTIFICATION_CODE_STRING: u64 = 1;
pub(super) const IDENTIFICATION_CODE_EPOCH: u64 = 2;
pub(super) const PARAMATTR_CODE_ENTRY: u64 = 2;
pub(super) const PARAMATTR_GRP_CODE_ENTRY: u64 = 3;
pub(super) const STRTAB_BLOB: u64 = 1;
pub(super) const VST_CODE_ENTRY: u64 = 1;

pub(super) mod stream {
    pub(crate) const END_BLOCK: u64 = 0;
    pub(crate) const ENTER_SUBBLOCK: u64 = 1;
    pub(crate) const DEFINE_ABBREV: u64 = 2;
    pub(crate) const UNABBREV_RECORD: u64 = 3;
    pub(crate) const FIRST_APPLICATION_ABBREV: u64 = 4;
}

pub(super) mod block_id {
    pub(crate) const BLOCKINFO: u64 = 0;
    pub(crate) const MODULE: u64 = 8;
    pub(crate) const PARAMATTR: u64 = 9;
    pub(crate) const PARAMATTR_GROUP: u64 = 10;
    pub(crate) const CONSTANTS: u64 = 11;
    pub(crate) const FUNCTION: u64 = 12;
    pub(crate) const IDENTIFICATION: u64 = 13;
    pub(crate) const VALUE_SYMTAB: u64 = 14;
    pub(crate) const METADATA: u64 = 15;
    pub(crate) const METADATA_ATTACHMENT: u64 = 16;
    pub(crate) const TYPE: u64 = 17;
    pub(crate) const METADATA_KIND: u64 = 22;
    pub(crate) const STRTAB: u64 = 23;
}

pub(super) mod module {
    pub(crate) const VERSION: u64 = 1;
    pub(crate) const TRIPLE: u64 = 2;
    pub(crate) const DATALAYOUT: u64 = 3;
    pub(crate) const ASM: u64 = 4;
    pub(crate) const SECTIONNAME: u64 = 5;
    pub(crate) const DEPLIB: u64 = 6;
    pub(crate) const GLOBALVAR: u64 = 7;
    pub(crate) const FUNCTION: u64 = 8;
    pub(crate) const GCNAME: u64 = 11;
    pub(crate) const COMDAT: u64 = 12;
    pub(crate) const VSTOFFSET: u64 = 13;
    pub(crate) const ALIAS: u64 = 14;
    pub(crate) const SOURCE_FILENAME: u64 = 16;
    pub(crate) const HASH: u64 = 17;
    pub(crate) const IFUNC: u64 = 18;
    pub(crate) const ASM_PROPERTY: u64 = 19;
    pub(crate) const GUIDLIST: u64 = 20;
}

pub(super) mod attribute {
    pub(crate) const ALWAYS_INLINE: u64 = 2;
    pub(crate) const NO_INLINE: u64 = 14;
    pub(crate) const SANITIZE_ADDRESS: u64 = 30;
    pub(crate) const OPTIMIZE_NONE: u64 = 37;
    pub(crate) const NO_CALLBACK: u64 = 71;
}

pub(super) mod ty {
    pub(crate) const NUMENTRY: u64 = 1;
    pub(crate) const VOID: u64 = 2;
    pub(crate) const FLOAT: u64 = 3;
    pub(crate) const DOUBLE: u64 = 4;
    pub(crate) const LABEL: u64 = 5;
    pub(crate) const OPAQUE: u64 = 6;
    pub(crate) const INTEGER: u64 = 7;
    pub(crate) const POINTER: u64 = 8;
    pub(crate) const HALF: u64 = 10;
    pub(crate) const ARRAY: u64 = 11;
    pub(crate) const VECTOR: u64 = 12;
    pub(crate) const X86_FP80: u64 = 13;
    pub(crate) const FP128: u64 = 14;
    pub(crate) const PPC_FP128: u64 = 15;
    pub(crate) const METADATA: u64 = 16;
    pub(crate) const X86_MMX: u64 = 17;
    pub(crate) const STRUCT_ANON: u64 = 18;
    pub(crate) const STRUCT_NAME: u64 = 19;
    pub(crate) const STRUCT_NAMED: u64 = 20;
    pub(crate) const FUNCTION: u64 = 21;
    pub(crate) const TOKEN: u64 = 22;
    pub(crate) const BFLOAT: u64 = 23;
    pub(crate) const X86_AMX: u64 = 24;
    pub(crate) const OPAQUE_POINTER: u64 = 25;
    pub(crate) const TARGET_TYPE: u64 = 26;
    pub(crate) const BYTE: u64 = 27;
}

pub(super) mod constant {
    pub(crate) const SETTYPE: u64 = 1;
    pub(crate) const NULL: u64 = 2;
    pub(crate) const UNDEF: u64 = 3;
    pub(crate) const INTEGER: u64 = 4;
    pub(crate) const WIDE_INTEGER: u64 = 5;
    pub(crate) const FLOAT: u64 = 6;
    pub(crate) const AGGREGATE: u64 = 7;
    pub(crate) const STRING: u64 = 8;
    pub(crate) const CSTRING: u64 = 9;
    pub(crate) const CE_BINOP: u64 = 10;
    pub(crate) const CE_CAST: u64 = 11;
    pub(crate) const CE_GEP_OLD: u64 = 12;
    pub(crate) const CE_SELECT: u64 = 13;
    pub(crate) const CE_EXTRACTELT: u64 = 14;
    pub(crate) const CE_INSERTELT: u64 = 15;
    pub(crate) const CE_SHUFFLEVEC: u64 = 16;
    pub(crate) const CE_CMP: u64 = 17;
    pub(crate) const INLINEASM_OLD: u64 = 18;
    pub(crate) const CE_SHUFVEC_EX: u64 = 19;
    pub(crate) const CE_INBOUNDS_GEP: u64 = 20;
    pub(crate) const BLOCKADDRESS: u64 = 21;
    pub(crate) const DATA: u64 = 22;
    pub(crate) const INLINEASM_OLD2: u64 = 23;
    pub(crate) const CE_GEP_WITH_INRANGE_INDEX_OLD: u64 = 24;
    pub(crate) const CE_UNOP: u64 = 25;
    pub(crate) const POISON: u64 = 26;
    pub(crate) const DSO_LOCAL_EQUIVALENT: u64 = 27;
    pub(crate) const INLINEASM_OLD3: u64 = 28;
    pub(crate) const NO_CFI_VALUE: u64 = 29;
    pub(crate) const INLINEASM: u64 = 30;
    pub(crate) const CE_GEP_WITH_INRANGE: u64 = 31;
    pub(crate) const CE_GEP: u64 = 32;
    pub(crate) const PTRAUTH: u64 = 33;
    pub(crate) const PTRAUTH2: u64 = 34;
    pub(crate) const BYTE: u64 = 35;
    pub(crate) const WIDE_BYTE: u64 = 36;
}

pub(super) mod cast {
    pub(crate) const BITCAST: u64 = 11;
    pub(crate) const ADDRSPACECAST: u64 = 12;
}

pub(super) mod function {
    pub(crate) const DECLAREBLOCKS: u64 = 1;
    pub(crate) const BINOP: u64 = 2;
    pub(crate) const CAST: u64 = 3;
    pub(crate) const EXTRACTELT: u64 = 6;
    pub(crate) const INSERTELT: u64 = 7;
    pub(crate) const SHUFFLEVEC: u64 = 8;
    pub(crate) const CMP: u64 = 9;
    pub(crate) const RET: u64 = 10;
    pub(crate) const BR: u64 = 11;
    pub(crate) const SWITCH: u64 = 12;
    pub(crate) const INVOKE: u64 = 13;
    pub(crate) const UNREACHABLE: u64 = 15;
    pub(crate) const PHI: u64 = 16;
    pub(crate) const ALLOCA: u64 = 19;
    pub(crate) const LOAD: u64 = 20;
    pub(crate) const VAARG: u64 = 23;
    pub(crate) const EXTRACTVAL: u64 = 26;
    pub(crate) const INSERTVAL: u64 = 27;
    pub(crate) const CMP2: u64 = 28;
    pub(crate) const VSELECT: u64 = 29;
    pub(crate) const INDIRECTBR: u64 = 31;
    pub(crate) const DEBUG_LOC_AGAIN: u64 = 33;
    pub(crate) const CALL: u64 = 34;
    pub(crate) const DEBUG_LOC: u64 = 35;
    pub(crate) const FENCE: u64 = 36;
    pub(crate) const ATOMICRMW_OLD: u64 = 38;
    pub(crate) const RESUME: u64 = 39;
    pub(crate) const LOADATOMIC: u64 = 41;
    pub(crate) const GEP: u64 = 43;
    pub(crate) const STORE: u64 = 44;
    pub(crate) const STOREATOMIC: u64 = 45;
    pub(crate) const CMPXCHG: u64 = 46;
    pub(crate) const LANDINGPAD: u64 = 47;
    pub(crate) const CLEANUPRET: u64 = 48;
    pub(crate) const CATCHRET: u64 = 49;
    pub(crate) const CATCHPAD: u64 = 50;
    pub(crate) const CLEANUPPAD: u64 = 51;
    pub(crate) const CATCHSWITCH: u64 = 52;
    pub(crate) const OPERAND_BUNDLE: u64 = 55;
    pub(crate) const UNOP: u64 = 56;
    pub(crate) const CALLBR: u64 = 57;
    pub(crate) const FREEZE: u64 = 58;
    pub(crate) const ATOMICRMW: u64 = 59;
    pub(crate) const BLOCKADDR_USERS: u64 = 60;
    pub(crate) const DEBUG_RECORD_VALUE: u64 = 61;
    pub(crate) const DEBUG_RECORD_DECLARE: u64 = 62;
    pub(crate) const DEBUG_RECORD_ASSIGN: u64 = 63;
    pub(crate) const DEBUG_RECORD_DECLARE_VALUE: u64 = 66;
}

pub(super) mod metadata {
    pub(crate) const STRING_OLD: u64 = 1;
    pub(crate) const VALUE: u64 = 2;
    pub(crate) const NODE: u64 = 3;
    pub(crate) const NAME: u64 = 4;
    pub(crate) const DISTINCT_NODE: u64 = 5;
    pub(crate) const KIND: u64 = 6;
    pub(crate) const LOCATION: u64 = 7;
    pub(crate) const NAMED_NODE: u64 = 10;
    pub(crate) const ATTACHMENT: u64 = 11;
    pub(crate) const SUBRANGE: u64 = 13;
    pub(crate) const BASIC_TYPE: u64 = 15;
    pub(crate) const FILE: u64 = 16;
    pub(crate) const DERIVED_TYPE: u64 = 17;
    pub(crate) const COMPOSITE_TYPE: u64 = 18;
    pub(crate) const SUBROUTINE_TYPE: u64 = 19;
    pub(crate) const SUBPROGRAM: u64 = 21;
    pub(crate) const LEXICAL_BLOCK: u64 = 22;
    pub(crate) const LEXICAL_BLOCK_FILE: u64 = 23;
    pub(crate) const GLOBAL_VAR: u64 = 27;
    pub(crate) const LOCAL_VAR: u64 = 28;
    pub(crate) const STRINGS: u64 = 35;
    pub(crate) const GLOBAL_DECL_ATTACHMENT: u64 = 36;
    pub(crate) const GLOBAL_VAR_EXPR: u64 = 37;
    pub(crate) const INDEX_OFFSET: u64 = 38;
    pub(crate) const INDEX: u64 = 39;
}
