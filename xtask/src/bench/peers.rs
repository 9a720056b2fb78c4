//! ldscope beside the tools that people would otherwise run.

use anyhow::Result;

use super::measure::{Job, race};
use crate::{tools, workloads};

pub(super) fn ir() -> Result<()> {
    for path in workloads::build()? {
        let ours = Job::ldscope(tools::root(), "check")?.arg(&path);
        let opt = Job::new(
            tools::root(),
            "opt-22 -passes=amdgpu-lower-module-lds -disable-output -disable-verify",
        )
        .arg(&path);
        let [time, peer_time] = race([&ours, &opt], 9)?;
        let (memory, peer_memory) = (ours.peak_megabytes()?, opt.peak_megabytes()?);
        println!(
            "  {:<16} {:>5.1}x as fast as opt ({time:.1} / {peer_time:.0} ms), {:.2} of its memory ({memory:.0} / {peer_memory:.0} MB)",
            path.file_name().unwrap_or_default().display().to_string(),
            peer_time / time,
            memory / peer_memory,
        );
    }
    Ok(())
}

pub(super) fn link() -> Result<()> {
    let (folder, scratch) = (tools::testdata().join("links"), tempfile::tempdir()?);
    let output = scratch.path().join("linked.co");
    for (kind, inputs) in [
        ("ELF", "needs_middle.o any.o libmixed.a"),
        ("bitcode", "-plugin-opt=mcpu=gfx90a k90a.bc kxon.bc"),
    ] {
        let line = format!("-shared {inputs} -o");
        let lld = Job::new(&folder, &format!("ld.lld-22 {line}")).arg(&output);
        let link = Job::ldscope(&folder, &format!("link {line}"))?.arg(&output);
        let check = Job::ldscope(&folder, "check")?.arg(&output);
        let [peer_time, link_time, check_time] = race([&lld, &link, &check], 99)?;
        println!(
            "  {kind:<16} link takes {:.2} and check {:.2} of ld.lld's time ({link_time:.1}, {check_time:.1} / {peer_time:.1} ms)",
            link_time / peer_time,
            check_time / peer_time,
        );
    }
    Ok(())
}

pub(super) fn launcher() -> Result<()> {
    let (folder, scratch) = (tools::testdata().join("cases/debug-only"), tempfile::tempdir()?);
    let line = "clang++-22 -x hip -nogpulib -nogpuinc -include ../gpu.h -O2 --offload-arch=gfx90a -c red.hip -o";
    let plain = Job::new(&folder, line).arg(scratch.path().join("red.o"));
    let wrapped =
        Job::ldscope(&folder, &format!("run -- {line}"))?.arg(scratch.path().join("red.o"));
    let [plain_time, wrapped_time] = race([&plain, &wrapped], 59)?;
    println!(
        "  {:<16} {:+.1}% ({wrapped_time:.1} / {plain_time:.1} ms)",
        "small HIP file",
        (wrapped_time / plain_time - 1.0) * 100.0,
    );
    Ok(())
}
