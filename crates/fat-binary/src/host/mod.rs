//! Host files: finds the sections that hold device code, whatever the file's format.

pub(crate) mod coff;
pub(crate) mod elf;
mod embedded;
mod image_length;
mod sycl;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::foreign::CUDA;
use crate::limits::MAX_DEVICE_SECTIONS;
use crate::node::{Part, Parts, Place};
use crate::reader::{Result, Span};
use crate::{Content, Host, Step, bundle, kpack, offload_binary};

/// Where DPC++'s `-flink-huge-device-code` moves the images.
const SYCL_HUGE_SECTION: &str = "OFFLOAD_DEVICE_CODE";

pub(crate) fn is_sycl_section(name: &str) -> bool {
    name == SYCL_HUGE_SECTION
        || name.as_bytes().strip_prefix(bundle::MAGIC).is_some_and(|id| id.starts_with(b"sycl"))
}

/// Whether a host file's section of this name holds GPU code, or says where that is.
pub fn is_device_section(name: &[u8]) -> bool {
    Role::of(name).is_some()
}

/// What a section is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Bundles,
    /// A record for each translation unit, pointing at its bundle.
    Registrations,
    /// The code for one target, which the rest of the section's name gives.
    Entry,
    OffloadBinaries,
    SyclTable,
    KpackReference,
    Cuda,
}

impl Role {
    /// PE files cut names to eight bytes. `.llvmbc` and `.llvm.lto` have no role: the bundle in
    /// their bitcode is a copy of the one beside them.
    fn of(name: &[u8]) -> Option<Self> {
        Some(match name {
            b".hip_fatbin" | b".hip_fat" => Self::Bundles,
            b".hipFatBinSegment" | b".hipFatB" => Self::Registrations,
            b".llvm.offloading" | b".llvm.offloading.relocatable" | b".llvm.of" => {
                Self::OffloadBinaries
            }
            b".tgtimg" => Self::SyclTable,
            b".rocm_kpack_ref" | b".kpackrf" => Self::KpackReference,
            b".nv_fatbin" | b".nv_fatb" | b"__nv_relfatbin" => Self::Cuda,
            _ if name == SYCL_HUGE_SECTION.as_bytes() => Self::Entry,
            _ if name == b"__CLANG_" || name.starts_with(bundle::MAGIC) => Self::Entry,
            _ => return None,
        })
    }
}

struct Section {
    role: Role,
    name: Arc<str>,
    /// Its position in the section table.
    index: usize,
    /// What a pointer to its start resolves to.
    address: u64,
    /// Whether it is part of the running program.
    is_loaded: bool,
    /// `None` if it takes no room in the file.
    data: Option<Span>,
}

/// The pointers at an offset in each record of a section, given the record size and that offset.
/// One that is filled in from another file is `None`.
type Pointers<'a> = &'a dyn Fn(&Section, u64, u64) -> Vec<Option<u64>>;

/// A host file, reduced to what matters here.
struct File<'a> {
    description: String,
    is_object: bool,
    sections: Vec<Section>,
    /// Where else images may be embedded.
    data: Vec<embedded::Data<'a>>,
    pointers: Pointers<'a>,
}

impl File<'_> {
    fn with_role(&self, role: Role) -> impl Iterator<Item = (&Section, &Span)> {
        let sections = self.sections.iter().filter(move |section| section.role == role);
        sections.filter_map(|section| Some((section, section.data.as_ref()?)))
    }
}

fn add_section(sections: &mut Vec<Section>, section: Section, file: &Span) -> Result<()> {
    if sections.len() == MAX_DEVICE_SECTIONS {
        let cause = format!("more sections hold GPU code than the cap of {MAX_DEVICE_SECTIONS}");
        return Err(file.damage(0, cause));
    }
    sections.push(section);
    Ok(())
}

/// Adds the file's device code to `parts`, and the file itself ahead of that.
fn open(file: &File, place: &Place, span: &Span, parts: &mut Parts) {
    let outcome = device_code(file, place, span, parts);
    parts.report(place, outcome);
    let outcome = embedded::search(&file.data, place, span, parts);
    parts.report(place, outcome);
    let lost_code = |section: &Section| section.role == Role::Bundles && section.data.is_none();
    let holds_code = !parts.list.is_empty();
    let remark = if holds_code {
        ""
    } else if file.sections.iter().any(lost_code) {
        " whose GPU code was stripped"
    } else {
        " with no GPU code"
    };
    let host = Host {
        bytes: span.bytes.clone(),
        description: format!("{}{remark}", file.description),
        format: file.description.clone(),
        is_object: file.is_object,
        holds_code,
    };
    parts.list.insert(0, Part::Item(place.item(Content::Host(host))));
}

