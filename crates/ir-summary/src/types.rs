//! A module's types, as both readers collect them: layout, signatures and IR syntax.
//!
//! Every type but a named struct is interned, so two ids are equal exactly when LLVM, with opaque
//! pointers, takes the types to be the same. Nothing here recurses on the depth of a type.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::data_layout::DataLayout;
use crate::limits::MAX_TYPE_SYNTAX_BYTES;
use crate::{Name, TypeLayout};

const NAMED_BARRIER: &[u8] = b"amdgcn.named.barrier";

/// An index into a [`TypeTable`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Void,
    /// A type without a size, by its keyword: `label`, `metadata`, `token`, `x86_amx`.
    Unsized(&'static str),
    Integer(u32),
    /// `bN`, laid out as `iN`.
    Byte(u32),
    /// By its keyword, as in [`Type::from_keyword`].
    Float(&'static str, u32),
    /// By address space. A typed pointer drops its pointee.
    Pointer(u32),
    Array {
        length: u64,
        element: TypeId,
    },
    Vector {
        length: u64,
        element: TypeId,
        scalable: bool,
    },
    Struct {
        members: Vec<TypeId>,
        packed: bool,
    },
    /// Made by [`TypeTable::declare_named`]. The body is a `Struct`, or `None` while opaque.
    Named {
        name: Name,
        body: Option<TypeId>,
    },
    Function {
        result: TypeId,
        parameters: Vec<TypeId>,
        variadic: bool,
    },
    Target {
        name: Name,
        types: Vec<TypeId>,
        integers: Vec<u32>,
    },
}

impl Type {
    /// The type that one fixed keyword spells.
    pub(crate) fn from_keyword(keyword: &[u8]) -> Option<Self> {
        Some(match keyword {
            b"void" => Self::Void,
            b"half" => Self::Float("half", 16),
            b"bfloat" => Self::Float("bfloat", 16),
            b"float" => Self::Float("float", 32),
            b"double" => Self::Float("double", 64),
            b"x86_fp80" => Self::Float("x86_fp80", 80),
            b"fp128" => Self::Float("fp128", 128),
            b"ppc_fp128" => Self::Float("ppc_fp128", 128),
            b"x86_mmx" => Self::Float("x86_mmx", 64),
            b"x86_amx" => Self::Unsized("x86_amx"),
            b"label" => Self::Unsized("label"),
            b"metadata" => Self::Unsized("metadata"),
            b"token" => Self::Unsized("token"),
            _ => return None,
        })
    }

    /// The `index`th of the types this one is made of.
    fn part(&self, index: usize) -> Option<TypeId> {
        match self {
            Self::Array { element, .. } | Self::Vector { element, .. } => {
                (index == 0).then_some(*element)
            }
            Self::Named { body, .. } => body.filter(|_| index == 0),
            Self::Struct { members: parts, .. } | Self::Target { types: parts, .. } => {
                parts.get(index).copied()
            }
            Self::Function { result, parameters, .. } => {
                index.checked_sub(1).map_or(Some(*result), |index| parameters.get(index).copied())
            }
            _ => None,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct TypeTable {
    types: Vec<Type>,
    interned: FxHashMap<Type, TypeId>,
}

impl std::ops::Index<TypeId> for TypeTable {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.types[id.0 as usize]
    }
}

impl TypeTable {
    pub(crate) fn intern(&mut self, ty: Type) -> TypeId {
        self.find(&ty).unwrap_or_else(|| {
            let id = self.push(ty.clone());
            self.interned.insert(ty, id);
            id
        })
    }

    pub(crate) fn find(&self, ty: &Type) -> Option<TypeId> {
        self.interned.get(ty).copied()
    }

    /// A new named struct, opaque until [`Self::define_named`]; others may refer to it meanwhile.
    pub(crate) fn declare_named(&mut self, name: Name) -> TypeId {
        self.push(Type::Named { name, body: None })
    }

    /// Gives a declared struct its final name and its body, an interned [`Type::Struct`].
    pub(crate) fn define_named(&mut self, id: TypeId, name: Name, body: Option<TypeId>) {
        self.types[id.0 as usize] = Type::Named { name, body };
    }

    fn push(&mut self, ty: Type) -> TypeId {
        self.types.push(ty);
        TypeId(self.types.len() as u32 - 1)
    }

    /// Whether a function type has a parameter that points into address space 3.
    pub(crate) fn has_lds_parameter(&self, function: TypeId) -> bool {
        matches!(&self[function], Type::Function { parameters, .. }
            if parameters.iter().any(|&parameter| self[parameter] == Type::Pointer(3)))
    }

    /// Works out every type once, parts first. Call it when the table is complete.
    pub(crate) fn measure(&self, data_layout: &DataLayout) -> Measures {
        let mut measures = Measures(vec![Measure::default(); self.types.len()]);
        let mut entered = vec![false; self.types.len()];
        let mut stack = Vec::new();
        for root in 0..self.types.len() as u32 {
            stack.push((TypeId(root), 0));
            while let Some((id, next)) = stack.pop() {
                // A struct that contains itself meets its own blank measure, so it has no size.
                if next == 0 && std::mem::replace(&mut entered[id.0 as usize], true) {
                    continue;
                }
                match self[id].part(next) {
                    Some(part) => stack.extend([(id, next + 1), (part, 0)]),
                    None => {
                        measures.0[id.0 as usize] = Measure {
                            layout: self.layout(id, &measures, data_layout),
                            signature: self.signature(id, &measures),
                            is_named_barrier: self.is_named_barrier(id, &measures),
                        };
                    }
                }
            }
        }
        measures
    }

    fn layout(&self, id: TypeId, parts: &Measures, data: &DataLayout) -> Option<TypeLayout> {
        match &self[id] {
            Type::Void | Type::Unsized(_) | Type::Function { .. } => None,
            Type::Integer(bits) | Type::Byte(bits) => data.integer((*bits).into()),
            Type::Float(_, bits) => data.float((*bits).into()),
            Type::Pointer(address_space) => data.pointer(*address_space),
            Type::Array { length, element } => {
                let element = parts.layout(*element)?;
                Some(TypeLayout { size: element.size.saturating_mul(*length), ..element })
            }
            Type::Vector { scalable: true, .. } => None,
            Type::Vector { length, element, .. } => {
                let bits = match self[*element] {
                    Type::Integer(bits) | Type::Byte(bits) | Type::Float(_, bits) => bits.into(),
                    Type::Pointer(address_space) => data.pointer_bits(address_space),
                    _ => return None,
                };
                data.vector(bits.checked_mul(*length)?)
            }
            Type::Struct { members, packed } => struct_layout(members, *packed, parts, data),
            Type::Named { body, .. } => parts.layout((*body)?),
            // LLVM's `getTargetTypeInfo`, for the types a GPU module can hold.
            Type::Target { name, .. } if **name == *NAMED_BARRIER => data.vector(128),
            Type::Target { name, .. } if name.starts_with(b"spirv.") => data.pointer(0),
            Type::Target { .. } => None,
        }
    }

    fn signature(&self, id: TypeId, parts: &Measures) -> u64 {
        let ty = &self[id];
        let mut hasher = FxHasher::default();
        std::mem::discriminant(ty).hash(&mut hasher);
        match ty {
            // Linking matches structs by their members, whatever they are called.
            Type::Named { body, .. } => return body.map_or(0, |body| parts.signature(body)),
            Type::Array { length, .. } => length.hash(&mut hasher),
            Type::Vector { length, scalable, .. } => (length, scalable).hash(&mut hasher),
            Type::Struct { packed: flag, .. } | Type::Function { variadic: flag, .. } => {
                flag.hash(&mut hasher);
            }
            Type::Target { name, integers, .. } => (name, integers).hash(&mut hasher),
            _ => ty.hash(&mut hasher),
        }
        (0..).map_while(|index| ty.part(index)).for_each(|part| {
            hasher.write_u64(parts.signature(part));
        });
        hasher.finish()
    }

    fn is_named_barrier(&self, id: TypeId, parts: &Measures) -> bool {
        match &self[id] {
            Type::Target { name, .. } => **name == *NAMED_BARRIER,
            Type::Array { element: part, .. } | Type::Named { body: Some(part), .. } => {
                parts.is_named_barrier(*part)
            }
            Type::Struct { members, .. } => {
                matches!(members[..], [only] if parts.is_named_barrier(only))
            }
            _ => false,
        }
    }

    /// The type as LLVM prints it, with opaque pointers; a very long one ends in `...`.
    pub(crate) fn syntax(&self, id: TypeId) -> String {
        let mut text = String::new();
        let mut stack = vec![(id, 0)];
        while let Some((id, next)) = stack.pop() {
            if text.len() > MAX_TYPE_SYNTAX_BYTES {
                return text + "...";
            }
            let ty = &self[id];
            let part = ty.part(next).filter(|_| !matches!(ty, Type::Named { .. }));
            if next == 0 {
                text += &opening(ty);
            }
            let Some(part) = part else {
                text += &closing(ty);
                continue;
            };
            text += match (ty, next) {
                (Type::Struct { .. }, 0) => " ",
                (Type::Function { .. }, 1) => " (",
                (Type::Target { .. }, _) | (_, 1..) => ", ",
                _ => "",
            };
            stack.extend([(id, next + 1), (part, 0)]);
        }
        text
    }
}

fn struct_layout(
    members: &[TypeId],
    packed: bool,
    parts: &Measures,
    data: &DataLayout,
) -> Option<TypeLayout> {
    let round_up = |size: u64, align| size.checked_next_multiple_of(align).unwrap_or(u64::MAX);
    let (mut end, mut widest) = (0, 1);
    for &member in members {
        let member = parts.layout(member)?;
        let align = if packed { 1 } else { member.abi_align };
        end = round_up(end, align).saturating_add(member.size);
        widest = widest.max(align);
    }
    let abi_align = if packed { 1 } else { widest.max(data.aggregate.abi) };
    let preferred_align = widest.max(data.aggregate.preferred);
    Some(TypeLayout { size: round_up(end, abi_align), abi_align, preferred_align })
}

/// The syntax before a type's parts.
fn opening(ty: &Type) -> String {
    match ty {
        Type::Void => "void".into(),
        Type::Unsized(keyword) | Type::Float(keyword, _) => (*keyword).into(),
        Type::Integer(bits) => format!("i{bits}"),
        Type::Byte(bits) => format!("b{bits}"),
        Type::Pointer(0) => "ptr".into(),
        Type::Pointer(address_space) => format!("ptr addrspace({address_space})"),
        Type::Array { length, .. } => format!("[{length} x "),
        Type::Vector { length, scalable: false, .. } => format!("<{length} x "),
        Type::Vector { length, .. } => format!("<vscale x {length} x "),
        Type::Struct { packed, .. } => if *packed { "<{" } else { "{" }.into(),
        Type::Named { name, .. } if name.is_empty() => "%<unnamed>".into(),
        Type::Named { name, .. } => {
            let is_bare = |byte: &u8| byte.is_ascii_alphanumeric() || b"-._".contains(byte);
            if name.iter().all(is_bare) { format!("%{name}") } else { format!("%\"{name}\"") }
        }
        Type::Function { .. } => String::new(),
        Type::Target { name, .. } => format!("target(\"{name}\""),
    }
}

/// The syntax after a type's parts.
fn closing(ty: &Type) -> String {
    match ty {
        Type::Array { .. } => "]".into(),
        Type::Vector { .. } => ">".into(),
        Type::Struct { members, packed } => {
            [if members.is_empty() { "}" } else { " }" }, if *packed { ">" } else { "" }].concat()
        }
        Type::Function { parameters, variadic, .. } => match (parameters.is_empty(), variadic) {
            (true, false) => " ()",
            (true, true) => " (...)",
            (false, false) => ")",
            (false, true) => ", ...)",
        }
        .into(),
        Type::Target { integers, .. } => {
            integers.iter().map(|integer| format!(", {integer}")).collect::<String>() + ")"
        }
        _ => String::new(),
    }
}

/// What [`TypeTable::measure`] found for each type.
#[derive(Default)]
pub(crate) struct Measures(Vec<Measure>);

#[derive(Clone, Default)]
struct Measure {
    layout: Option<TypeLayout>,
    signature: u64,
    is_named_barrier: bool,
}

impl Measures {
    /// `None` for a type without a size. A size too large for 64 bits saturates.
    pub(crate) fn layout(&self, id: TypeId) -> Option<TypeLayout> {
        self.0[id.0 as usize].layout
    }

    /// A hash of the type's structure that ignores struct names.
    pub(crate) fn signature(&self, id: TypeId) -> u64 {
        self.0[id.0 as usize].signature
    }

    pub(crate) fn is_named_barrier(&self, id: TypeId) -> bool {
        self.0[id.0 as usize].is_named_barrier
    }
}
