//! Tests each cause that a result code can have against the files.

use diag_render::{Severity, names, words};
use ldscope_facts::collections::{group_by, unique};
use ldscope_facts::{KernelRef, Object, Vendor};
use runtime_codes::{Cause, Code, Fault, Runtime};

use super::inputs::{Diagnosis, Inputs, Untested};
use super::matches::{self, Reason};
use crate::rule::Family;
use crate::rules::{
    BLOCK_SIZE_OVER_LIMIT, GFX_OVERRIDE, MISSING_CODE, STACK_OVER_LIMIT, TOO_NEW, UNDEFINED_SYMBOL,
    UNEVEN_TARGETS,
};
use crate::wording::bytes;

const HIP_ERROR_NO_BINARY_FOR_GPU: Code = Code::new(Runtime::Hip, 209);
const ZE_RESULT_ERROR_INVALID_NATIVE_BINARY: Code = Code::new(Runtime::LevelZero, 0x7800_000f);

/// The causes that do not share the test of their kind.
const TESTED_APART: [Cause; 5] = [
    Cause::REGISTERS,
    Cause::OVERRIDE,
    Cause::OTHER_GPU,
    Cause::DISPATCH_PACKET,
    Cause::LAUNCH_BOUNDS,
];

const NAME_THE_GPU: &str = "name your GPU with `--device`, or use `--device native` on its machine";

/// What a test of one cause came to.
#[derive(Default)]
struct Test {
    found: Diagnosis,
    /// Why finding nothing does not rule the cause out.
    obstacle: Option<String>,
}

impl Inputs<'_> {
    /// For a message that says what a runtime's code for "no binary" only suggests.
    pub(super) fn test_missing_code(&self, family: Family) -> Diagnosis {
        let code = match family {
            Family::Intel => ZE_RESULT_ERROR_INVALID_NATIVE_BINARY,
            Family::Amd | Family::Iree | Family::Triton => HIP_ERROR_NO_BINARY_FOR_GPU,
        };
        let mut causes = code.causes().to_vec();
        causes.retain(|cause| cause.fault() == Some(Fault::NoCodeForDevice));
        self.test_causes(code.runtime(), &causes)
    }

    /// Every cause ends as found, ruled out or not tested.
    pub(super) fn test_causes(&self, runtime: Runtime, causes: &[Cause]) -> Diagnosis {
        let can_meet = |object: &&Object| runs_on(runtime, object.vendor());
        let objects: Vec<_> = self.objects().into_iter().filter(can_meet).collect();
        let mut diagnosis = Diagnosis::default();
        if objects.is_empty() {
            diagnosis.notes.push(format!("the files hold no code that {runtime} runs"));
        }
        let kind = |cause: &Cause| (cause.fault(), TESTED_APART.iter().position(|c| c == cause));
        for causes in group_by(causes.iter().copied(), kind) {
            let Test { found, obstacle } = match causes[0].fault() {
                Some(_) if objects.is_empty() => Test::impossible("there is no code to test"),
                _ => self.test(runtime, causes[0], &objects),
            };
            let is_found = !found.matches.is_empty() || !found.diagnostics.is_empty();
            let texts = causes.iter().map(|cause| cause.text().to_owned());
            match obstacle.or_else(|| self.library_not_found()) {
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

    fn test(&self, runtime: Runtime, cause: Cause, objects: &[&Object]) -> Test {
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
                found: Diagnosis {
                    matches: picked(matches::by_scratch).matches,
                    ..findings(STACK_OVER_LIMIT)
                },
                obstacle: when(is_uncompiled(), "only machine code shows it"),
            },
            Some(Fault::NoCodeForDevice) if cause == Cause::OVERRIDE => {
                let may_be_forced = |o: &&Object| o.devices.is_empty() || !o.has_fixed_target();
                // HIP's errors are of code that an override hides, and HSA's of code that it forces.
                let obstacle = match (runtime, options.gfx_override) {
                    (Runtime::Hip, None) => when(true, "neither the log nor this shell sets it"),
                    (Runtime::Hip, Some(_)) => when(options.devices.is_empty(), NAME_THE_GPU),
                    _ => when(
                        objects.iter().any(may_be_forced),
                        "only `--device`, with no code for any other GPU, rules it out",
                    ),
                };
                let is_harmless = runtime == Runtime::Hip && self.is_served_by_override();
                let found = if is_harmless { Diagnosis::default() } else { findings(GFX_OVERRIDE) };
                Test { found, obstacle: obstacle.filter(|_| !is_harmless) }
            }
            Some(Fault::NoCodeForDevice) if cause == Cause::OTHER_GPU => {
                Test::impossible("`ldscope check --device native` tests every GPU of a machine")
            }
            Some(Fault::NoCodeForDevice)
                if runtime == Runtime::Hip && self.is_served_by_override() =>
            {
                Test::default()
            }
            Some(Fault::NoCodeForDevice) if options.devices.is_empty() => {
                let targets = unique(objects.iter().filter_map(|object| object.target_name()));
                let mut found = findings(UNEVEN_TARGETS);
                found.notes.extend(
                    (!targets.is_empty())
                        .then(|| format!("the files hold code for {}", words::list(targets, 20))),
                );
                Test { found, obstacle: when(true, NAME_THE_GPU) }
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
            None if cause == Cause::LAUNCH_BOUNDS => {
                let matches = picked(matches::by_launch_bounds).matches;
                let is_open = kernels().any(|kernel| kernel.block_size.is_none());
                Test {
                    found: Diagnosis { matches, ..findings(BLOCK_SIZE_OVER_LIMIT) },
                    obstacle: when(is_open, "a launch's size is in no binary: give `--block-size`"),
                }
            }
            None if cause == Cause::DISPATCH_PACKET => {
                let mut test = Test::impossible("the host fills the packet in");
                test.found.notes.extend(kernels().max_by_key(|kernel| kernel.lds_bytes).map(
                    |most| {
                        let (name, size) = (names::function(most.symbol()), bytes(most.lds_bytes));
                        format!(
                            "`{name}` has {size} of static LDS and no kernel here has more, so a \
                         larger group_segment_size must be dynamic LDS or a mistake"
                        )
                    },
                ));
                test
            }
            _ => Test::impossible("no binary shows it"),
        }
    }
}

pub(super) fn runs_on(runtime: Runtime, vendor: Vendor) -> bool {
    match runtime {
        Runtime::LevelZero => vendor == Vendor::Intel,
        Runtime::Hip | Runtime::Hsa => vendor == Vendor::Amd,
        _ => true,
    }
}

pub(super) const NOT_FINAL: &str = "some sizes are not final until the code is compiled";

impl Test {
    fn impossible(why: &str) -> Self {
        Self { obstacle: Some(why.to_owned()), ..Self::default() }
    }
}
