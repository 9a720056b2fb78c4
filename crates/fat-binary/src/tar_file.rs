//! Tar archives, plain or compressed whole, and so the contents of `.deb` and `.conda` packages.
//!
//! A tar has no directory, so it is read in order and handed on in batches. Memory then follows
//! the largest member, and not the whole archive.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use infer::archive::{is_gz, is_tar, is_xz, is_zst};
use liblzma::stream::{CONCATENATED, Stream};
use object::read::archive::ArchiveFile;

use crate::foreign::Foreign;
use crate::limits::{MAX_TAR_HEADER_BYTES, MAX_WINDOW_LOG, PART_COST_BYTES, TAR_BATCH_BYTES};
use crate::node::{Part, Parts, Place};
use crate::packed::{self, past_allowance};
use crate::reader::{Result, Span};
use crate::{Damage, Step, Unopened, archive, format};

const BLOCK: usize = 512;

const SPARSE: Foreign = Foreign::unopened(Unopened::Packed, "a sparse tar member");
const TRAILER: Foreign = Foreign::unopened(Unopened::Packed, "data after the end of a tar archive");

/// Whether a file that starts so may turn out to be a tar.
pub(crate) fn may_start(head: &[u8]) -> bool {
    is_header(head) || is_gz(head) || is_zst(head) || is_xz(head)
}

/// The oldest tars have no magic, and only their checksum tells.
fn is_header(head: &[u8]) -> bool {
    let Some(block) = head.get(..BLOCK) else { return is_tar(head) };
    let mut header = tar::Header::from_byte_slice(block).clone();
    let Ok(stated) = header.cksum() else { return false };
    header.set_cksum();
    is_tar(block) || header.cksum().is_ok_and(|sum| sum == stated)
}

/// The tar that a file is, or that holds the files of a Debian package.
pub(crate) fn find(span: &Span) -> Option<Span> {
    let span = debian_data(span).unwrap_or_else(|| span.clone());
    is_header(&head(&span)?).then_some(span)
}

/// Whether a compressed file holds binary data of no known format, as a `.pkl.gz` does. Unpacked,
/// it would be passed over. Text may be IR.
pub(crate) fn holds_unknown_data(span: &Span) -> bool {
    // 0xef, 0xfe and 0xff start the byte-order marks.
    let is_binary = |head: &[u8]| matches!(head, [0x80..0xef, ..]);
    let is_unknown =
        |head: &[u8]| format::sniff(head).is_none() && Foreign::package(head).is_none();
    head(span).is_some_and(|head| is_binary(&head) && is_unknown(&head))
}

/// The first block of a file that may be a tar, decompressed.
fn head(span: &Span) -> Option<Vec<u8>> {
    if !may_start(&span.bytes) {
        return None;
    }
    let mut head = Vec::new();
    // What was read before an error is enough to tell, and the error is met again.
    _ = decoder(&span.bytes, &Cell::new(0)).ok()?.take(BLOCK as u64).read_to_end(&mut head);
    Some(head)
}

fn debian_data(span: &Span) -> Option<Span> {
    if !is_debian(&span.bytes) {
        return None;
    }
    let members = ArchiveFile::parse(&*span.bytes).ok()?.members();
    let data = members.map_while(Result::ok).find(|member| member.name().starts_with(b"data.tar"));
    archive::data(span, &data?).ok()
}

pub(crate) fn is_debian(bytes: &[u8]) -> bool {
    bytes.strip_prefix(archive::MAGIC).is_some_and(|rest| rest.starts_with(b"debian-binary"))
}

fn decoder<'a>(bytes: &'a [u8], used: &'a Cell<usize>) -> io::Result<Box<dyn Read + 'a>> {
    let source = Source { bytes, used };
    Ok(if is_gz(bytes) {
        Box::new(flate2::bufread::MultiGzDecoder::new(source))
    } else if is_zst(bytes) {
        let mut decoder = zstd::Decoder::with_buffer(source)?;
        decoder.window_log_max(MAX_WINDOW_LOG)?;
        Box::new(decoder)
    } else if is_xz(bytes) {
        let stream = Stream::new_stream_decoder(1 << MAX_WINDOW_LOG, CONCATENATED)?;
        Box::new(liblzma::bufread::XzDecoder::new_stream(source, stream))
    } else {
        Box::new(source)
    })
}

/// The stored bytes, and how many of them a decoder has used.
struct Source<'a> {
    bytes: &'a [u8],
    used: &'a Cell<usize>,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|&len| self.consume(len))
    }
}

impl BufRead for Source<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        Ok(&self.bytes[self.used.get()..])
    }

    fn consume(&mut self, len: usize) {
        self.used.update(|used| used + len);
    }
}

/// Decompressed bytes, which fail at an early end and past `room`. The `tar` crate would take an
/// early end for a proper one, and keeps a long name in memory whatever its size.
struct Capped<'a> {
    decoder: Box<dyn Read + 'a>,
    room: &'a Cell<u64>,
}

impl Read for Capped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.decoder.read(buffer)?;
        if len == 0 && !buffer.is_empty() {
            return Err(io::Error::other("it ends early"));
        }
        let too_long = || io::Error::other("a member's header is longer than the cap");
        self.room.set(self.room.get().checked_sub(len as u64).ok_or_else(too_long)?);
        Ok(len)
    }
}

