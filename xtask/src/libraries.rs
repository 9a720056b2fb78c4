//! Real libraries as their makers publish them, fetched on first use and never committed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

const WHEEL: &str = "bitsandbytes-0.50.2-py3-none-manylinux_2_24_x86_64.whl";

/// Debian's rocSPARSE: 1.3 GB, with 777 code objects in plain bundles.
pub(crate) fn rocsparse() -> Result<PathBuf> {
    debian("librocsparse0=5.3.0+dfsg-2", "librocsparse.so.0.1")
}

/// Debian's rocRAND: one plain bundle.
pub(crate) fn rocrand() -> Result<PathBuf> {
    debian("librocrand1=5.3.3-4", "librocrand.so.1.1")
}

/// The bitsandbytes wheel: CUDA, Intel and compressed ROCm builds of one library.
pub(crate) fn bitsandbytes() -> Result<PathBuf> {
    fetch(WHEEL, |staging| {
        let pip = "-m pip download --no-deps --only-binary :all: --platform manylinux_2_24_x86_64";
        let mut command = Command::new("python3");
        tools::stdout(
            command.args(pip.split(' ')).arg("bitsandbytes==0.50.2").current_dir(staging),
        )?;
        Ok(staging.join(WHEEL))
    })
}

fn debian(package: &str, library: &str) -> Result<PathBuf> {
    fetch(library, |staging| {
        tools::stdout(Command::new("apt-get").args(["download", package]).current_dir(staging))?;
        let archive = fs::read_dir(staging)?.next().context("apt-get downloaded nothing")??;
        tools::stdout(Command::new("dpkg-deb").arg("--extract").arg(archive.path()).arg(staging))?;
        Ok(staging.join("usr/lib/x86_64-linux-gnu").join(library))
    })
}

/// The path of a file in `target/libraries`. Delete that folder to have it downloaded again.
fn fetch(name: &str, download: impl FnOnce(&Path) -> Result<PathBuf>) -> Result<PathBuf> {
    let folder = tools::root().join("target/libraries");
    let path = folder.join(name);
    if !path.is_file() {
        println!("downloading {name}");
        fs::create_dir_all(&folder)?;
        // An interrupted download must not leave a file that looks finished.
        let staging = tempfile::tempdir_in(&folder)?;
        fs::rename(download(staging.path())?, &path)
            .with_context(|| format!("the package has no {name}"))?;
    }
    Ok(path)
}
