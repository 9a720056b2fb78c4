//! Sizes, alignments and spellings of types, by OpenCL's layout rules.
//!
//! A type is declared after its parts, so each is laid out as it is met, with no recursion.

use rustc_hash::FxHashMap;

use super::annotations::Annotations;
use super::op;
use super::words::Instruction;
use crate::ReadError;
use crate::intel::{Size, align_up, limits, place};

pub(super) const STORAGE_WORKGROUP: u32 = 4;
const ADDRESSING_PHYSICAL_32: u32 = 1;

#[derive(Clone)]
pub(super) struct Type {
    pub(super) size: Size,
    pub(super) alignment: u64,
    /// The spelling, up to any array dimensions.
    base: String,
    dimensions: String,
    pub(super) pointer: Option<Pointer>,
}

#[derive(Clone, Copy)]
pub(super) struct Pointer {
    pub(super) storage_class: u32,
    pub(super) pointee: Option<u32>,
}

static UNKNOWN: Type = Type {
    size: Size::Unknown,
    alignment: 1,
    base: String::new(),
    dimensions: String::new(),
    pointer: None,
};

impl Type {
    fn scalar(bytes: u64, base: String) -> Self {
        Self { size: Size::Fixed(bytes), alignment: bytes, base: elide(base), ..UNKNOWN.clone() }
    }

    pub(super) fn text(&self) -> String {
        let base = if self.base.is_empty() { "opaque" } else { &self.base };
        format!("{base}{}", self.dimensions)
    }
}

#[derive(Default)]
pub(super) struct Types {
    types: FxHashMap<u32, Type>,
    constants: FxHashMap<u32, u64>,
    pub(super) addressing_model: Option<u32>,
    /// Whether the module is AMD's flavour.
    pub(super) amd: bool,
}

impl Types {
    pub(super) fn get(&self, id: u32) -> &Type {
        self.types.get(&id).unwrap_or(&UNKNOWN)
    }

    pub(super) fn constant(&self, id: u32) -> Option<u64> {
        self.constants.get(&id).copied()
    }

    /// Takes note of an instruction, if it declares a type or a scalar constant.
    pub(super) fn add(
        &mut self,
        instruction: Instruction,
        annotations: &Annotations,
    ) -> Result<(), ReadError> {
        let declared = match instruction.opcode {
            op::TYPE_VOID => Type { base: "void".into(), ..UNKNOWN.clone() },
            op::TYPE_BOOL => Type::scalar(1, "bool".into()),
            op::TYPE_INT | op::TYPE_FLOAT => {
                let ([_, bits], rest) = instruction.split()?;
                number(instruction.opcode, bits, rest)
            }
            op::TYPE_VECTOR => {
                let ([_, element, count], _) = instruction.split()?;
                self.vector(element, count)
            }
            op::TYPE_ARRAY => {
                let ([_, element, length], _) = instruction.split()?;
                self.array(element, self.constant(length))
            }
            op::TYPE_RUNTIME_ARRAY => self.array(instruction.split::<2>()?.0[1], Some(0)),
            op::TYPE_STRUCT => {
                let ([id], members) = instruction.split()?;
                if self.types.contains_key(&id) {
                    return Err(instruction.error(format!("SPIR-V type %{id} is defined twice")));
                }
                self.structure(members, annotations.name(id), annotations.decorations(id).packed)
            }
            op::TYPE_POINTER | op::TYPE_FORWARD_POINTER | op::TYPE_UNTYPED_POINTER => {
                let ([_, storage_class], pointee) = instruction.split()?;
                self.pointer(Pointer { storage_class, pointee: pointee.first().copied() })
            }
            _ => {
                self.constants.extend(self.evaluate(instruction));
                return Ok(());
            }
        };
        self.types.insert(instruction.split::<1>()?.0[0], declared);
        Ok(())
    }