fn device_code(file: &File, place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    let stored = file.sections.iter().filter_map(|section| section.data.as_ref());
    span.check_room(stored.map(Span::len), "sections")?;

    let within =
        |place: &Place, section: &Section| place.join(Step::Section { name: section.name.clone() });
    let finished = place.clone().into_final();
    let own_bundle = if file.is_object { place } else { &finished }.clone().into_bundle();
    let is_packed = file.with_role(Role::KpackReference).next().is_some();
    let mut bundles = bundle::Sequence::default();
    let mut bundle_addresses = BTreeSet::new();
    let mut sycl = sycl::Images::new(file);
    let mut entries = 0;

    for section in &file.sections {
        let Some(data) = &section.data else { continue };
        match section.role {
            Role::Bundles => {
                let (place, before) = (within(&finished, section), bundles.offsets.len());
                bundles.read(&place, data, parts)?;
                let found = &bundles.offsets[before..];
                if found.is_empty() && data.len() != 0 && !is_packed {
                    parts.report(&place, Err(data.damage(0, "the section holds only zeros")));
                }
                let address = |offset| section.address.wrapping_add(offset - data.offset);
                bundle_addresses.extend(found.iter().map(address));
            }
            Role::Entry if section.is_loaded => {
                sycl.read(&within(&finished, section), section.address, data, parts)?;
            }
            Role::Entry => {
                let id = section.name.get(bundle::MAGIC.len()..).unwrap_or(&section.name);
                // The host's entry is one byte that stands for the object itself.
                if !id.starts_with("host-") {
                    parts.plain(own_bundle.entry(entries, id), Ok(data.clone()))?;
                    entries += 1;
                }
            }
            Role::OffloadBinaries => {
                let place = within(&own_bundle, section);
                let outcome = offload_binary::read(&place, data, parts);
                parts.report(&place, outcome);
            }
            Role::KpackReference => {
                let content =
                    kpack::reference(data).map_or_else(Content::Damage, Content::Reference);
                parts.item(&within(place, section), content);
            }
            Role::Cuda => parts.foreign(&within(place, section), CUDA),
            Role::Registrations | Role::SyclTable => {}
        }
    }
    sycl.finish()?;
    if is_packed { Ok(()) } else { check_registrations(file, &bundle_addresses) }
}

/// Fails if the file registers a bundle that was not found.
///
/// Records may outnumber bundles in a sound file: with `-fgpu-rdc` they all point at the same one.
fn check_registrations(file: &File, bundle_addresses: &BTreeSet<u64>) -> Result<()> {
    const RECORD: u64 = 24;
    const POINTER: u64 = 8;
    let Some((table, data)) = file.with_role(Role::Registrations).next() else { return Ok(()) };
    let found = bundle_addresses.len();
    if data.len() / RECORD <= found as u64 {
        return Ok(());
    }
    let registered: BTreeSet<u64> =
        (file.pointers)(table, RECORD, POINTER).into_iter().flatten().collect();
    if registered.is_subset(bundle_addresses) {
        return Ok(());
    }
    let (name, registered) = (&table.name, registered.len());
    let cause = format!("the bundle count is {registered} by {name}, but {found} could be found");
    Err(data.damage(0, cause))
}

/// The pointers as they stand in the section's bytes, where zero is one not yet filled in.
fn stored_pointers(section: &Section, record: u64, field: u64) -> Vec<Option<u64>> {
    let Some(data) = &section.data else { return Vec::new() };
    let pointer = |index| data.u64(index * record + field, "").ok().filter(|&value| value != 0);
    (0..data.len() / record).map(pointer).collect()
}

/// `an x86-64 ELF object`, from the processor's name with its article.
fn describe(processor: Option<&str>, machine: u16, format: &str) -> String {
    match processor {
        Some(processor) => format!("{processor} {format}"),
        None => format!("a machine-{machine} {format}"),
    }
}
