//! The numbers of one kernel, and how two sets of them differ.

use ldscope_facts::{Accuracy, Vendor};
use serde::Serialize;

use super::matching::pair_by;
use super::{Step, Subject};
use crate::commands::report::KernelRecord;

/// A figure that is compared.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Measure {
    Lds,
    DynamicLds,
    Scratch,
    Spills,
    Vgprs,
    Agprs,
    Sgprs,
    Occupancy,
}

/// What `--fail-on-growth` can be limited to.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Concern {
    /// Static or dynamic LDS
    Lds,
    /// Scratch for each work-item
    Scratch,
    /// Spilled registers
    Spills,
    /// Vector, accumulation or scalar registers
    Registers,
    /// Fewer waves
    Occupancy,
}

/// One copy of a kernel, without anything that says where it sits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Figures<'a> {
    /// In the order of [`Measure::ALL`]; `None` where the input does not tell.
    values: [Option<u64>; Measure::ALL.len()],
    accuracy: &'a str,
    pub(super) vendor: Vendor,
    /// Sorted; `None` where the input does not name them.
    variables: Option<Vec<Variable<'a>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Variable<'a> {
    name: &'a str,
    size: u64,
    symbol: &'a str,
}

impl Measure {
    pub(super) const ALL: [Self; 8] = [
        Self::Lds,
        Self::DynamicLds,
        Self::Scratch,
        Self::Spills,
        Self::Vgprs,
        Self::Agprs,
        Self::Sgprs,
        Self::Occupancy,
    ];

    pub(super) fn name(self, vendor: Vendor) -> &'static str {
        match self {
            Self::Lds => vendor.memory(),
            Self::DynamicLds => match vendor {
                Vendor::Amd => "dynamic LDS",
                Vendor::Intel => "dynamic SLM",
            },
            Self::Scratch => "scratch",
            Self::Spills => "spills",
            Self::Vgprs => vendor.registers(),
            Self::Agprs => "AGPRs",
            Self::Sgprs => "SGPRs",
            Self::Occupancy => "occupancy",
        }
    }

    pub(super) fn concern(self) -> Concern {
        match self {
            Self::Lds | Self::DynamicLds => Concern::Lds,
            Self::Scratch => Concern::Scratch,
            Self::Spills => Concern::Spills,
            Self::Vgprs | Self::Agprs | Self::Sgprs => Concern::Registers,
            Self::Occupancy => Concern::Occupancy,
        }
    }

    fn of(self, kernel: &KernelRecord, vendor: Vendor) -> Option<u64> {
        let used = &kernel.resources;
        match self {
            Self::Lds => Some(kernel.lds_bytes),
            Self::DynamicLds => kernel.known_dynamic_bytes(),
            Self::Scratch => used.scratch_bytes,
            Self::Spills => Some(u64::from(used.vgpr_spills?) + u64::from(used.sgpr_spills?)),
            Self::Vgprs => used.vgprs.map(u64::from),
            // Reports saved by 0.1.0 have zeros here.
            Self::Agprs | Self::Sgprs if vendor == Vendor::Intel => None,
            Self::Agprs => used.agprs?.map(u64::from),
            Self::Sgprs => used.sgprs?.map(u64::from),
            Self::Occupancy => used.occupancy.map(u64::from),
        }
    }
}

impl<'a> Figures<'a> {
    pub(super) fn of(kernel: &'a KernelRecord, vendor: Vendor) -> Self {
        // A dynamic array has no size of its own, and not every kind of input lists it.
        let sized = kernel.variables.iter().filter(|variable| variable.size > 0);
        let mut variables: Vec<_> = sized
            .map(|own| Variable { name: &own.name, size: own.size, symbol: &own.symbol })
            .collect();
        variables.sort_unstable();
        let are_named = !variables.is_empty() || kernel.lds_bytes == 0;
        Self {
            values: Measure::ALL.map(|measure| measure.of(kernel, vendor)),
            accuracy: &kernel.accuracy,
            vendor,
            variables: are_named.then_some(variables),
        }
    }

    pub(super) fn lds(&self) -> Option<u64> {
        self.values[Measure::Lds as usize]
    }

    /// Whether it is machine code.
    pub(super) fn is_compiled(&self) -> bool {
        self.values[Measure::Scratch as usize].is_some()
    }

    /// The figures that one side has and the other lacks.
    pub(super) fn one_sided(&self, new: &Self) -> impl Iterator<Item = Measure> {
        let differs = |measure: &Measure| {
            self.values[*measure as usize].is_some() != new.values[*measure as usize].is_some()
        };
        Measure::ALL.into_iter().filter(differs)
    }

    /// How the figures and variables that both sides have differ.
    pub(super) fn steps_to(&self, new: &Self) -> Vec<Step<'a>> {
        // Occupancy counts the dynamic LDS, so it is not comparable when that is not.
        let is_launched_alike = !self.one_sided(new).any(|lone| lone == Measure::DynamicLds);
        let step = |measure: Measure| {
            let (before, after) = (self.values[measure as usize]?, new.values[measure as usize]?);
            let is_comparable = measure != Measure::Occupancy || is_launched_alike;
            (before != after && is_comparable).then(|| Step {
                subject: Subject::Figure(measure),
                old: Some(before),
                new: Some(after),
                is_certain: measure != Measure::Lds
                    || !(self.may_prove_to_be(new) || new.may_prove_to_be(self)),
                vendor: new.vendor,
            })
        };
        let mut steps: Vec<_> = Measure::ALL.into_iter().filter_map(step).collect();
        if let (Some(before), Some(after)) = (&self.variables, &new.variables) {
            steps.extend(variable_steps(before.clone(), after.clone(), new.vendor));
        }
        steps
    }

    /// The LDS of a kernel that only one side has, as a step from or to nothing.
    pub(super) fn lone_step(&self, is_new: bool) -> Step<'a> {
        let (old, new) = if is_new { (None, self.lds()) } else { (self.lds(), None) };
        Step {
            subject: Subject::Figure(Measure::Lds),
            old,
            new,
            is_certain: true,
            vendor: self.vendor,
        }
    }

    /// Whether this is a prediction of LDS that the same source could turn into `other`.
    fn may_prove_to_be(&self, other: &Self) -> bool {
        let is_open_ended = self.accuracy == Accuracy::Estimate.name()
            || self.accuracy == Accuracy::AtLeast.name() && self.lds() < other.lds();
        is_open_ended && other.accuracy == Accuracy::Measured.name()
    }
}

fn variable_steps<'a>(
    mut old: Vec<Variable<'a>>,
    mut new: Vec<Variable<'a>>,
    vendor: Vendor,
) -> Vec<Step<'a>> {
    let mut pairs = pair_by(&mut old, &mut new, |own| (own.symbol, own.size));
    pairs.extend(pair_by(&mut old, &mut new, |own| own.symbol));
    // A local variable's symbol changes with its function's signature.
    pairs.extend(pair_by(&mut old, &mut new, |own| (own.name, own.size)));
    pairs.extend(pair_by(&mut old, &mut new, |own| own.name));
    let step = |Variable { name, symbol, .. }, old, new| Step {
        subject: Subject::Variable { name, symbol },
        old,
        new,
        is_certain: true,
        vendor,
    };
    let resized = pairs.into_iter().filter(|(before, after)| before.size != after.size);
    resized
        .map(|(before, after)| step(after, Some(before.size), Some(after.size)))
        .chain(old.into_iter().map(|gone| step(gone, Some(gone.size), None)))
        .chain(new.into_iter().map(|added| step(added, None, Some(added.size))))
        .collect()
}
