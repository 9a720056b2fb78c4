//! Real libraries as their makers publish them, fetched on first use and never committed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::tools;

pub(crate) const ROCSPARSE: &str = "librocsparse0=5.3.0+dfsg-2";
pub(crate) const ROCRAND: &str = "librocrand1=5.3.3-4";
pub(crate) const TENSORFLOW: &str =
    "tensorflow_rocm-2.14.0.600-cp310-cp310-manylinux2014_x86_64.whl";

/// Debian's rocSPARSE: 1.3 GB, with 777 code objects in plain bundles.
pub(crate) fn rocsparse() -> Result<PathBuf> {
    debian(ROCSPARSE, "librocsparse.so.0.1")
}

/// Debian's rocRAND: one plain bundle.
pub(crate) fn rocrand() -> Result<PathBuf> {
    debian(ROCRAND, "librocrand.so.1.1")
}

/// The bitsandbytes wheel: CUDA, Intel and compressed ROCm builds of one library.
pub(crate) fn bitsandbytes() -> Result<PathBuf> {
    wheel("bitsandbytes-0.50.2-py3-none-manylinux_2_24_x86_64.whl")
}

/// A wheel from PyPI, whose name says what to ask for: `NAME-VERSION[-BUILD]-PYTHON-ABI-PLATFORM`.
pub(crate) fn wheel(file: &str) -> Result<PathBuf> {
    let fields: Vec<_> = file.trim_end_matches(".whl").split('-').collect();
    let [name, version, .., python, _, platforms] = fields[..] else {
        bail!("{file} is not the name of a wheel");
    };
    fetch(file, |staging| {
        let mut pip = Command::new("python3");
        pip.args(
            "-m pip download --no-deps --only-binary :all: --ignore-requires-python".split(' '),
        );
        pip.args(platforms.split('.').flat_map(|platform| ["--platform", platform]));
        pip.args(python.strip_prefix("cp").map(|version| format!("--python-version={version}")));
        tools::stdout(pip.arg(format!("{name}=={version}")).current_dir(staging))?;
        Ok(staging.join(file))
    })
}

/// A Debian package as it is published, given as `NAME=VERSION`.
pub(crate) fn deb(package: &str) -> Result<PathBuf> {
    fetch(&format!("{}_amd64.deb", package.replace('=', "_")), |staging| {
        tools::stdout(Command::new("apt-get").args(["download", package]).current_dir(staging))?;
        Ok(fs::read_dir(staging)?.next().context("apt-get downloaded nothing")??.path())
    })
}

fn debian(package: &str, library: &str) -> Result<PathBuf> {
    fetch(library, |staging| {
        tools::stdout(Command::new("dpkg-deb").arg("--extract").arg(deb(package)?).arg(staging))?;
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
