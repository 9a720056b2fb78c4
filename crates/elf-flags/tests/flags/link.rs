//! A link of bare ELF headers, as one line of text. `cargo xtask oracle flags` uses this file too.

use elf_flags::{Header, Lld, Merge};

/// `22 - 2,1,e0,1,40,3,53f 2,1,3e,1,0,0,0`: lld's release, `-m` or `-`, then a [`File`] for each input.
pub(crate) struct Link {
    pub(crate) release: u32,
    pub(crate) has_emulation: bool,
    pub(crate) files: Vec<File>,
}

/// Class, byte order, machine, type, OS ABI, ABI version and flags.
type File = [u32; 7];

/// A whole ELF file that has a header and no sections.
pub(crate) fn elf([class, order, machine, file_type, os_abi, abi_version, flags]: File) -> Vec<u8> {
    let (size, flags_offset) = if class == 1 { (52, 36) } else { (64, 48) };
    let mut bytes = b"\x7fELF".to_vec();
    bytes.extend([class, order, 1, os_abi, abi_version].map(|field| field as u8));
    bytes.resize(size, 0);
    for (offset, width, value) in
        [(16, 2, file_type), (18, 2, machine), (20, 4, 1), (flags_offset, 4, flags)]
    {
        let field = &mut bytes[offset..offset + width];
        field.copy_from_slice(&value.to_le_bytes()[..width]);
        if order == 2 {
            field.reverse();
        }
    }
    bytes
}

pub(crate) fn file_name(index: usize) -> String {
    format!("{index}.o")
}

impl Link {
    pub(crate) fn parse(line: &str) -> Self {
        let words: Vec<_> = line.split(' ').collect();
        let file = |word: &&str| {
            let mut fields = word.split(',').map(|field| u32::from_str_radix(field, 16).unwrap());
            std::array::from_fn(|_| fields.next().unwrap())
        };
        let files = words[2..].iter().map(file).collect();
        Self { release: words[0].parse().unwrap(), has_emulation: words[1] == "-m", files }
    }

    pub(crate) fn merge(&self) -> Merge {
        let headers: Vec<_> =
            self.files.iter().map(|file| Header::parse(&elf(*file)).unwrap()).collect();
        Lld::release(self.release).with_amdgpu_emulation(self.has_emulation).merge(&headers)
    }
}

/// What we say that lld does with a link, in the words of [`linked`] or [`refused`].
pub(crate) fn our_verdict(line: &str) -> String {
    let merge = Link::parse(line).merge();
    if merge.conflicts.is_empty() {
        linked(merge.merged.map(|flags| (flags.abi_version, flags.e_flags)))
    } else {
        refused(merge.lld_errors.iter().map(|error| error.message(file_name)))
    }
}

/// Takes the output's ABI version and flags, unless both are zero.
pub(crate) fn linked(output: Option<(u8, u32)>) -> String {
    let (abi_version, e_flags) = output.unwrap_or_default();
    format!("links: {abi_version:x},{e_flags:x}")
}

pub(crate) fn refused(errors: impl Iterator<Item = String>) -> String {
    errors.map(|error| error.escape_default().to_string()).collect::<Vec<_>>().join("; ")
}

/// A link whose files mostly agree, so that every stage of lld's checks is reached.
pub(crate) fn random(release: u32, seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(u64::from(release) << 32 | seed);
    // The choices for each field; a file takes the link's own unless it strays.
    let fields: [(&[u32], u32); 7] = [
        (&[0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 5, 9, 0xc8], 8),
        (&[0x3f, 0x3f, 0x30, 0x36, 0x4c, 0x51, 0x7f, 0], 12),
        (&[0, 1, 1, 1, 2, 3], 3),
        (&[0, 1, 1, 1, 2, 3], 3),
        (&[0, 0, 0, 1, 1, 2], 8),
        (&[0, 0, 0, 1, 0x800], 15),
        (&[64, 64, 64, 65, 0], 15),
    ];
    let pick = |rng: &mut fastrand::Rng, choices: &[u32]| choices[rng.usize(..choices.len())];
    let usual = fields.map(|(choices, _)| pick(&mut rng, choices));
    let mut line = format!("{release} {}", if rng.u8(..4) == 0 { "-m" } else { "-" });
    let count = if rng.u8(..100) == 0 { 60 } else { rng.usize(1..=6) };
    for _ in 0..count {
        let [abi, mach, xnack, sramecc, generic, reserved, os_abi] = std::array::from_fn(|index| {
            let (choices, one_in) = fields[index];
            if rng.u32(..one_in) == 0 { pick(&mut rng, choices) } else { usual[index] }
        });
        let flags = mach | xnack << 8 | sramecc << 10 | reserved << 12 | generic << 24;
        let file_type = if rng.u8(..15) == 0 { 3 } else { 1 };
        line += &match rng.u8(..100) {
            0 => format!(" 2,1,3e,{file_type},0,0,0"),
            1 => format!(" 1,1,3,{file_type},0,0,0"),
            2 => format!(" 2,2,b7,{file_type},0,0,0"),
            _ => format!(" 2,1,e0,{file_type},{os_abi:x},{abi:x},{flags:x}"),
        };
    }
    line
}
