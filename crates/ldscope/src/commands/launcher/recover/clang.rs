//! Replays the device jobs of a clang or flang command, with debug info, into a folder of our own.
//!
//! Working from the driver's own list of jobs spares us its flags, configuration files and
//! offloading schemes, and whatever a wrapper such as hipcc adds.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use diag_render::names;
use ldscope_facts::collections::unique;
use ldscope_facts::files::read_file;
use ldscope_facts::{CommandLine, Facts, Image, Settings, has_relocatable_code};
use rayon::prelude::*;

use super::instantiation::{Files, Host};
use super::{Recovered, Recovery, code_generator_settings, read_ir, renamed};
use crate::commands::launcher::invocation::{strip, values, without};
use crate::commands::launcher::plan::{Job, Plan};
use crate::commands::toolchain_text::processor_of;
use crate::rule::Observed;

/// The flags of `clang -cc1` that name a file to write, or hide the sources from debug info.
const SIDE_FILES: [&str; 18] = [
    "-coverage-data-file",
    "-coverage-notes-file",
    "-dependency-dot",
    "-dependency-file",
    "-diagnostic-log-file",
    "-fdebug-compilation-dir",
    "-fdebug-prefix-map",
    "-fthin-link-bitcode",
    "-header-include-file",
    "-index-store-path",
    "-module-dependency-dir",
    "-opt-record-file",
    "-opt-record-passes",
    "-serialize-diagnostic-file",
    "-split-dwarf-file",
    "-split-dwarf-output",
    "-stack-usage-file",
    "-stats-file",
];

/// The flags of `clang -cc1` that write a file whose name they may work out for themselves.
const SIDE_EFFECTS: [&str; 4] =
    ["-fmodule-output", "-ftest-coverage", "-ftime-trace", "-save-temps"];

/// The flags with which a host compile takes in device code, which may not have been built.
const EMBEDS_DEVICE_CODE: [&str; 2] = ["-fcuda-include-gpubinary", "-fembed-offload-object"];

pub(super) fn attempts(recovery: &Recovery, mut accept: impl FnMut(Recovered) -> bool) {
    let Some(plan) = Plan::of(recovery.invocation, &recovery.scratch) else { return };
    let (replay, messages) = (Replay::new(recovery, &plan), recovery.messages);
    let refused = messages.overflows.iter().chain(&messages.stacks);
    let refused: Vec<_> = refused.map(|overflow| &overflow.kernel).collect();
    let generators = replay.generators();
    if messages.blames_code_generator() && !generators.is_empty() {
        // IR that was given as text has lines of its own, which compiling it would lose.
        let is_ir = |job: &&Job| job.value("-x").is_some_and(|language| language == "ir");
        if generators.iter().all(is_ir) {
            let given = generators
                .iter()
                .map(|job| recovery.source_ir(job.source().as_ref(), &replay.settings_of(job)));
            if accept(given.collect::<Facts>().into()) {
                return;
            }
        }
        if accept(replay.observe(replay.compiles(&generators), &refused)) {
            return;
        }
    }
    if messages.device_link_failed || generators.is_empty() {
        accept(replay.observe(replay.links(), &refused));
    }
}

/// See [`super::sources_of`].
pub(super) fn sources_of(recovery: &Recovery, kernels: &[&String]) -> Option<Recovered> {
    let plan = Plan::of(recovery.invocation, &recovery.scratch)?;
    let replay = Replay::new(recovery, &plan);
    let facts = match &replay.generators()[..] {
        [] => replay.links(),
        generators => replay.compiles(generators),
    };
    Some(replay.observe(facts, kernels))
}

struct Replay<'a> {
    recovery: &'a Recovery<'a>,
    plan: &'a Plan,
    /// Where each job that has been replayed as it was put its output.
    outputs: Vec<OnceLock<PathBuf>>,
}

impl<'a> Replay<'a> {
    fn new(recovery: &'a Recovery<'a>, plan: &'a Plan) -> Self {
        Self { recovery, plan, outputs: plan.jobs.iter().map(|_| OnceLock::new()).collect() }
    }

    /// The compiles that make machine code for a GPU.
    fn generators(&self) -> Vec<&Job> {
        self.device_compiles().map(|(_, job)| job).filter(|job| job.makes_machine_code()).collect()
    }

