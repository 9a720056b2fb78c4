//! Every public item of `ir-summary` at 101ec00.

use ::ir_summary::*;

use crate::checks::*;

const _: () = {
    implements!(Alias: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Alias) {
        let _: u32 = it.address_space;
        let _: Option<TypeLayout> = it.layout;
        let _: Vec<GlobalId> = it.references;
    }
};

const _: () = {
    implements!(Body: Clone + Debug + Default + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Body) {
        let _: Vec<GlobalId> = it.calls;
        let _: Vec<GlobalId> = it.uses;
        let _: Vec<GlobalId> = it.callbacks;
        let _: Vec<UnknownCall> = it.unknown_calls;
        let _: u32 = it.allocas;
    }
};

const _: fn(Bytes) -> bytes::Bytes = |it| it;

const _: () = {
    implements!(CallingConvention: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: CallingConvention) -> CallingConvention {
        match it {
            CallingConvention::Kernel => CallingConvention::Kernel,
            CallingConvention::Shader => CallingConvention::Shader,
            CallingConvention::Other => CallingConvention::Other,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Declaration: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Declaration) {
        let _: Name = it.name;
        let _: Option<String> = it.type_name;
        let _: Option<Place> = it.place;
    }
};

const _: () = {
    implements!(Format: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Format) -> Format {
        match it {
            Format::Bitcode => Format::Bitcode,
            Format::Text => Format::Text,
            _ => it,
        }
    }
};

const _: () = {
    implements!(Frame: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Frame) {
        let _: Name = it.function;
        let _: Option<Place> = it.place;
    }
};

const _: () = {
    implements!(Function: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Function) {
        let _: CallingConvention = it.convention;
        let _: u64 = it.signature;
        let _: bool = it.has_lds_parameter;
        let _: Option<Name> = it.target_cpu;
        let _: Option<Name> = it.target_features;
        let _: Option<Name> = it.lds_size;
        let _: Option<Name> = it.flat_work_group_size;
        let _: bool = it.no_callback;
        let _: bool = it.always_inline;
        let _: bool = it.no_inline;
        let _: bool = it.optimize_none;
        let _: bool = it.sanitize_address;
        let _: Option<Body> = it.body;
    }
};

const _: () = {
    implements!(Gap: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Gap) {
        let _: Option<GlobalId> = it.function;
        let _: String = it.cause;
        let _: Position = it.position;
    }
};

const _: () = {
    implements!(Global: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Global) {
        let _: Name = it.name;
        let _: Option<u32> = it.number;
        let _: Linkage = it.linkage;
        let _: Visibility = it.visibility;
        let _: Option<Name> = it.comdat;
        let _: GlobalKind = it.kind;
    }
    fn is_declaration(it: &Global) -> bool { Global::is_declaration(it) }
    fn as_variable(it: &Global) -> Option<&Variable> { Global::as_variable(it) }
    fn as_function(it: &Global) -> Option<&Function> { Global::as_function(it) }
};

const _: () = {
    implements!(GlobalId: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    implements!(Module: std::ops::Index<GlobalId, Output = Global>);
    fn index(it: GlobalId) -> usize { GlobalId::index(it) }
};

const _: () = {
    implements!(GlobalKind: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: GlobalKind) -> GlobalKind {
        match it {
            GlobalKind::Variable(_) => GlobalKind::Variable(any::<Variable>()),
            GlobalKind::Function(_) => GlobalKind::Function(any::<Function>()),
            GlobalKind::Alias(_) => GlobalKind::Alias(any::<Alias>()),
        }
    }
};

const _: () = {
    implements!(Initializer: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Initializer) -> Initializer {
        match it {
            Initializer::None => Initializer::None,
            Initializer::Undefined => Initializer::Undefined,
            Initializer::Value => Initializer::Value,
        }
    }
};

const _: () = {
    implements!(Linkage: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Linkage) -> Linkage {
        match it {
            Linkage::External => Linkage::External,
            Linkage::AvailableExternally => Linkage::AvailableExternally,
            Linkage::LinkOnceAny => Linkage::LinkOnceAny,
            Linkage::LinkOnceOdr => Linkage::LinkOnceOdr,
            Linkage::WeakAny => Linkage::WeakAny,
            Linkage::WeakOdr => Linkage::WeakOdr,
            Linkage::Appending => Linkage::Appending,
            Linkage::Internal => Linkage::Internal,
            Linkage::Private => Linkage::Private,
            Linkage::ExternWeak => Linkage::ExternWeak,
            Linkage::Common => Linkage::Common,
        }
    }
};

const _: () = {
    implements!(Module: Threads + std::ops::Index<GlobalId, Output = Global>);
    fn public_fields(it: Module) {
        let _: Option<Producer> = it.producer;
        let _: Name = it.source_filename;
        let _: Name = it.triple;
        let _: Option<u32> = it.code_object_version;
        let _: bool = it.address_sanitized;
        let _: Name = it.assembly;
        let _: Vec<Global> = it.globals;
        let _: Vec<Gap> = it.gaps;
    }
    fn difference(it: &Module, other: &Module) -> Option<String> { Module::difference(it, other) }
    fn iter(it: &Module) -> impl Iterator<Item = (GlobalId, &Global)> { Module::iter(it) }
    fn declaration(it: &Module, global: GlobalId) -> Option<Declaration> { Module::declaration(it, global) }
    fn locals(it: &Module, function: GlobalId) -> Vec<Declaration> { Module::locals(it, function) }
    fn frames(it: &Module, function: GlobalId, reference: Reference) -> Vec<Frame> { Module::frames(it, function, reference) }
    fn ir_type(it: &Module, variable: GlobalId) -> Option<String> { Module::ir_type(it, variable) }
    fn byte_array(it: &Module, variable: GlobalId) -> Option<Vec<u8>> { Module::byte_array(it, variable) }
    fn text_position(it: &Module, global: GlobalId, reference: Option<Reference>) -> Option<(u32, u32)> { Module::text_position(it, global, reference) }
};

const _: () = {
    implements!(Name: Clone + Debug + Default + Display + Eq + From<Vec<u8>> + From<bytes::Bytes> + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds + std::borrow::Borrow<[u8]> + std::ops::Deref<Target = [u8]>);
};

const _: () = {
    implements!(Place: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Place) {
        let _: Name = it.file;
        let _: Name = it.directory;
        let _: u32 = it.line;
        let _: u32 = it.column;
    }
};

const _: () = {
    implements!(Position: Clone + Copy + Debug + Display + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Position) -> Position {
        match it {
            Position::Offset(_) => Position::Offset(any::<u64>()),
            Position::Text { .. } => Position::Text { line: any::<u32>(), column: any::<u32>() },
            _ => it,
        }
    }
};

const _: () = {
    implements!(Producer: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Producer) {
        let _: String = it.description;
        let _: Option<u32> = it.llvm_major;
    }
};

const _: () = {
    implements!(ReadError: Clone + Debug + Display + Eq + PartialEq + Threads + Unwinds + std::error::Error);
    fn public_fields(it: ReadError) {
        let _: String = it.cause;
        let _: Position = it.position;
    }
};

const _: () = {
    implements!(Reference: Clone + Copy + Debug + Eq + Hash + PartialEq + Threads + Unwinds);
    fn each_variant(it: Reference) -> Reference {
        match it {
            Reference::Call(_) => Reference::Call(any::<GlobalId>()),
            Reference::Use(_) => Reference::Use(any::<GlobalId>()),
            Reference::UnknownCall(_) => Reference::UnknownCall(any::<UnknownCall>()),
            _ => it,
        }
    }
};

const _: () = {
    implements!(TypeLayout: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: TypeLayout) {
        let _: u64 = it.size;
        let _: u64 = it.abi_align;
        let _: u64 = it.preferred_align;
    }
};

const _: () = {
    implements!(UnknownCall: Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Threads + Unwinds);
    fn each_variant(it: UnknownCall) -> UnknownCall {
        match it {
            UnknownCall::Pointer => UnknownCall::Pointer,
            UnknownCall::InlineAssembly => UnknownCall::InlineAssembly,
            UnknownCall::Alias(_) => UnknownCall::Alias(any::<GlobalId>()),
            UnknownCall::MismatchedType(_) => UnknownCall::MismatchedType(any::<GlobalId>()),
            _ => it,
        }
    }
};

const _: () = {
    implements!(Variable: Clone + Debug + Eq + PartialEq + Threads + Unwinds);
    fn public_fields(it: Variable) {
        let _: u32 = it.address_space;
        let _: bool = it.is_constant;
        let _: Initializer = it.initializer;
        let _: Vec<GlobalId> = it.references;
        let _: Option<u64> = it.align;
        let _: Option<TypeLayout> = it.layout;
        let _: bool = it.is_named_barrier;
        let _: Option<u64> = it.absolute_address;
    }
};

const _: () = {
    implements!(Visibility: Clone + Copy + Debug + Eq + PartialEq + Threads + Unwinds);
    fn each_variant(it: Visibility) -> Visibility {
        match it {
            Visibility::Default => Visibility::Default,
            Visibility::Hidden => Visibility::Hidden,
            Visibility::Protected => Visibility::Protected,
        }
    }
};

const _: () = {
    fn detect(bytes: &[u8]) -> Option<Format> { ::ir_summary::detect(bytes) }
};

const _: () = {
    fn read(bytes: bytes::Bytes) -> Result<Module, ReadError> { ::ir_summary::read(bytes) }
};
