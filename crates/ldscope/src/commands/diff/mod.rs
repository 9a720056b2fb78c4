//! What changed between two builds, by kernel and variable.

mod compare;
mod figures;
mod human;
mod json;
mod matching;
mod side;

use ldscope_facts::Vendor;
use serde::Serialize;

pub(crate) use self::compare::compare;
pub(crate) use self::figures::Concern;
use self::figures::Measure;
pub(crate) use self::human::{write_human, write_short};
pub(crate) use self::json::write_json;
pub(crate) use self::side::Side;

/// The differences between two [`Side`]s.
pub(crate) struct Diff<'a> {
    old: &'a Side,
    new: &'a Side,
    /// Worst first.
    kernels: Vec<KernelChange<'a>>,
    /// The kernels that were compared, and are the same.
    unchanged: usize,
    targets_appeared: Vec<&'a str>,
    targets_went: Vec<&'a str>,
    /// What was not compared, or not on equal terms.
    notes: Vec<String>,
}

/// What became of one kernel on some targets.
struct KernelChange<'a> {
    symbol: &'a str,
    change: Change,
    /// It grew in some figures, and shrank in others.
    is_mixed: bool,
    /// It grew in a way that the user asked to fail on.
    fails: bool,
    targets: Vec<&'a str>,
    steps: Vec<(Step<'a>, Vec<&'a str>)>,
}

/// In the order of printing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Change {
    /// Some figure is worse, whatever became of the others.
    Grew,
    Appeared,
    /// No figure is known to be better or worse.
    Changed,
    Shrank,
    Went,
}

/// One number that differs. A side that lacks the kernel or the variable has `None`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Step<'a> {
    subject: Subject<'a>,
    old: Option<u64>,
    new: Option<u64>,
    /// It is more than the gap between a prediction and a measurement.
    is_certain: bool,
    vendor: Vendor,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Subject<'a> {
    Figure(Measure),
    Variable { name: &'a str, symbol: &'a str },
}

impl Diff<'_> {
    /// Whether some kernel grew in a way that the user asked to fail on.
    pub(crate) fn fails(&self) -> bool {
        self.kernels.iter().any(|kernel| kernel.fails)
    }

    /// Whether both sides have kernels, and no target in common.
    pub(crate) fn has_nothing_in_common(&self) -> bool {
        let is_all = |side: &Side, lone: &[&str]| !lone.is_empty() && side.targets() == lone;
        is_all(self.old, &self.targets_went) && is_all(self.new, &self.targets_appeared)
    }

    fn count(&self, change: Change) -> usize {
        self.kernels.iter().filter(|kernel| kernel.change == change).count()
    }
}

/// What is said of a kernel that is better and worse at once.
const MIXED: &str = "had mixed results";

impl KernelChange<'_> {
    fn verb(&self) -> &'static str {
        if self.is_mixed { MIXED } else { self.change.verb() }
    }

    fn is_on_both_sides(&self) -> bool {
        !matches!(self.change, Change::Appeared | Change::Went)
    }
}

impl Change {
    const ALL: [Self; 5] = [Self::Grew, Self::Appeared, Self::Changed, Self::Shrank, Self::Went];

    fn verb(self) -> &'static str {
        match self {
            Self::Grew => "grew",
            Self::Appeared => "appeared",
            Self::Changed => "changed",
            Self::Shrank => "shrank",
            Self::Went => "went",
        }
    }
}

impl Step<'_> {
    fn delta(self) -> i128 {
        i128::from(self.new.unwrap_or(0)) - i128::from(self.old.unwrap_or(0))
    }

    /// Fewer waves count as growth.
    fn change(self) -> Change {
        let more_is_worse = self.subject != Subject::Figure(Measure::Occupancy);
        match (self.old, self.new) {
            (None, _) => Change::Appeared,
            (_, None) => Change::Went,
            _ if !self.is_certain => Change::Changed,
            (old, new) if (new > old) == more_is_worse => Change::Grew,
            _ => Change::Shrank,
        }
    }

    fn measure(self) -> Option<Measure> {
        match self.subject {
            Subject::Figure(measure) => Some(measure),
            Subject::Variable { .. } => None,
        }
    }
}
