//! IREE's executables: code objects, and the exports that the runtime takes from them.
//!
//! Slot numbers follow `hip_`, `amdgpu_` and `rocm_executable_def.fbs`.

use std::sync::Arc;

use super::flatbuffer::Table;
use crate::foreign::Foreign;
use crate::format::Format;
use crate::node::{Parts, Place};
use crate::reader::{Result, Span};
use crate::{Export, Unopened};

/// Newer releases put a header of this length ahead of the FlatBuffer.
const HEADER_LEN: u64 = 64;

/// Whether there is a header, of any back end: a name, version 0, a size, then zeros.
pub(super) fn has_header(head: &[u8]) -> bool {
    let is_name = |byte: &u8| byte.is_ascii_uppercase() || byte.is_ascii_digit();
    head.first_chunk::<{ HEADER_LEN as usize }>().is_some_and(|header| {
        let size = header[8..].first_chunk().map_or(0, |size| u64::from_le_bytes(*size));
        header[..4].iter().all(is_name)
            && header[4..8].iter().chain(&header[16..]).all(|&byte| byte == 0)
            && size != 0
    })
}

/// The identifier of the back end, and whether it stands in a header.
fn identifier(head: &[u8]) -> Option<(&[u8], bool)> {
    match head.get(..8)? {
        [name @ .., 0, 0, 0, 0] => Some((name, true)),
        [_, _, _, 0, name @ ..] => Some((name, false)),
        _ => None,
    }
}

pub(crate) fn sniff(head: &[u8]) -> Option<Format> {
    let foreign = |why, description| Format::Foreign(Foreign::unopened(why, description));
    Some(match identifier(head)?.0 {
        b"HIP1" | b"AMD1" | b"ROCM" => Format::IreeExecutable,
        b"CDA1" | b"CUDA" => foreign(Unopened::Cuda, "an IREE executable for CUDA"),
        b"VKE1" | b"SPVE" => foreign(Unopened::OtherGpu, "an IREE executable for Vulkan"),
        b"MTL1" | b"MEXE" => foreign(Unopened::OtherGpu, "an IREE executable for Metal"),
        b"WGSL" => foreign(Unopened::OtherGpu, "an IREE executable for WebGPU"),
        _ => return None,
    })
}

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    const WHAT: &str = "the IREE executable";
    let (name, has_header) = identifier(&span.bytes).unwrap_or_default();
    let buffer =
        if has_header { span.slice(HEADER_LEN, span.u64(8, WHAT)?, WHAT)? } else { span.clone() };
    let root = Table::root(&buffer)?;
    let executable = match name {
        b"HIP1" => hip(root)?,
        b"AMD1" => amdgpu(root)?,
        _ => rocm(root)?,
    };
    if executable.modules.is_empty() {
        return Err(buffer.damage(0, "the IREE executable holds no code object"));
    }
    buffer.check_room(executable.exports.iter().map(|export| export.name.len()), "export names")?;

    let mut exports = vec![Vec::new(); executable.modules.len()];
    for (ordinal, export) in executable.exports.into_iter().enumerate() {
        let missing = || export.name.damage(0, format!("export {ordinal} is in no code object"));
        let name = export.name.name(0, &export.name.bytes)?;
        exports.get_mut(export.module as usize).ok_or_else(missing)?.push(Export {
            ordinal,
            kernel: name.strip_suffix(".kd").unwrap_or(&name).to_owned(),
            dynamic_shared_bytes: export.dynamic_shared_bytes,
            block_size: export.block_size.map(dimensions),
        });
    }

    let place = if place.bundle.is_some() { place.clone() } else { place.clone().into_bundle() };
    for (index, (module, exports)) in executable.modules.into_iter().zip(exports).enumerate() {
        let id = executable.isa.clone().unwrap_or_else(|| format!("module {}", index + 1).into());
        parts.plain(Place { exports, ..place.entry(index, &id).into_final() }, Ok(module))?;
    }
    Ok(())
}

struct Executable {
    isa: Option<Arc<str>>,
    modules: Vec<Span>,
    exports: Vec<RawExport>,
}

struct RawExport {
    module: u32,
    name: Span,
    block_size: Option<[u8; 12]>,
    dynamic_shared_bytes: u32,
}

fn dimensions(bytes: [u8; 12]) -> [u32; 3] {
    std::array::from_fn(|axis| u32::from_le_bytes(bytes.as_chunks().0[axis]))
}

fn images(modules: Vec<Table>) -> Result<Vec<Span>> {
    modules.into_iter().map(|module| module.vector(0, 1)).collect()
}

fn hip(root: Table) -> Result<Executable> {
    let export = |table: Table| {
        Ok(RawExport {
            module: table.u32(0)?,
            name: table.vector(1, 1)?,
            block_size: table.inline(2)?,
            dynamic_shared_bytes: table.u32(3)?,
        })
    };
    let exports = root.tables(0)?.into_iter().map(export).collect::<Result<_>>()?;
    Ok(Executable { isa: None, modules: images(root.tables(1)?)?, exports })
}

/// Exports do not name their module here, and the compiler writes only one.
fn amdgpu(root: Table) -> Result<Executable> {
    let export = |table: Table| {
        let (name, block_size) = (table.vector(0, 1)?, table.inline(1)?);
        Ok(RawExport { module: 0, name, block_size, dynamic_shared_bytes: 0 })
    };
    let isa = root.vector(0, 1)?;
    let isa = Some(isa.name(0, &isa.bytes)?).filter(|isa| !isa.is_empty());
    let exports = root.tables(1)?.into_iter().map(export).collect::<Result<_>>()?;
    Ok(Executable { isa, modules: images(root.tables(2)?)?, exports })
}

/// The format until mid-2024: one code object, and a vector for each property of the exports.
fn rocm(root: Table) -> Result<Executable> {
    let (block_sizes, shared_sizes) = (root.vector(1, 12)?, root.vector(2, 4)?);
    let export = |(index, name): (u64, Span)| RawExport {
        module: 0,
        name,
        block_size: block_sizes.array(index * 12, "").ok(),
        dynamic_shared_bytes: shared_sizes.u32(index * 4, "").unwrap_or(0),
    };
    let exports = (0..).zip(root.strings(0)?).map(export).collect();
    Ok(Executable { isa: None, modules: vec![root.vector(3, 1)?], exports })
}