/// Takes members, their total size, and how many bytes may be decompressed from inside them.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Vec<Part>, u64, u64);

/// Shows `visit` the members of the tar that [`find`] gave, and any damage after them.
pub(crate) fn read(place: &Place, span: &Span, allowance: u64, visit: Visit) {
    let used = Cell::new(0);
    let (own, nested) = (allowance / 2, allowance - allowance / 2);
    let parts = Parts::new(own);
    let mut reader = Reader { place, span, used: &used, parts, size: 0, nested, shared: 0, visit };
    let outcome = reader.members();
    reader.parts.report(place, outcome);
    reader.hand_on(span.len(), reader.parts.allowance);
}

struct Reader<'a, 'v> {
    place: &'a Place,
    span: &'a Span,
    used: &'a Cell<usize>,
    /// The batch. Its allowance is what the archive itself may still expand to.
    parts: Parts,
    /// The bytes in the batch.
    size: u64,
    /// The allowance for containers among the members, shared out by stored size.
    nested: u64,
    /// The stored bytes whose share has been handed on.
    shared: u64,
    visit: Visit<'v>,
}

impl Reader<'_, '_> {
    fn members(&mut self) -> Result<()> {
        let (span, used, room) = (self.span, self.used, Cell::new(MAX_TAR_HEADER_BYTES));
        let damage = |error: io::Error| {
            span.damage(used.get() as u64, format!("the tar archive is cut or damaged: {error}"))
        };
        let decoder = decoder(&span.bytes, used).map_err(damage)?;
        let mut archive = tar::Archive::new(Capped { decoder, room: &room });
        for (index, entry) in archive.entries().map_err(damage)?.enumerate() {
            let mut entry = entry.map_err(damage)?;
            let (at, size, kind) = (used.get() as u64, entry.size(), entry.header().entry_type());
            span.count(at, index as u64 + 1, 0, "members")?;
            self.charge(MAX_TAR_HEADER_BYTES - room.get() + PART_COST_BYTES)?;
            self.charge(size)?;
            room.set(size);
            if self.size != 0 && self.size + size > TAR_BATCH_BYTES {
                // A batch may have taken next to no stored bytes, and still needs some allowance.
                self.hand_on(at, TAR_BATCH_BYTES.min(self.parts.allowance / 2));
            }

            let path = entry.path_bytes();
            let name = span.name(at, path.strip_prefix(b"./").unwrap_or(&path))?;
            let place = self.place.join(Step::ZipMember { index, name });
            let is_sparse = kind.is_gnu_sparse() || is_pax_sparse(&mut entry);
            if !is_sparse && (kind.is_file() || kind.is_contiguous()) {
                let mut bytes = packed::buffer(&span.tail(at), size)?;
                entry.read_to_end(&mut bytes).map_err(damage)?;
                self.parts.plain(place, Ok(Span::whole(bytes.into())))?;
                self.size += size;
            } else {
                io::copy(&mut entry, &mut io::sink()).map_err(damage)?;
                if is_sparse {
                    self.parts.push(span.offset + at, Part::Item(place.foreign(SPARSE)))?;
                }
            }
            room.set(MAX_TAR_HEADER_BYTES);
        }
        self.trailer(archive.into_inner().decoder, damage)
    }

    /// Reads to the end of the stream, where its checksum is.
    fn trailer(&mut self, mut rest: impl Read, damage: impl Fn(io::Error) -> Damage) -> Result<()> {
        let zeros = vec![0; 1 << 16];
        let (mut chunk, mut has_data) = (zeros.clone(), false);
        while let len @ 1.. = rest.read(&mut chunk).map_err(&damage)? {
            self.charge(len as u64)?;
            has_data |= chunk[..len] != zeros[..len];
        }
        if has_data {
            self.parts.foreign(self.place, TRAILER);
        }
        Ok(())
    }

    fn charge(&mut self, size: u64) -> Result<()> {
        let left = self.parts.allowance;
        let refuse = || past_allowance(&self.span.tail(self.used.get() as u64), size, left);
        self.parts.allowance = left.checked_sub(size).ok_or_else(refuse)?;
        Ok(())
    }

    /// Ends a batch at the stored byte `end`, and moves `extra` of the archive's allowance to it.
    fn hand_on(&mut self, end: u64, extra: u64) {
        let stored = end - std::mem::replace(&mut self.shared, end);
        let share = u128::from(self.nested) * u128::from(stored) / u128::from(self.span.len());
        self.parts.allowance -= extra;
        let parts = std::mem::take(&mut self.parts.list);
        let paid = parts.len() as u64 * PART_COST_BYTES;
        (self.visit)(parts, std::mem::take(&mut self.size), share as u64 + extra + paid);
    }
}

/// GNU tar marks a sparse file in the pax format only by its extended header.
fn is_pax_sparse(entry: &mut tar::Entry<impl Read>) -> bool {
    let is_file = entry.header().entry_type().is_file();
    let keys = is_file.then(|| entry.pax_extensions().ok().flatten()).flatten();
    keys.into_iter().flatten().flatten().any(|key| key.key_bytes().starts_with(b"GNU.sparse."))
}
