//! The kernel names that a HIP host file registers with the runtime.

use ::object::{Object as _, ObjectSection};
use memchr::memmem;
use rustc_hash::FxHashSet;

use super::Library;
use crate::collections::unique;
use crate::host::HostElf;
use crate::{files, limits};

impl Library<'_> {
    /// The kernels that its host code registers and that none of its bundles holds, up to a cap.
    ///
    /// They are found by their launch stubs, so only in an ELF file on disk that has symbols for
    /// them. The file is read again.
    pub fn unmatched_kernels(&self) -> Vec<Vec<u8>> {
        let is_host = self.objects().any(|object| object.is_bundled());
        let file = self.file.as_ref().filter(|file| is_host && file.is_whole_file());
        let path = file.map(|file| file.path()).filter(|path| path.is_file() && *path != "-");
        let bytes = path.and_then(|path| files::read_file(path).ok());
        bytes.and_then(|bytes| self.unmatched_in(&bytes)).unwrap_or_default()
    }

    fn unmatched_in(&self, bytes: &[u8]) -> Option<Vec<Vec<u8>>> {
        let elf = HostElf::parse(bytes)?;
        let mut names = elf.stubs().peekable();
        names.peek()?;
        // `-fgpu-rdc` gives a static kernel a suffix, after a dot.
        let kernels = self.objects().flat_map(|object| &object.kernels);
        let held: FxHashSet<_> =
            kernels.filter_map(|k| k.symbol.split(|&b| b == b'.').next()).collect();
        let unmatched = names.filter(|name| !held.contains(&name[..]));
        let mut unmatched = unique(unmatched.take(limits::UNMATCHED_STUBS));
        // The two passes may mangle a type differently, and then the host registers the device's
        // spelling. So a name counts only if it is among the host's strings too.
        let strings = elf.0.sections().filter(|s| s.name().is_ok_and(|n| n.starts_with(".rodata")));
        let mut room = bytes.len();
        let strings: Vec<_> = strings
            .filter_map(|section| section.data().ok())
            // The sections of a damaged file may overlap, and repeat it many times.
            .map_while(|data| {
                room = room.checked_sub(data.len())?;
                Some(data)
            })
            .collect();
        unmatched.retain(|name| {
            let string = [name, &b"\0"[..]].concat();
            strings.iter().any(|data| memmem::find(data, &string).is_some())
        });
        Some(unmatched)
    }
}
