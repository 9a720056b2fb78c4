//! The fat binaries of Intel's `ocloc`: an archive with a member for each device.

use object::LittleEndian as LE;
use object::elf::FileHeader64;
use object::read::archive::{ArchiveFile, ArchiveMember};
use object::read::elf::{FileHeader, SectionHeader};

use crate::Step;
use crate::Unopened;
use crate::archive;
use crate::foreign::Foreign;
use crate::node::{Parts, Place};
use crate::reader::{Result, Span};

/// The device of a member named `<pointer bits>.<device>`.
fn device(name: &str) -> Option<&str> {
    name.strip_prefix("64.").or_else(|| name.strip_prefix("32."))
}

fn name<'a>(member: &ArchiveMember<'a>) -> &'a str {
    str::from_utf8(member.name()).unwrap_or_default()
}

fn is_padding(name: &str) -> bool {
    name.strip_prefix("pad_").is_some_and(|number| number.parse::<u32>().is_ok())
}

pub(crate) fn is_fat(members: &[ArchiveMember]) -> bool {
    let is_device = |name: &str| {
        let extension = name.rsplit('.').next();
        device(name).is_some() && !matches!(extension, Some("o" | "obj" | "bc" | "hsaco"))
    };

    !members.is_empty()
        && members
            .iter()
            .map(name)
            .all(|name| is_device(name) || is_padding(name) || name == "generic_ir")
}

/// Whether an archive's first member has a name that a fat binary's may have.
pub(crate) fn may_be_fat(head: &[u8]) -> bool {
    let first = head.strip_prefix(archive::MAGIC).unwrap_or_default();
    ["64.", "32.", "pad_", "generic_ir"].iter().any(|name| first.starts_with(name.as_bytes()))
}

pub(crate) fn is_fat_archive(bytes: &[u8]) -> bool {
    let members = ArchiveFile::parse(bytes).and_then(|archive| archive.members().collect());
    members.is_ok_and(|members: Vec<_>| is_fat(&members))
}

pub(crate) fn entries(
    place: &Place,
    span: &Span,
    members: &[ArchiveMember],
    parts: &mut Parts,
) -> Result<()> {
    let bundle = place.clone().into_bundle().into_final();
    for (index, member) in members.iter().enumerate() {
        let (name, data) = (name(member), archive::data(span, member));
        if !is_padding(name) || data.is_err() {
            let target = device(name).map(str::to_owned);
            parts.plain(Place { target, ..bundle.entry(index, name) }, data)?;
        } else if index + 1 == members.len() {
            return Err(span.damage(span.len(), "the fat binary is cut short: it ends in padding"));
        }
    }
    Ok(())
}

/// Opens the ELF file around the SPIR-V that the driver compiles for a device with no member.
pub(crate) fn open_generic_ir(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    const SHT_OPENCL_SPIRV: u32 = 0xff00_0009;
    let data = &*span.bytes;
    let sections = FileHeader64::<LE>::parse(data)
        .and_then(|header| header.section_headers(LE, data))
        .map_err(|_| span.damage(0, "the ELF file around Intel's IR is cut or damaged"))?;
    for section in sections.iter().filter(|section| section.sh_type(LE).0 == SHT_OPENCL_SPIRV) {
        let module = span.slice(section.sh_offset(LE), section.sh_size(LE), "the SPIR-V module");
        parts.plain(place.join(Step::Section { name: "SPIRV Object".into() }), module)?;
    }
    if parts.list.is_empty() {
        parts.foreign(place, Foreign::unopened(Unopened::Format, "Intel IR that is not SPIR-V"));
    }
    Ok(())
}
