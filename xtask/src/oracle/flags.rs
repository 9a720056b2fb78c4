//! Random combinations of ELF headers against `ld.lld`: verdict, messages and merged flags.

#[path = "../../../crates/elf-flags/tests/flags/link.rs"]
mod link;

use std::fs;

use anyhow::Result;
use rayon::prelude::*;

use self::link::Link;
use super::verdicts::{self, Verdict};
use crate::tools;

/// Each release of lld, with the number of links that it is given.
const RELEASES: [(u32, u64); 3] = [(22, 2000), (19, 300), (16, 300)];

pub(super) fn run() -> Result<String> {
    let verdicts = RELEASES
        .iter()
        .flat_map(|&(release, count)| (0..count).map(move |seed| link::random(release, seed)))
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(ask_lld)
        .collect::<Result<Vec<_>>>()?;
    verdicts::record(verdicts.iter().step_by(5))?;
    verdicts::compare(&verdicts, link::our_verdict)?;
    let linked = verdicts.iter().filter(|(_, answer)| answer.starts_with("links")).count();
    let counts = RELEASES.map(|(release, count)| format!("{count} with lld {release}"));
    Ok(format!("links: {}; {linked} succeed", counts.join(", ")))
}

fn ask_lld(line: String) -> Result<Verdict> {
    let link = Link::parse(&line);
    let folder = tempfile::tempdir()?;
    let mut lld = tools::llvm("ld.lld", link.release);
    lld.current_dir(&folder).args(["--threads=1", "-shared", "-o", "out"]);
    if link.has_emulation {
        lld.args(["-m", "elf64_amdgpu"]);
    }
    for (index, file) in link.files.iter().enumerate() {
        fs::write(folder.path().join(link::file_name(index)), link::elf(*file))?;
        lld.arg(link::file_name(index));
    }
    let output = tools::output(&mut lld)?;
    let answer = if output.status.success() {
        let header = fs::read(folder.path().join("out"))?;
        let is_amdgpu = header[18] == 224;
        let e_flags = u32::from_le_bytes(header[48..52].try_into()?);
        link::linked(is_amdgpu.then_some((header[8], e_flags)))
    } else {
        // An unknown ABI version is printed as a raw byte, so this is not UTF-8.
        let text: String = output.stderr.into_iter().map(char::from).collect();
        let errors =
            text.lines().map(|line| line.split_once(": error: ").map_or(line, |(_, error)| error));
        link::refused(
            errors.filter(|error| !error.starts_with("too many errors")).map(str::to_owned),
        )
    };
    Ok((line, answer))
}
