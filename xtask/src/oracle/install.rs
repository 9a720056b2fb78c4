//! Each way to install ldscope gives a program that does the main job outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Installs from the first folder into the second, so that it has `bin/ldscope`.
type Route = fn(&Path, &Path) -> Result<()>;

pub(super) fn run() -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let source = scratch.path().join("source");
    commit_working_tree(&source)?;
    let routes: [(&str, Route); 3] =
        [("git", from_git), ("crates", from_crates), ("wheel", from_wheel)];
    for (name, install) in routes {
        // Cargo would take an earlier build of our crates for this route's, whatever its sources.
        let clean = ["clean", "--workspace", "--target-dir"];
        tools::stdout(tools::cargo().args(clean).arg(work_folder()))?;
        install(&source, &scratch.path().join(name)).context(name)?;
    }
    fs::remove_dir_all(&source)?;
    for (name, _) in routes {
        does_the_main_job(&scratch.path().join(name)).context(name)?;
    }
    Ok("from a git URL, from the packaged crates and from a wheel".into())
}

/// Makes a new repository of the files as they are now, committed or not.
fn commit_working_tree(copy: &Path) -> Result<()> {
    let git = |folder: &Path, line: &str| {
        tools::stdout(Command::new("git").args(line.split(' ')).current_dir(folder))
    };
    let listed = git(tools::root(), "ls-files -z --cached --others --exclude-standard")?;
    let files = listed.split_terminator('\0').filter(|file| tools::root().join(file).exists());
    fs::create_dir(copy)?;
    let arguments = ["--parents", "--no-dereference"];
    tools::stdout(
        Command::new("cp").args(arguments).args(files).arg(copy).current_dir(tools::root()),
    )?;
    git(copy, "init")?;
    git(copy, "add --all")?;
    git(copy, "-c user.name=xtask -c user.email= commit --no-gpg-sign --no-verify -m snapshot")?;
    Ok(())
}

fn from_git(source: &Path, prefix: &Path) -> Result<()> {
    let url = format!("file://{}", source.display());
    let mut install = cargo("install", prefix)?;
    install.args(["--debug", "--locked", "--git", &url, "ldscope", "--root"]);
    tools::stdout(install.arg(prefix)).map(drop)
}

/// Builds from the `.crate` files alone, as a user of a registry would.
fn from_crates(source: &Path, prefix: &Path) -> Result<()> {
    // The build below is the verification; cargo's own would build each crate once more.
    let arguments = "package --workspace --exclude xtask --locked --no-verify --target-dir";
    tools::stdout(tools::cargo().current_dir(source).args(arguments.split(' ')).arg(prefix))?;
    // Unlike `install`, this keeps to the package's lock file, and so to what is compiled already.
    let mut build = cargo("build", prefix)?;
    for entry in fs::read_dir(source.join("crates"))? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let archive = prefix.join(format!("package/{name}-{}.crate", env!("CARGO_PKG_VERSION")));
        let folder = source.with_file_name("unpacked").join(&name);
        fs::create_dir_all(&folder)?;
        let mut tar = Command::new("tar");
        tools::stdout(tar.args(["--strip-components=1", "-xf"]).arg(archive).current_dir(&folder))?;
        for file in LICENCES.into_iter().chain(["README.md"]) {
            ensure!(folder.join(file).is_file(), "the package of {name} lacks {file}");
        }
        ensure!(!folder.join("tests").exists(), "the package of {name} has tests, but no testdata");
        match name.as_str() {
            "ldscope" => build.arg("--manifest-path").arg(folder.join("Cargo.toml")),
            _ => build.arg(format!("--config=patch.crates-io.{name}.path={folder:?}")),
        };
    }
    tools::stdout(&mut build)?;
    fs::create_dir_all(prefix.join("bin"))?;
    Ok(fs::copy(work_folder().join("debug/ldscope"), prefix.join("bin/ldscope")).map(drop)?)
}

fn from_wheel(source: &Path, prefix: &Path) -> Result<()> {
    let builder = work_folder().join("venv");
    tools::pip_install(&builder, ["maturin>=1.9,<2"])?;
    let wheels = source.with_file_name("wheels");
    let mut maturin = Command::new(builder.join("bin/maturin"));
    maturin.args(["build", "--locked", "--profile", "dev", "--out"]).arg(&wheels);
    maturin.current_dir(source.join("crates/ldscope")).env("CARGO_TARGET_DIR", work_folder());
    tools::stdout(&mut maturin)?;
    tools::pip_install(prefix, [find_file(&wheels, "ldscope-")?])?;
    let mut pip = Command::new(prefix.join("bin/pip"));
    let files = tools::stdout(pip.args(["show", "--files", "ldscope"]))?;
    ensure!(
        LICENCES.iter().all(|file| files.contains(file)),
        "the wheel lacks a licence:\n{files}"
    );
    Ok(())
}

fn does_the_main_job(prefix: &Path) -> Result<()> {
    tools::stdout(Command::new("cp").arg("-R").arg(tools::testdata().join("demo")).arg(prefix))?;
    for (line, status, expected) in [
        ("check demo", 1, "`equalize(float*)` needs 73,728 bytes"),
        ("explain lds-over-limit", 0, "Cause"),
        ("init cmake", 0, "wrote cmake/ldscope.cmake"),
    ] {
        let mut program = Command::new(prefix.join("bin/ldscope"));
        let output = tools::output(program.args(line.split(' ')).current_dir(prefix))?;
        let says_it = String::from_utf8_lossy(&output.stdout).contains(expected);
        ensure!(says_it && output.status.code() == Some(status), "`{line}` gives {output:?}");
    }
    Ok(())
}

/// What lasts between runs. All three routes build here, so dependencies are compiled once.
fn work_folder() -> PathBuf {
    tools::root().join("target/install")
}

fn cargo(command: &str, prefix: &Path) -> Result<Command> {
    let mut cargo = tools::cargo();
    cargo.current_dir(prefix.parent().context("the prefix has no parent")?);
    // A package does not carry the workspace's profiles, and with others it would share no build.
    let manifest = fs::read_to_string(tools::root().join("Cargo.toml"))?;
    let profiles = prefix.with_extension("toml");
    fs::write(&profiles, &manifest[manifest.find("[profile.dev]").context("no profiles")?..])?;
    cargo.args([command, "--config"]).arg(profiles).arg("--target-dir").arg(work_folder());
    Ok(cargo)
}

fn find_file(folder: &Path, start: &str) -> Result<PathBuf> {
    let entries = fs::read_dir(folder)?.flatten();
    let mut found = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
    Ok(found.next().with_context(|| format!("no {start}* in {}", folder.display()))?.path())
}
