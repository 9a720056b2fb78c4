//! ldscope beside itself: with ten times the input, and with a second thread.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::measure::{Job, race};
use super::synthetic::Shape;
use crate::{libraries, tools, workloads};

/// A shape at a given multiple, and the number of link inputs that it is cut into.
type Dimension = (&'static str, fn(usize) -> (Shape, usize));

const SMALL: Shape = Shape { kernels: 20, functions: 100, variables: 20, faults: 0 };

const DIMENSIONS: &[Dimension] = &[
    ("2,000 kernels", |n| (Shape { kernels: 2_000 * n, ..SMALL }, 1)),
    ("10,000 functions", |n| (Shape { functions: 10_000 * n, ..SMALL }, 1)),
    ("2,000 variables", |n| (Shape { variables: 2_000 * n, ..SMALL }, 1)),
    ("500 link inputs", |n| (Shape { kernels: 500 * n, functions: 2_500 * n, ..SMALL }, 500 * n)),
    ("1,000 diagnostics", |n| (Shape { kernels: 1_000 * n, faults: 1_000 * n, ..SMALL }, 1)),
    ("2,000 kernels on 10,000 functions", |n| {
        (Shape { kernels: 2_000 * n, functions: 10_000 * n, variables: 100, faults: 0 }, 1)
    }),
    ("the same with 100 diagnostics", |n| {
        (Shape { kernels: 2_000 * n, functions: 10_000 * n, variables: 20, faults: 100 * n }, 1)
    }),
];

pub(super) fn growth() -> Result<()> {
    for (name, dimension) in DIMENSIONS {
        let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
        let (small, large) =
            (job(folders[0].path(), dimension(1))?, job(folders[1].path(), dimension(10))?);
        let [small_time, large_time] = race([&small, &large], 5)?;
        let (small_memory, large_memory) = (small.peak_megabytes()?, large.peak_megabytes()?);
        println!(
            "  {name:<34} x10: time x{:.1} ({small_time:.0} to {large_time:.0} ms), memory x{:.1} ({small_memory:.0} to {large_memory:.0} MB)",
            large_time / small_time,
            large_memory / small_memory,
        );
    }
    Ok(())
}

fn job(folder: &Path, (shape, inputs): (Shape, usize)) -> Result<Job> {
    let job = if inputs == 1 {
        fs::write(folder.join("all.ll"), shape.module())?;
        Job::ldscope(folder, "check all.ll")?
    } else {
        let mut job = Job::ldscope(folder, "link")?;
        for (index, module) in shape.modules(inputs).enumerate() {
            fs::write(folder.join(format!("{index}.ll")), module)?;
            job = job.arg(format!("{index}.ll"));
        }
        job
    };
    Ok(job.exits_with(i32::from(shape.faults > 0)))
}

pub(super) fn threads() -> Result<()> {
    for path in workloads::build()?.into_iter().chain([libraries::rocsparse()?]) {
        let with = |jobs: u32| {
            Ok::<_, anyhow::Error>(
                Job::ldscope(tools::root(), &format!("check --jobs {jobs}"))?.arg(&path),
            )
        };
        let [one, two] = race([&with(1)?, &with(2)?], 19)?;
        let name = path.file_name().unwrap_or_default().display().to_string();
        println!(
            "  {name:<20} two threads are {:.2}x as fast as one ({two:.1} / {one:.1} ms)",
            one / two
        );
    }
    Ok(())
}
