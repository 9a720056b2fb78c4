//! `ar` archives: GNU, BSD and COFF, thin or not.

use std::path::PathBuf;

use object::read::archive::{ArchiveFile, ArchiveMember};

use crate::format::has_magic;
use crate::node::{Part, Parts, Place};
use crate::reader::{Result, Span};
use crate::{Content, Reference, Step, intel, tar_file};

pub(crate) const MAGIC: &[u8] = b"!<arch>\n";
const MAGIC_LEN: u64 = MAGIC.len() as u64;

/// Whether `bytes` start an archive, thin or not.
pub fn is_archive(bytes: &[u8]) -> bool {
    has_magic(bytes, MAGIC) || is_thin_archive(bytes)
}

/// Whether `bytes` start a thin archive, which names its members and does not hold them.
pub fn is_thin_archive(bytes: &[u8]) -> bool {
    has_magic(bytes, b"!<thin>\n")
}

pub(crate) fn open(place: &Place, span: &Span, parts: &mut Parts) -> Result<()> {
    let damage = |at, error| span.damage(at, format!("the archive is cut or damaged: {error}"));
    let archive = ArchiveFile::parse(&*span.bytes).map_err(|error| damage(0, error))?;
    let is_member = matches!(place.origin.steps().last(), Some(Step::ArchiveMember { .. }));
    if archive.is_thin() && is_member {
        // Archivers flatten these, and following them could lead round in a circle.
        return Err(span.damage(0, "a thin archive cannot be a member of an archive"));
    }

    let mut members = Vec::new();
    let mut end = MAGIC_LEN;
    let listed = archive.members().try_for_each(|member| {
        let member = member.map_err(|error| damage(end, error))?;
        span.count(end, members.len() as u64 + 1, 0, "archive members")?;
        span.name(end, member.name())?;
        if let (offset @ 1.., size) = member.file_range() {
            end = offset.saturating_add(size);
        }
        members.push(member);
        Ok(())
    });

    if !archive.is_thin() && intel::is_fat(&members) {
        intel::entries(place, span, &members, parts)?;
    } else {
        files(place, span, &members, parts)?;
    }
    listed?;
    let is_data = |member: &ArchiveMember| member.name().starts_with(b"data.tar");
    if tar_file::is_debian(&span.bytes) && !members.iter().any(is_data) {
        return Err(span.damage(span.len(), "the Debian package is cut short: it has no data.tar"));
    }
    check_symbol_table(&archive, span)
}

pub(crate) fn data(span: &Span, member: &ArchiveMember) -> Result<Span> {
    let (offset, size) = member.file_range();
    span.slice(offset, size, "the archive member")
}

fn files(place: &Place, span: &Span, members: &[ArchiveMember], parts: &mut Parts) -> Result<()> {
    for (index, member) in members.iter().enumerate() {
        let name = span.name(0, member.name())?;
        let place = place.join(Step::ArchiveMember { index, name });
        if member.is_thin() {
            let reference = Reference::ThinMember { path: path(member.name()) };
            parts.push(span.offset, Part::Item(place.item(Content::Reference(reference))))?;
        } else {
            parts.plain(place, data(span, member).map(|data| Span::whole(data.bytes)))?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn path(name: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into()
}

#[cfg(not(unix))]
fn path(name: &[u8]) -> PathBuf {
    String::from_utf8_lossy(name).into_owned().into()
}

/// An archive cut between two members looks whole, but for the symbols of the lost ones.
fn check_symbol_table(archive: &ArchiveFile, span: &Span) -> Result<()> {
    let damage = |error| span.damage(MAGIC_LEN, format!("the symbol table is damaged: {error}"));
    for symbol in archive.symbols().map_err(damage)?.into_iter().flatten() {
        let offset = symbol.map_err(damage)?.offset().0;
        span.get(offset, 1, "a member that the symbol table lists")?;
    }
    Ok(())
}