    fn compiles(&self, generators: &[&Job]) -> Facts {
        self.run_prerequisites();
        let compiled = generators.par_iter().map(|job| self.before_code_generation(job));
        compiled.collect::<Vec<_>>().into_iter().collect()
    }

    /// Adds how the code was compiled, and where the kernels with these names are asked for.
    fn observe(&self, facts: Facts, wanted: &[&String]) -> Recovered {
        let is_hip = |job: &&Job| job.value("-x").is_some_and(|language| language == "hip");
        let mut compiles = self.device_compiles().map(|(_, job)| job).filter(is_hip);
        let lacks_rdc = compiles.any(|job| !job.has("-fgpu-rdc"));
        let mut observed = Observed { lacks_rdc, ..Observed::default() };
        let wanted = unique(wanted.iter().map(|name| names::demangle(name.as_bytes())));
        let is_wanted = |symbol: &[u8]| {
            let name = names::demangle(symbol);
            name.contains('<')
                && wanted.iter().any(|own| names::identifier(own) == names::identifier(&name))
        };
        let templates =
            facts.kernels().filter(|kernel| !wanted.is_empty() && is_wanted(kernel.symbol()));
        let templates: Vec<_> =
            templates.filter_map(|own| Some((own.symbol(), own.location()?.file))).collect();
        for job in self
            .plan
            .jobs
            .iter()
            .filter(|job| job.is_compile() && !job.is_device_compile())
            .filter(is_hip)
        {
            let (files, host) = (Files::of(job), LazyCell::new(|| self.host_side(job)));
            for (symbol, header) in
                templates.iter().filter(|(_, file)| !files.is_source(file.as_ref()))
            {
                let found = host
                    .as_ref()
                    .and_then(|host| host.instantiation(symbol, header.as_ref(), &files));
                observed.instantiations.extend(found.map(|found| (symbol.to_vec(), found)));
            }
        }
        Recovered { facts, observed }
    }

    fn host_side(&self, job: &Job) -> Option<Host> {
        let mut arguments = without(&job.arguments, &EMBEDS_DEVICE_CODE, &[]);
        arguments
            .extend(["-disable-llvm-passes", "-debug-info-kind=line-tables-only"].map(Into::into));
        let bitcode =
            self.compile(&Job { program: job.program.clone(), arguments }, &["-emit-obj", "-S"]);
        ir_summary::read(read_file(&bitcode).ok()?).ok().map(Host::new)
    }

    fn device_compiles(&self) -> impl Iterator<Item = (usize, &Job)> {
        self.plan.jobs.iter().enumerate().filter(|(_, job)| job.is_device_compile())
    }

    fn settings_of(&self, job: &Job) -> Settings {
        let features = values(&job.arguments, "-target-feature").join(",".as_ref());
        let cpu = job.value("-target-cpu").unwrap_or_default();
        let target = [format!("-mcpu={}", cpu.display()), format!("-mattr={}", features.display())];
        let flags = values(&job.arguments, "-mllvm").into_iter().chain(target.map(Into::into));
        code_generator_settings(self.recovery.settings, flags, self.plan.release)
    }

    /// Replays the compiles whose outputs a device compile reads, such as OpenMP's host IR.
    fn run_prerequisites(&self) {
        let jobs = &self.plan.jobs;
        let mut is_needed = vec![false; jobs.len()];
        for (index, job) in jobs.iter().enumerate().rev().filter(|(_, job)| job.is_compile()) {
            let mut later = jobs.iter().zip(&is_needed).skip(index + 1);
            is_needed[index] = later.any(|(reader, &is_needed)| {
                (is_needed || reader.is_device_compile()) && reader.reads_output_of(job)
            });
        }
        (0..jobs.len()).filter(|&index| is_needed[index]).for_each(|index| self.run(index));
    }

    fn run(&self, index: usize) {
        self.outputs[index].get_or_init(|| self.compile(&self.plan.jobs[index], &[]));
    }

    fn before_code_generation(&self, job: &Job) -> Facts {
        let bitcode = self.compile(job, &["-emit-obj", "-S"]);
        read_ir(&bitcode, job.source().as_ref(), &self.settings_of(job))
    }

