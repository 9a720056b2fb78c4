//! Every public item of `elf-flags` at 101ec00.

use ::elf_flags::*;

use crate::checks::*;

const _: std::ops::RangeInclusive<u32> = CODE_OBJECT_VERSIONS;

const _: () = {
    implements!(Conflict: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Conflict) {
        let _: ConflictKind = it.kind;
        let _: usize = it.file;
        let _: Value = it.found;
        let _: Option<usize> = it.set_by;
        let _: Value = it.expected;
        let _: Vec<LldError> = it.lld_errors;
    }
};

const _: () = {
    implements!(ConflictKind: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: ConflictKind) -> ConflictKind {
        match it {
            ConflictKind::Machine => ConflictKind::Machine,
            ConflictKind::Mach => ConflictKind::Mach,
            ConflictKind::Xnack => ConflictKind::Xnack,
            ConflictKind::Sramecc => ConflictKind::Sramecc,
            ConflictKind::GenericVersion => ConflictKind::GenericVersion,
            ConflictKind::EFlags => ConflictKind::EFlags,
            ConflictKind::AbiVersion => ConflictKind::AbiVersion,
            ConflictKind::UnknownAbiVersion => ConflictKind::UnknownAbiVersion,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Flags: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: Flags) {
        let _: u32 = it.e_flags;
        let _: u8 = it.abi_version;
    }
    fn new(e_flags: u32, abi_version: u8) -> Flags { Flags::new(e_flags, abi_version) }
    fn for_target(target: gpu_targets::TargetId, abi_version: u8) -> Flags { Flags::for_target(target, abi_version) }
    fn mach(it: Flags) -> u8 { Flags::mach(it) }
    fn processor(it: Flags) -> Option<gpu_targets::Processor> { Flags::processor(it) }
    fn setting(it: Flags, feature: gpu_targets::Feature) -> gpu_targets::Setting { Flags::setting(it, feature) }
    fn generic_version(it: Flags) -> u8 { Flags::generic_version(it) }
    fn target(it: Flags) -> Option<gpu_targets::TargetId> { Flags::target(it) }
    fn code(it: Flags) -> Option<gpu_targets::Code> { Flags::code(it) }
};

const _: () = {
    implements!(Header: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: Header) {
        let _: Machine = it.machine;
        let _: u16 = it.file_type;
        let _: u8 = it.os_abi;
        let _: u8 = it.abi_version;
        let _: u32 = it.e_flags;
    }
    fn parse(file: &[u8]) -> Result<Header, HeaderError> { Header::parse(file) }
    fn relocatable(flags: Flags) -> Header { Header::relocatable(flags) }
    fn is_shared(it: &Header) -> bool { Header::is_shared(it) }
    fn flags(it: &Header) -> Option<Flags> { Header::flags(it) }
    fn target(it: &Header) -> Option<gpu_targets::TargetId> { Header::target(it) }
    fn code_object_version(it: &Header) -> Option<u32> { Header::code_object_version(it) }
};

const _: () = {
    implements!(HeaderError: Clone + Copy + Debug + Display + Eq + PartialEq + Threads + Unwinds + std::error::Error);
    fn each_variant(it: HeaderError) -> HeaderError {
        match it {
            HeaderError::NotElf => HeaderError::NotElf,
            HeaderError::Truncated { .. } => HeaderError::Truncated { length: any::<usize>() },
            HeaderError::BadClass(_) => HeaderError::BadClass(any::<u8>()),
            HeaderError::BadByteOrder(_) => HeaderError::BadByteOrder(any::<u8>()),
            _ => it,
        }
    }
};

const _: () = {
    implements!(Lld: Clone + Copy + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn release(major: u32) -> Lld { Lld::release(major) }
    fn with_amdgpu_emulation(it: Lld, has_emulation: bool) -> Lld { Lld::with_amdgpu_emulation(it, has_emulation) }
    fn merge(it: Lld, headers: &[Header]) -> Merge { Lld::merge(it, headers) }
};

const _: () = {
    implements!(LldError: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: LldError) {
        let _: ConflictKind = it.kind;
        let _: usize = it.file;
    }
    fn message<Name: Display>(it: &LldError, name: impl Fn(usize) -> Name) -> String { LldError::message(it, name) }
};

const _: () = {
    implements!(Machine: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn public_fields(it: Machine) {
        let _: u16 = it.number;
        let _: bool = it.is_64_bit;
        let _: bool = it.is_big_endian;
    }
    const _: Machine = Machine::AMDGPU;
};

const _: () = {
    implements!(Merge: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Merge) {
        let _: Option<Flags> = it.merged;
        let _: Vec<LldError> = it.lld_errors;
        let _: Vec<Conflict> = it.conflicts;
    }
};

const _: () = {
    implements!(Value: Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: Value) -> Value {
        match it {
            Value::Machine(_) => Value::Machine(any::<Machine>()),
            Value::Mach(_) => Value::Mach(any::<u8>()),
            Value::Feature(_, _) => Value::Feature(any::<gpu_targets::Feature>(), any::<gpu_targets::Setting>()),
            Value::GenericVersion(_) => Value::GenericVersion(any::<u8>()),
            Value::EFlags(_) => Value::EFlags(any::<Flags>()),
            Value::AbiVersion(_) => Value::AbiVersion(any::<u8>()),
            _ => it,
        }
    }
};

const _: () = {
    fn merge(headers: &[Header]) -> Merge { ::elf_flags::merge(headers) }
};
