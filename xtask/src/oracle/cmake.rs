//! The file that `ldscope init cmake` writes, in real builds of `testdata/cmake`.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::tools;

/// Both generators, both languages, and the two ways in which projects ask for ccache.
const SETUPS: [[&str; 3]; 3] = [
    ["-GNinja", "-DLANGUAGE=CXX", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"],
    ["-GNinja", "-DLANGUAGE=HIP", "-DCMAKE_HIP_COMPILER_LAUNCHER=ccache"],
    ["-GUnix Makefiles", "-DLANGUAGE=HIP", "-DRULE_LAUNCHER=ccache"],
];
const COMPILERS: [&str; 2] = ["-DCMAKE_CXX_COMPILER=clang++-22", "-DCMAKE_HIP_COMPILER=clang++-22"];
const LINKED_TARGETS: [&str; 3] = ["static", "shared", "program"];

pub(super) fn run() -> Result<String> {
    for setup in SETUPS {
        let scratch = tempfile::Builder::new().prefix("with spaces ").tempdir()?;
        let project = Project::new(scratch.path(), &setup)?;
        [
            good_build_is_quiet_and_cached,
            failed_check_fails_until_it_is_fixed,
            changed_configuration_is_checked,
            launchers_get_the_flags,
            broken_builds_are_explained,
            one_call_covers_every_folder,
        ]
        .iter()
        .try_for_each(|step| step(&project))
        .with_context(|| setup.join(" "))?;
    }
    Ok("good and broken builds with Ninja and Make, as CXX and as HIP, through ccache".into())
}

fn good_build_is_quiet_and_cached(project: &Project) -> Result<()> {
    let log = project.build("all", true)?;
    ensure!(!log.contains("warning[") && !log.contains("checked"), "a good build says:\n{log}");
    // The toolchain links this library's kernel within the limit, so its estimate stops nothing.
    let log = project.build("relocatable", true)?;
    ensure!(log.contains("warning[lds-over-limit]"), "the estimate is not told:\n{log}");
    let statistics = tools::stdout(project.command("ccache").arg("--print-stats"))?;
    let misses = statistics.lines().find_map(|line| line.strip_prefix("cache_miss\t"));
    ensure!(misses.is_some_and(|count| count != "0"), "ccache cached nothing:\n{statistics}");
    let log = project.build("all", true)?;
    ensure!(!log.contains("Linking"), "a second build is not idle:\n{log}");
    Ok(())
}

fn failed_check_fails_until_it_is_fixed(project: &Project) -> Result<()> {
    project.configure(&["-DDEVICE=RX 7900 XTX", "-DMODE=NO_LAUNCHERS"])?;
    for target in LINKED_TARGETS {
        for _ in 0..2 {
            project.must_fail(target, &["error[missing-device-code]", "gfx1100"])?;
        }
    }
    project.configure(&["-DDEVICE=MI210"])?;
    project.build("all", true).map(drop)
}

fn changed_configuration_is_checked(project: &Project) -> Result<()> {
    project.set_configuration("min-occupancy = 9")?;
    for target in LINKED_TARGETS {
        project.must_fail(target, &["error[over-budget]"])?;
    }
    project.set_configuration("")
}

fn launchers_get_the_flags(project: &Project) -> Result<()> {
    project.configure(&["-DDYNAMIC_LDS=65 KiB", "-DMODE="])?;
    // Make, unlike Ninja, does not compile again for a new launcher.
    project.build("clean", true)?;
    project.must_fail("objects", &["error[lds-over-limit]", "66,560"])
}

fn broken_builds_are_explained(project: &Project) -> Result<()> {
    let toolchain = "exceeds limit (65536)";
    project.must_fail("fails_to_compile", &[toolchain, "error[lds-over-limit]", "lhs", "rhs"])?;
    project.configure(&["-DLDSCOPE_FLAGS=--format=short"])?;
    project
        .must_fail("fails_to_link", &[toolchain, "main.hip:4:", "scan.hip:2:20: note: `partial`"])
}

fn one_call_covers_every_folder(project: &Project) -> Result<()> {
    project.configure(&["-DLDSCOPE_FLAGS=", "-DDYNAMIC_LDS=0", "-DOTHERS=MI210"])?;
    project.build("all", true)?;
    project.must_fail("nested_fails_to_compile", &["error[lds-over-limit]", "lhs"])?;
    project.configure(&["-DOTHERS=RX 7900 XTX;NO_LAUNCHERS"])?;
    for _ in 0..2 {
        project.must_fail("all", &["error[missing-device-code]", "libnested.a"])?;
    }
    Ok(())
}

/// A configured copy of the sample project, with its own copy of the program.
struct Project {
    folder: PathBuf,
}

impl Project {
    fn new(folder: &Path, setup: &[&str]) -> Result<Self> {
        let project = Self { folder: folder.into() };
        let sources = ["cmake", "cases", "launcher"].map(|set| tools::testdata().join(set));
        tools::stdout(project.command("cp").arg("-R").args(sources).arg("."))?;
        let program = folder.join("ldscope");
        std::fs::copy(tools::ldscope()?, &program)?;
        tools::stdout(
            Command::new(&program).args(["init", "cmake"]).current_dir(folder.join("cmake")),
        )?;
        let program = format!("-DLDSCOPE_EXECUTABLE={}", program.display());
        project.set_configuration("[[allow]]\nrule = 'lds-alias'\nkernel = 'in_another_target'")?;
        project.configure(&[setup, &COMPILERS, &[&program]].concat())?;
        Ok(project)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("CCACHE_DIR", self.folder.join("cache"));
        command
    }

    fn set_configuration(&self, text: &str) -> Result<()> {
        Ok(std::fs::write(self.folder.join("cmake/ldscope.toml"), text)?)
    }

    fn configure(&self, settings: &[&str]) -> Result<()> {
        let folders = ["-S", "cmake", "-B", "build", "-Werror=dev"];
        tools::stdout(self.command("cmake").args(folders).args(settings)).map(drop)
    }

    /// The log of a build that must end as `passes` says.
    fn build(&self, target: &str, passes: bool) -> Result<String> {
        let arguments = ["--build", "build", "--target", target];
        let output = tools::output(self.command("cmake").args(arguments))?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success() == passes, "`{target}` gave {}:\n{log}", output.status);
        Ok(log)
    }

    fn must_fail(&self, target: &str, expected: &[&str]) -> Result<()> {
        let log = self.build(target, false)?;
        for text in expected {
            ensure!(log.contains(text), "building `{target}` does not say {text:?}:\n{log}");
        }
        Ok(())
    }
}
