//! Bounds-checked reads that know their place in the file.

use std::sync::Arc;

use bytes::Bytes;

use crate::Damage;
use crate::limits::{MAX_NAME_BYTES, MAX_PARTS};

pub(crate) type Result<T, E = Damage> = std::result::Result<T, E>;

/// A run of bytes, and its offset in the innermost file or decompressed buffer.
///
/// Positions are `u64` because they come from the file. `what` names the thing being read.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub(crate) bytes: Bytes,
    pub(crate) offset: u64,
}

impl Span {
    pub(crate) fn whole(bytes: Bytes) -> Self {
        Self { bytes, offset: 0 }
    }

    pub(crate) fn len(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub(crate) fn damage(&self, at: u64, cause: impl Into<String>) -> Damage {
        Damage::new(self.offset + at.min(self.len()), cause)
    }

    /// Everything from `at` on, which is nothing if that is past the end.
    pub(crate) fn tail(&self, at: u64) -> Self {
        let at = at.min(self.len());
        Self { bytes: self.bytes.slice(at as usize..), offset: self.offset + at }
    }

    pub(crate) fn get(&self, at: u64, len: u64, what: &str) -> Result<&[u8]> {
        match at.checked_add(len) {
            Some(end) if end <= self.len() => Ok(&self.bytes[at as usize..end as usize]),
            _ if at > self.len() => {
                let beyond = at - self.len();
                Err(self.damage(at, format!("{what} starts {beyond} bytes past the end")))
            }
            _ => {
                let left = self.len() - at;
                Err(self.damage(at, format!("{what} is cut short: {left} of {len} bytes")))
            }
        }
    }

    pub(crate) fn slice(&self, at: u64, len: u64, what: &str) -> Result<Self> {
        let bytes = self.bytes.slice_ref(self.get(at, len, what)?);
        Ok(Self { bytes, offset: self.offset + at })
    }

    pub(crate) fn array<const N: usize>(&self, at: u64, what: &str) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.get(at, N as u64, what)?);
        Ok(array)
    }

    pub(crate) fn u16(&self, at: u64, what: &str) -> Result<u16> {
        self.array(at, what).map(u16::from_le_bytes)
    }

    pub(crate) fn u32(&self, at: u64, what: &str) -> Result<u32> {
        self.array(at, what).map(u32::from_le_bytes)
    }

    pub(crate) fn u64(&self, at: u64, what: &str) -> Result<u64> {
        self.array(at, what).map(u64::from_le_bytes)
    }

    /// The string at `at`. One that is too long to be a name is cut just past the cap.
    pub(crate) fn c_string(&self, at: u64, what: &str) -> Result<&[u8]> {
        let len = self.len().saturating_sub(at).clamp(1, MAX_NAME_BYTES as u64 + 1);
        let window = self.get(at, len, what)?;
        Ok(&window[..memchr::memchr(0, window).unwrap_or(window.len())])
    }

    /// The first position from `at` on that is not zero padding.
    pub(crate) fn skip_zeros(&self, at: u64) -> Option<u64> {
        let rest = self.bytes.get(usize::try_from(at).ok()?..)?;
        rest.iter().position(|&byte| byte != 0).map(|zeros| at + zeros as u64)
    }

    /// Checks a count found at `at` against the cap, and against the room its records need.
    pub(crate) fn count(&self, at: u64, count: u64, record: u64, what: &str) -> Result<usize> {
        if count > MAX_PARTS as u64 {
            Err(self.damage(at, format!("{count} {what} are more than the cap of {MAX_PARTS}")))
        } else if count * record > self.len() {
            Err(self.damage(at, format!("{count} {what} cannot fit in {} bytes", self.len())))
        } else {
            Ok(count as usize)
        }
    }

    /// Checks that pieces of these lengths fit side by side. Without this, pieces that share
    /// their bytes could make a small file cost any amount of work.
    pub(crate) fn check_room(&self, lens: impl Iterator<Item = u64>, what: &str) -> Result<u64> {
        self.check_total(lens, self.len(), what)
    }

    /// [`Self::check_room`] for bytes that expand to `room`.
    pub(crate) fn check_total(
        &self,
        lens: impl Iterator<Item = u64>,
        room: u64,
        what: &str,
    ) -> Result<u64> {
        let total = lens.fold(0, u64::saturating_add);
        if total > room {
            let cause = format!("{what} overlap: they total {total} bytes, in {room}");
            return Err(self.damage(0, cause));
        }
        Ok(total)
    }

    /// Checks a name found at `at` against the cap.
    pub(crate) fn name(&self, at: u64, name: &[u8]) -> Result<Arc<str>> {
        if name.len() > MAX_NAME_BYTES {
            let cause = format!("a name is longer than the cap of {MAX_NAME_BYTES} bytes");
            return Err(self.damage(at, cause));
        }
        Ok(String::from_utf8_lossy(name).into())
    }
}