    /// Runs a compile with debug info, writing bitcode in place of any of the `replaced` actions.
    fn compile(&self, job: &Job, replaced: &[&str]) -> PathBuf {
        let output = self.recovery.scratch.fresh_path();
        let mut arguments = without(&job.arguments[1..], &SIDE_FILES, &SIDE_EFFECTS);
        for index in 0..arguments.len() {
            if index > 0 && arguments[index - 1] == "-o" {
                arguments[index] = output.clone().into();
            } else if replaced.iter().any(|action| arguments[index] == *action) {
                arguments[index] = "-emit-llvm-bc".into();
            } else if let Some((_, replayed)) = self.replayed(&arguments[index]) {
                arguments[index] = replayed.into();
            }
        }
        arguments.push("-w".into());
        if job.is_fortran() {
            // flang writes a file for each module, and looks for others in the same folder.
            let folders = values(&arguments, "-module-dir");
            arguments = without(&arguments, &["-module-dir"], &[]);
            arguments.extend(folders.into_iter().flat_map(|folder| ["-I".into(), folder]));
            arguments.extend(["-module-dir".into(), self.recovery.scratch.path().into()]);
            arguments.push("-debug-info-kind=standalone".into());
        } else if job.is_device_compile() {
            arguments.extend(["-debug-info-kind=constructor", "-dwarf-version=5"].map(Into::into));
        }
        if let Some(arguments) = self.recovery.scratch.shortened(arguments) {
            let mut command = self.recovery.invocation.command_for(&job.program);
            self.recovery
                .scratch
                .rerun(command.arg(&job.arguments[0]).args(arguments), self.recovery.input);
        }
        output
    }

    /// The job that was to write a file, and where its replay wrote it instead.
    fn replayed(&self, file: &OsString) -> Option<(&Job, &PathBuf)> {
        let mut jobs = self.plan.jobs.iter().zip(&self.outputs);
        jobs.find_map(|(job, output)| {
            let output = output.get()?;
            (job.value("-o").as_ref() == Some(file) && file != "-").then_some((job, output))
        })
    }

    /// Every device link of the plan.
    fn links(&self) -> Facts {
        self.run_prerequisites();
        let compiles: Vec<_> = self.device_compiles().map(|(index, _)| index).collect();
        compiles.into_par_iter().for_each(|index| self.run(index));
        let links = self.plan.jobs.par_iter().filter_map(|job| match job.name() {
            "lld" | "ld.lld" | "ldscope" | "ld.ldscope" => self.lld_link(job),
            "clang-linker-wrapper" => Some(self.wrapped_link(job)),
            _ => None,
        });
        links.collect::<Vec<_>>().into_iter().collect()
    }

    /// lld's own command, with each temporary replaced by its replay or by the host file that it
    /// is unbundled from. A host link gives `None`.
    fn lld_link(&self, job: &Job) -> Option<Facts> {
        let line = CommandLine::parse(&job.arguments);
        let processor = line.mcpu.filter(|cpu| cpu.starts_with("gfx"));
        if processor.is_none()
            && self.plan.jobs.iter().any(|job| job.is_compile() && !job.is_device_compile())
        {
            return None;
        }
        let (mut arguments, mut unbundled) = (Vec::<OsString>::new(), Vec::new());
        for word in &job.arguments {
            match (self.replayed(word), self.unbundled_from(word)) {
                (Some((_, output)), _) => arguments.push(output.into()),
                (None, Some(file)) => {
                    let mut files = self.still_there(file.into());
                    files.retain(|file| !unbundled.contains(file));
                    arguments.extend(files.iter().map(Into::into));
                    unbundled.append(&mut files);
                }
                (None, None) => arguments.push(word.clone()),
            }
        }
        let is_for_this_link = |image: &Image| match (image.label(), &processor) {
            (Some(label), Some(processor)) => image.awaits_link && processor_of(label) == processor,
            _ => !image.is_bundled(),
        };
        Some(self.link(&arguments, &unbundled, |image| is_for_this_link(&image).then_some(image)))
    }

    fn unbundled_from(&self, file: &OsString) -> Option<OsString> {
        let bundlers = self.plan.jobs.iter().filter(|job| job.has("-unbundle"));
        let mut bundlers = bundlers.filter(|job| values(&job.arguments, "-output").contains(file));
        bundlers.next()?.value("-input")
    }