    /// The id and value of a constant that could be an array's length.
    fn evaluate(&self, instruction: Instruction) -> Option<(u32, u64)> {
        let (&[_, id], operands) = instruction.operands.split_first_chunk()?;
        let value = match (instruction.opcode, operands) {
            (op::CONSTANT_NULL, []) => 0,
            (op::CONSTANT | op::SPEC_CONSTANT, &[low]) => low.into(),
            (op::CONSTANT | op::SPEC_CONSTANT, &[low, high]) => {
                u64::from(high) << 32 | u64::from(low)
            }
            (op::SPEC_CONSTANT_OP, &[opcode, first, ref rest @ ..]) => {
                let first = self.constant(first)?;
                let second = || self.constant(*rest.first()?);
                match u16::try_from(opcode).ok()? {
                    op::U_CONVERT => first,
                    op::I_ADD => first.checked_add(second()?)?,
                    op::I_SUB => first.checked_sub(second()?)?,
                    op::I_MUL => first.checked_mul(second()?)?,
                    op::U_DIV => first.checked_div(second()?)?,
                    _ => return None,
                }
            }
            _ => return None,
        };
        Some((id, value))
    }

    fn vector(&self, element: u32, count: u32) -> Type {
        let element = self.get(element);
        let Size::Fixed(bytes) = element.size else { return UNKNOWN.clone() };
        // Three components take the room of four.
        let bytes = bytes.saturating_mul(u64::from(count).next_power_of_two());
        Type::scalar(bytes, format!("{}{count}", element.base))
    }

    fn array(&self, element: u32, length: Option<u64>) -> Type {
        let element = self.get(element);
        // SPIR-V has no empty arrays, so AMD's flavour writes the largest length instead.
        let is_open = |n| n == 0 || self.amd && (n == u32::MAX.into() || n == u64::MAX);
        let (size, shown) = match (length, element.size) {
            (None, _) => (Size::Unknown, "?".into()),
            (Some(n), _) if is_open(n) => (Size::Dynamic, String::new()),
            (Some(n), Size::Fixed(bytes)) => (Size::Fixed(bytes.saturating_mul(n)), n.to_string()),
            (Some(n), size) => (size, n.to_string()),
        };
        let dimensions = elide(format!("[{shown}]{}", element.dimensions));
        Type { size, dimensions, pointer: None, ..element.clone() }
    }

    fn structure(&self, members: &[u32], name: Option<String>, packed: bool) -> Type {
        let members = members.iter().map(|&id| self.get(id));
        let layout = (members.clone())
            .map(|member| (member.size.static_bytes(), if packed { 1 } else { member.alignment }));
        let alignment = layout.clone().map(|(_, alignment)| alignment).max().unwrap_or(1);
        let size = if members.clone().any(|member| member.size == Size::Unknown) {
            Size::Unknown
        } else {
            Size::Fixed(align_up(place(0, layout), alignment))
        };
        let base = match name {
            // Clang names its types `struct.tag`.
            Some(name) => name.replacen('.', " ", 1),
            None => {
                let members: Vec<_> = members.take(limits::TYPE_TEXT).map(Type::text).collect();
                format!("{{{}}}", members.join(", "))
            }
        };
        Type { size, alignment, base: elide(base), ..UNKNOWN.clone() }
    }

    fn pointer(&self, pointer: Pointer) -> Type {
        let narrow = self.addressing_model == Some(ADDRESSING_PHYSICAL_32);
        let pointee = pointer.pointee.map_or_else(|| "void".into(), |id| self.get(id).text());
        let scalar = Type::scalar(if narrow { 4 } else { 8 }, pointee + "*");
        Type { pointer: Some(pointer), ..scalar }
    }
}

fn number(opcode: u16, bits: u32, encoding: &[u32]) -> Type {
    let name = match (opcode, bits, encoding) {
        (op::TYPE_INT, 8, _) => "char".into(),
        (op::TYPE_INT, 16, _) => "short".into(),
        (op::TYPE_INT, 32, _) => "int".into(),
        (op::TYPE_INT, 64, _) => "long".into(),
        (op::TYPE_INT, ..) => format!("i{bits}"),
        (_, 16, []) => "half".into(),
        (_, 16, [0]) => "bfloat16".into(),
        (_, 32, _) => "float".into(),
        (_, 64, _) => "double".into(),
        _ => format!("f{bits}"),
    };
    Type::scalar(u64::from(bits).div_ceil(8).next_power_of_two(), name)
}

/// Keeps the spelling of a deeply nested type from growing with its depth.
fn elide(mut text: String) -> String {
    if text.len() > limits::TYPE_TEXT {
        text.truncate(text.floor_char_boundary(limits::TYPE_TEXT));
        text.push('…');
        text.shrink_to_fit();
    }
    text
}
