//! Compressed bytes, and their decompression into a buffer of checked size.

use bytes::Bytes;
use flate2::{Decompress, FlushDecompress, Status};
use md5::{Digest, Md5};
use zstd::zstd_safe;

use crate::limits::{MAX_UNPACKED_BYTES, PAGED_BYTES, RELEASED_BYTES};
use crate::reader::{Result, Span};
use crate::{Damage, Pager};

pub(crate) const ZSTD_MAGIC: &[u8] = b"\x28\xB5\x2F\xFD";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Codec {
    Stored,
    Deflate,
    Zlib,
    Zstd,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Checksum {
    None,
    Crc32(u32),
    Md5Prefix([u8; 8]),
}

#[derive(Clone, Debug)]
pub(crate) struct Packed {
    pub(crate) stream: Span,
    pub(crate) codec: Codec,
    /// The size that the container claims for the decompressed bytes.
    pub(crate) size: u64,
    pub(crate) checksum: Checksum,
}

impl Packed {
    /// The zstd frame that `span` starts with. Without a `size`, the frame's own is taken.
    pub(crate) fn zstd_frame(span: &Span, size: Option<u64>) -> Result<Self> {
        let stream = span.slice(0, stream_len(span, Codec::Zstd, 0)?, "the zstd frame")?;
        let own_size = zstd_safe::get_frame_content_size(&stream.bytes).ok().flatten();
        let size = size.or(own_size).ok_or_else(|| span.damage(0, "the zstd frame has no size"))?;
        Ok(Self { stream, codec: Codec::Zstd, size, checksum: Checksum::None })
    }

    /// The start of a zip member; `None` for the other streams, which always hold GPU code.
    pub(crate) fn head(&self, len: usize) -> Option<Bytes> {
        match self.codec {
            Codec::Stored => Some(self.stream.bytes.clone()),
            Codec::Deflate => {
                let mut head = Vec::with_capacity(self.size.min(len as u64) as usize);
                let mut inflater = Decompress::new(false);
                inflater
                    .decompress_vec(&self.stream.bytes, &mut head, FlushDecompress::None)
                    .ok()?;
                (head.len() as u64 >= self.size.min(len as u64)).then(|| head.into())
            }
            Codec::Zlib | Codec::Zstd => None,
        }
    }

    pub(crate) fn unpack(&self) -> Result<Bytes> {
        let bytes = match self.codec {
            Codec::Stored => self.stream.bytes.clone(),
            Codec::Deflate | Codec::Zlib => self.inflate()?.into(),
            Codec::Zstd => {
                let mut buffer = buffer(&self.stream, self.size)?;
                zstd_safe::decompress(&mut buffer, &self.stream.bytes)
                    .map_err(|code| zstd_damage(&self.stream, code))?;
                buffer.into()
            }
        };
        let intact = match self.checksum {
            Checksum::None => true,
            Checksum::Crc32(expected) => {
                let mut crc = flate2::Crc::new();
                crc.update(&bytes);
                crc.sum() == expected
            }
            Checksum::Md5Prefix(expected) => Md5::digest(&bytes).starts_with(&expected),
        };
        self.confirm(bytes.len() as u64, intact).map(|()| bytes)
    }

    /// Holds a zip member to its size and checksum, without keeping its bytes.
    pub(crate) fn verify(&self) -> Result<()> {
        let (Codec::Deflate, Checksum::Crc32(expected)) = (self.codec, self.checksum) else {
            return self.unpack().map(drop);
        };
        self.inflate_member(expected, |_, _| ())
    }

    /// A very large zip member as `pager` holds it; `None` for other data, or if the pager fails.
    pub(crate) fn unpack_paged(&self, pager: &dyn Pager) -> Option<Result<Bytes>> {
        let (Codec::Deflate, Checksum::Crc32(expected), PAGED_BYTES..=MAX_UNPACKED_BYTES) =
            (self.codec, self.checksum, self.size)
        else {
            return None;
        };
        let mut outcome = Ok(());
        let stored = pager.store(&mut |out| {
            let (mut written, mut released) = (Ok(()), 0);
            outcome = self.inflate_member(expected, |chunk, read| {
                if written.is_ok() {
                    written = out.write_all(chunk);
                }
                if read - released >= RELEASED_BYTES {
                    pager.release(&self.stream.bytes[released..read]);
                    released = read;
                }
            });
            written
        });
        outcome.map(|()| stored.ok()).transpose()
    }

    /// Passes on each chunk of a zip member, with the length of the stream that has been read.
    fn inflate_member(&self, expected: u32, mut sink: impl FnMut(&[u8], usize)) -> Result<()> {
        let (mut crc, mut size) = (flate2::Crc::new(), 0);
        inflate(&self.stream, self.codec, self.size, |chunk, read| {
            crc.update(chunk);
            size += chunk.len() as u64;
            sink(chunk, read);
        })?;
        self.confirm(size, crc.sum() == expected)
    }

    fn confirm(&self, size: u64, matches_checksum: bool) -> Result<()> {
        if size != self.size {
            let cause = format!("the data does not decompress to its stated {} bytes", self.size);
            return Err(self.stream.damage(0, cause));
        }
        if !matches_checksum {
            return Err(self.stream.damage(0, "the data does not match its checksum"));
        }
        Ok(())
    }

    fn inflate(&self) -> Result<Vec<u8>> {
        let mut buffer = buffer(&self.stream, self.size)?;
        inflate(&self.stream, self.codec, self.size, |chunk, _| buffer.extend_from_slice(chunk))?;
        Ok(buffer)
    }
}

/// Address space for a claimed size. Only the pages that the stream fills become memory.
pub(crate) fn buffer(stream: &Span, size: u64) -> Result<Vec<u8>> {
    let refuse =
        |why: &str| stream.damage(0, format!("the data claims to expand to {size} bytes, {why}"));
    if size > MAX_UNPACKED_BYTES {
        return Err(refuse(&format!("more than the cap of {MAX_UNPACKED_BYTES}")));
    }
    let mut buffer = Vec::new();
    // The spare byte shows a stream that runs on past its claim.
    let size = usize::try_from(size + 1).unwrap_or(usize::MAX);
    buffer.try_reserve_exact(size).map_err(|_| refuse("more than there is memory for"))?;
    Ok(buffer)
}

/// The length of the stream that `span` starts with, where no header gives it.
pub(crate) fn stream_len(span: &Span, codec: Codec, size: u64) -> Result<u64> {
    if codec == Codec::Zstd {
        let len = zstd_safe::find_frame_compressed_size(&span.bytes);
        return len.map(|len| len as u64).map_err(|code| zstd_damage(span, code));
    }
    inflate(span, codec, size, |_, _| ())
}

/// Passes at most `limit` inflated bytes to `sink`, and returns the length of the stream.
fn inflate(
    span: &Span,
    codec: Codec,
    limit: u64,
    mut sink: impl FnMut(&[u8], usize),
) -> Result<u64> {
    let mut inflater = Decompress::new(codec == Codec::Zlib);
    let mut chunk = vec![0; limit.clamp(1, 1 << 18) as usize];
    loop {
        let (read, written) = (inflater.total_in(), inflater.total_out());
        let status = inflater
            .decompress(&span.bytes[read as usize..], &mut chunk, FlushDecompress::None)
            .map_err(|_| span.damage(inflater.total_in(), "the deflate stream is damaged"))?;
        if inflater.total_out() > limit {
            return Err(
                span.damage(read, format!("the data expands past its stated {limit} bytes"))
            );
        }
        sink(&chunk[..(inflater.total_out() - written) as usize], inflater.total_in() as usize);
        if status == Status::StreamEnd {
            return Ok(inflater.total_in());
        }
        if (read, written) == (inflater.total_in(), inflater.total_out()) {
            return Err(span.damage(read, "the deflate stream is cut short"));
        }
    }
}

pub(crate) fn past_allowance(stream: &Span, size: u64, left: u64) -> Damage {
    let cause = format!(
        "the data claims to expand to {size} bytes, more than the {left} left under the cap for \
         an input of this size"
    );
    stream.damage(0, cause)
}

fn zstd_damage(span: &Span, code: usize) -> Damage {
    span.damage(0, format!("the zstd stream is damaged: {}", zstd_safe::get_error_name(code)))
}
