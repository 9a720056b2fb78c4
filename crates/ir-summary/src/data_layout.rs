//! The `target datalayout` string: how large and how aligned each primitive type is.

use std::collections::BTreeMap;

use crate::TypeLayout;

/// What `opt` and `llc` 19 to 23 supply to an AMDGPU module that names no layout.
const AMDGPU: &str = "p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-\
    p7:160:256:256:32-p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-\
    v192:256-v256:256-v512:512-v1024:1024-v2048:2048-A5-G1";

/// What LLVM's bitcode reader adds to an AMDGPU layout from before buffer pointers.
const AMDGPU_BUFFER_POINTERS: &str = "p7:160:256:256:32-p8:128:128-p9:192:256:256:32";

/// The Language Reference's defaults, which a layout string overrides.
const DEFAULTS: &str = "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64";

/// ABI and preferred alignment, in bytes.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Alignment {
    pub(crate) abi: u64,
    pub(crate) preferred: u64,
}

#[derive(Debug, Default)]
pub(crate) struct DataLayout {
    /// Width in bits and alignment, by address space.
    pointers: BTreeMap<u64, (u64, Alignment)>,
    integers: BTreeMap<u64, Alignment>,
    floats: BTreeMap<u64, Alignment>,
    vectors: BTreeMap<u64, Alignment>,
    /// The least alignment of a struct.
    pub(crate) aggregate: Alignment,
}

impl DataLayout {
    /// The layout of a module with this string and triple, either of which may be empty.
    ///
    /// A module's own string is honoured, as `opt` does; `llc` would replace it with the target's.
    pub(crate) fn new(string: &[u8], triple: &[u8]) -> Result<Self, String> {
        let mut layout = Self::default();
        layout.apply(DEFAULTS)?;
        // A module with no triple is taken to be meant for `-mtriple=amdgcn`.
        if triple.is_empty() || triple.starts_with(b"amdgcn") || triple.starts_with(b"amdgpu") {
            layout.apply(if string.is_empty() { AMDGPU } else { AMDGPU_BUFFER_POINTERS })?;
        }
        layout.apply(&String::from_utf8_lossy(string))?;
        Ok(layout)
    }

    fn apply(&mut self, string: &str) -> Result<(), String> {
        string.split('-').try_for_each(|entry| {
            self.apply_entry(entry)
                .ok_or_else(|| format!("malformed data layout entry `{}`", entry.escape_debug()))
        })
    }

    fn apply_entry(&mut self, entry: &str) -> Option<()> {
        let Some((kind @ ("p" | "i" | "f" | "v" | "a"), rest)) = entry.split_at_checked(1) else {
            // Endianness, mangling and the like do not bear on sizes.
            return Some(());
        };
        let mut fields = rest.split(':');
        // Newer releases put flag letters before a pointer's address space and a name after it.
        let key = fields.next()?.split('(').next()?.trim_start_matches(char::is_alphabetic);
        if kind == "v" && key.is_empty() {
            return Some(());
        }
        let key = if key.is_empty() { 0 } else { bit_count(key)? };
        let width = if kind == "p" { bit_count(fields.next()?)? } else { key };
        let abi = alignment(fields.next()?)?;
        let preferred = fields.next().map_or(Some(abi), alignment)?;
        let alignment = Alignment { abi, preferred };
        match kind {
            "p" => drop(self.pointers.insert(key, (width, alignment))),
            "i" => drop(self.integers.insert(width, alignment)),
            "f" => drop(self.floats.insert(width, alignment)),
            "v" => drop(self.vectors.insert(width, alignment)),
            _ => self.aggregate = alignment,
        }
        Some(())
    }

    pub(crate) fn pointer_bits(&self, address_space: u32) -> u64 {
        self.pointer_entry(address_space).0
    }

    pub(crate) fn pointer(&self, address_space: u32) -> Option<TypeLayout> {
        let (bits, alignment) = self.pointer_entry(address_space);
        padded(bits, alignment)
    }

    /// An unlisted width aligns as the next wider listed one, else as the widest.
    pub(crate) fn integer(&self, bits: u64) -> Option<TypeLayout> {
        let (_, alignment) =
            self.integers.range(bits..).next().or(self.integers.last_key_value())?;
        padded(bits, *alignment)
    }

    pub(crate) fn float(&self, bits: u64) -> Option<TypeLayout> {
        listed_or_natural(&self.floats, bits)
    }

    pub(crate) fn vector(&self, bits: u64) -> Option<TypeLayout> {
        listed_or_natural(&self.vectors, bits)
    }

    fn pointer_entry(&self, address_space: u32) -> (u64, Alignment) {
        *self.pointers.get(&address_space.into()).unwrap_or(&self.pointers[&0])
    }
}

/// The number behind `addrspace("name")`: `A`, `G`, `P`, or a name that the layout `string` gives.
pub(crate) fn named_address_space(string: &[u8], name: &[u8]) -> Option<u32> {
    let string = if string.is_empty() { AMDGPU } else { str::from_utf8(string).ok()? };
    let name = str::from_utf8(name).ok()?;
    let mut entries = string.split('-');
    let number = if let "A" | "G" | "P" = name {
        entries.find_map(|entry| entry.strip_prefix(name)).unwrap_or("0")
    } else {
        let (head, _) = entries.find_map(|entry| entry.split_once(&format!("({name})")))?;
        head.trim_start_matches(char::is_alphabetic)
    };
    if number.is_empty() { Some(0) } else { number.parse().ok() }
}

fn bit_count(field: &str) -> Option<u64> {
    field.parse::<u32>().ok().map(u64::from)
}

fn alignment(field: &str) -> Option<u64> {
    let bits = bit_count(field)?;
    (bits == 0 || bits >= 8 && bits.is_power_of_two()).then_some((bits / 8).max(1))
}

fn listed_or_natural(listed: &BTreeMap<u64, Alignment>, bits: u64) -> Option<TypeLayout> {
    let natural = bits.div_ceil(8).checked_next_power_of_two()?;
    padded(bits, *listed.get(&bits).unwrap_or(&Alignment { abi: natural, preferred: natural }))
}

fn padded(bits: u64, Alignment { abi, preferred }: Alignment) -> Option<TypeLayout> {
    let size = bits.div_ceil(8).checked_next_multiple_of(abi)?;
    Some(TypeLayout { size, abi_align: abi, preferred_align: preferred })
}