    /// A host file, or else the command's archives: hipcc 5 unpacks them into a folder that it
    /// removes.
    fn still_there(&self, file: PathBuf) -> Vec<PathBuf> {
        let is_archive = |path: &PathBuf| path.extension().is_some_and(|e| e == "a" || e == "lo");
        let arguments = self.recovery.invocation.arguments.iter().map(PathBuf::from);
        let archives: Vec<_> = arguments.filter(is_archive).collect();
        if file.exists() || archives.is_empty() { vec![file] } else { archives }
    }

    /// The links that `clang-linker-wrapper` runs, one for each target among its inputs.
    fn wrapped_link(&self, wrapper: &Job) -> Facts {
        let flags = ["--device-linker", "-mllvm", "--offload-opt", "--opt-level"];
        let [linker, mllvm, offload, level] = flags.map(|flag| values(&wrapper.arguments, flag));
        let for_any_triple = |word: OsString| strip(&word, "amdgcn-amd-amdhsa=").unwrap_or(word);
        let mut arguments: Vec<OsString> = vec!["-shared".into(), "--no-undefined".into()];
        arguments.extend(
            linker.into_iter().map(for_any_triple).filter(|word| strip(word, "-l").is_none()),
        );
        for option in [mllvm, offload, level].concat() {
            arguments.extend(["-plugin-opt".into(), option]);
        }
        let jobs = &self.plan.jobs;
        let is_last_step =
            |job| !jobs.iter().any(|later| later.is_device_compile() && later.reads_output_of(job));
        let compiled =
            self.device_compiles().filter(|(_, job)| is_last_step(job) && self.feeds(job, wrapper));
        arguments.extend(compiled.filter_map(|(index, _)| Some(self.outputs[index].get()?.into())));
        let files = CommandLine::parse(&wrapper.arguments).input_files();
        let (files, mut others): (Vec<_>, Vec<_>) =
            unique(files).into_par_iter().partition(|file| awaits_device_link(file));
        arguments.extend(files.into_iter().map(OsString::from));
        // The user's other files may explain an undefined symbol; the toolchain's do not.
        let given = CommandLine::parse(&self.recovery.invocation.arguments).input_files();
        others.retain(|file| given.contains(file) && !is_shared_library(file));
        self.link(&arguments, &others, |mut image| {
            let is_wanted = image.awaits_link || !image.is_bundled();
            image.awaits_link = true;
            is_wanted.then_some(image)
        })
    }

    /// Whether a job's output reaches `last` without passing through another link.
    fn feeds(&self, first: &Job, last: &Job) -> bool {
        let mut files = Vec::from_iter(first.value("-o"));
        for job in &self.plan.jobs {
            let mentions = |word: &OsString| {
                files.iter().any(|file| word.to_string_lossy().contains(&*file.to_string_lossy()))
            };
            if job.arguments.iter().any(mentions) {
                if std::ptr::eq(job, last) {
                    return true;
                }
                files.extend(job.value("-o").filter(|_| job.name() != "clang-linker-wrapper"));
            }
        }
        false
    }

    /// Follows a link in which each replayed file goes by the name of its source.
    fn link(
        &self,
        arguments: &[OsString],
        unbundled: &[PathBuf],
        prepare: impl Fn(Image) -> Option<Image> + Sync,
    ) -> Facts {
        let settings = code_generator_settings(self.recovery.settings, [], self.plan.release);
        Facts::of_driver_link(arguments, unbundled, &settings, &|mut image| {
            let mut jobs = self.plan.jobs.iter().zip(&self.outputs);
            if let Some((job, _)) = jobs.find(|(_, output)| {
                output.get().is_some_and(|output| output == image.origin.path())
            }) {
                image = renamed(image, job.source().as_ref());
            }
            prepare(image)
        })
    }
}

/// Whether a host link's input holds relocatable device code. A shared library, which can be
/// huge, never does.
fn awaits_device_link(path: &Path) -> bool {
    !is_shared_library(path) && path.is_file() && has_relocatable_code(path)
}

fn is_shared_library(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').skip(1).any(|part| part == "so")
}
