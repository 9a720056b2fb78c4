//! Tests each cause that a result code can have against the files.

use diag_render::{Severity, words};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{KernelRef, Object, Vendor};
use runtime_codes::{Cause, Code, Fault, Runtime};

use super::inputs::{Diagnosis, Inputs, Untested};
use super::matches::{self, Reason};
use crate::rules::{MISSING_CODE, TOO_NEW, UNDEFINED_SYMBOL, UNEVEN_TARGETS};

/// What a test of one cause came to.
#[derive(Default)]
struct Test {
    found: Diagnosis,
    /// Why finding nothing does not rule the cause out.
    obstacle: Option<String>,
}

impl Inputs<'_> {
    /// Every cause ends as found, ruled out or not tested.
    pub(super) fn test_causes(&self, code: Code) -> Diagnosis {
        let can_meet = |object: &&Object| match code.runtime() {
            Runtime::LevelZero => object.vendor() == Vendor::Intel,
            Runtime::Hip | Runtime::Hsa => object.vendor() == Vendor::Amd,
            _ => true,
        };
        let objects: Vec<_> = self.objects().into_iter().filter(can_meet).collect();
        let mut diagnosis = Diagnosis::default();
        if objects.is_empty() {
            diagnosis.notes.push(format!("the files hold no code that {} runs", code.runtime()));
        }
        let kind =
            |cause: &Cause| (cause.fault(), [Cause::REGISTERS, Cause::OVERRIDE].contains(cause));
        for causes in group_by(code.causes().iter().copied(), kind) {
            let Test { found, obstacle } = match causes[0].fault() {
                Some(_) if objects.is_empty() => Test::impossible("there is no code to test"),
                _ => self.test(causes[0], &objects),
            };
            let is_found = !found.matches.is_empty() || !found.diagnostics.is_empty();
            let texts = causes.iter().map(|cause| cause.text().to_owned());
            match obstacle {
                Some(why) if !found.has_cause() => {
                    let untested = texts.map(|cause| Untested { cause, why: why.clone() });
                    diagnosis.not_tested.extend(untested);
                }
                None if !is_found => diagnosis.ruled_out.extend(texts),
                _ => {}
            }
            diagnosis.matches.extend(found.matches);
            diagnosis.diagnostics.extend(found.diagnostics);
            diagnosis.notes.extend(found.notes);
        }
        diagnosis
    }

    fn test(&self, cause: Cause, objects: &[&Object]) -> Test {
        let options = self.options();
        let picked = |test: fn(KernelRef) -> Option<Reason>| Diagnosis {
            matches: matches::gather(objects, test),
            ..Diagnosis::default()
        };
        let findings = |rule| {
            let mut diagnostics = self.findings_apart(rule);
            diagnostics.retain(|found| found.severity > Severity::Note);
            Diagnosis { diagnostics, ..Diagnosis::default() }
        };
        let kernels = || objects.iter().flat_map(|object| object.kernel_refs());
        let is_uncompiled = || kernels().any(|kernel| kernel.resources.is_none());
        let when = |holds: bool, why: &str| holds.then(|| why.to_owned());
        match cause.fault() {
            Some(Fault::SharedMemory) => {
                let hides_launch = kernels().any(|kernel| {
                    kernel.object().vendor() == Vendor::Amd && kernel.launch().is_none()
                });
                let has_no_limit = kernels()
                    .any(|kernel| kernel.limit().is_none_or(|limit| limit.device.is_none()));
                let obstacle = when(
                    hides_launch && options.dynamic_lds.is_empty(),
                    "dynamic LDS is in no binary: give it with `--dynamic-lds`",
                )
                .or(when(has_no_limit, "the code names no known GPU: give `--device`"))
                .or(when(kernels().any(|kernel| !kernel.has_final_size()), NOT_FINAL));
                Test { found: picked(|kernel| matches::by_size(kernel, false)), obstacle }
            }
            Some(Fault::ScratchOrRegisters) if cause == Cause::REGISTERS => {
                let is_unknown = kernels().any(|kernel| kernel.occupancy().is_none());
                let obstacle = when(is_unknown, "only machine code for an AMD GPU shows it");
                Test { found: picked(matches::by_registers), obstacle }
            }
            Some(Fault::ScratchOrRegisters) => Test {
                found: picked(matches::by_scratch),
                obstacle: when(is_uncompiled(), "only machine code shows it"),
            },
            Some(Fault::NoCodeForDevice) if cause == Cause::OVERRIDE => {
                let may_be_forced = |o: &&Object| o.devices.is_empty() || !o.has_fixed_target();
                let why = "only `--device`, with no code for any other GPU, rules it out";
                Test { obstacle: when(objects.iter().any(may_be_forced), why), ..Test::default() }
            }
            Some(Fault::NoCodeForDevice) if options.devices.is_empty() => {
                let targets = unique(objects.iter().filter_map(|object| object.target_name()));
                let mut found = findings(UNEVEN_TARGETS);
                found.notes.extend(
                    (!targets.is_empty())
                        .then(|| format!("the files hold code for {}", words::list(targets, 20))),
                );
                Test { found, obstacle: when(true, "name your GPU with `--device`") }
            }
            Some(Fault::NoCodeForDevice) => Test {
                found: findings(MISSING_CODE),
                obstacle: when(
                    objects.iter().any(|object| !object.has_fixed_target()),
                    "IR may yet be compiled for any GPU: give the binary",
                ),
            },
            Some(Fault::BadCodeObject) => Test {
                found: findings(TOO_NEW),
                obstacle: when(
                    options.max_code_object_version.is_none(),
                    "the files are readable, but the runtime's newest version is not known: give \
                     `--max-code-object-version`",
                ),
            },
            Some(Fault::UndefinedSymbol) => Test {
                found: findings(UNDEFINED_SYMBOL),
                obstacle: when(
                    objects.iter().any(|o| !o.amdgpu().is_some_and(|binary| binary.is_linked)),
                    "only linked code for an AMD GPU shows it",
                ),
            },
            _ => Test::impossible("no binary shows it"),
        }
    }
}

pub(super) const NOT_FINAL: &str = "some sizes are not final until the code is compiled";

impl Test {
    fn impossible(why: &str) -> Self {
        Self { obstacle: Some(why.to_owned()), ..Self::default() }
    }
}
