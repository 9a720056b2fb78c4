//! Applies the strategy to the variables that helpers use
//! (`partitionVariablesIntoIndirectStrategies`).

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::options::Release;
use crate::reach::KernelUses;
use crate::set::VariableSet;
use crate::variables::Variables;
use crate::{Class, Program, Strategy};

/// Which variables get which treatment.
#[derive(Default)]
pub(crate) struct Classes {
    /// For each variable, how many kernels reach it through calls; 0 if it takes no part.
    kernel_counts: Vec<u32>,
    pub(crate) module: VariableSet,
    tables_only: bool,
}

impl Classes {
    pub(crate) fn assign(
        program: &Program,
        variables: &Variables,
        kernels: &[KernelUses],
        strategy: Strategy,
        release: Release,
    ) -> Self {
        let mut groups: FxHashMap<*const VariableSet, (&VariableSet, u32)> = FxHashMap::default();
        for kernel in kernels {
            groups.entry(Arc::as_ptr(&kernel.indirect)).or_insert((&kernel.indirect, 0)).1 += 1;
        }
        let count_among = |is_counted: &dyn Fn(&VariableSet) -> bool| {
            let mut counts = vec![0; variables.len()];
            for &(set, kernels) in groups.values().filter(|(set, _)| is_counted(set)) {
                let set = set.intersection(&variables.taking_part);
                set.iter().for_each(|variable| counts[variable as usize] += kernels);
            }
            counts
        };
        let kernel_counts = count_among(&|_| true);
        let count = |variable: u32| kernel_counts[variable as usize];
        let reached = || (0..variables.len() as u32).filter(|&variable| count(variable) > 0);
        let shared = || reached().filter(|&variable| count(variable) > 1);

        let module: VariableSet = match strategy {
            Strategy::Module => reached().collect(),
            Strategy::Table | Strategy::Kernel => VariableSet::default(),
            Strategy::Hybrid => {
                // `chooseBestVariableForModuleStrategy`, in which dynamic variables compete too.
                let root = shared().max_by_key(|&number| {
                    let variable = &variables[number];
                    (count(number), Reverse(variable.size), program.name(variable.symbol))
                });
                root.map_or_else(VariableSet::default, |root| {
                    let with_root = count_among(&|set| set.contains(root));
                    let is_subset = |&number: &u32| with_root[number as usize] == count(number);
                    let is_enough = |&number: &u32| {
                        count(number) == count(root) || !release.module_class_needs_equal_kernels()
                    };
                    shared().filter(is_subset).filter(is_enough).collect()
                })
            }
        };
        Self {
            module: module.difference(&variables.dynamic),
            kernel_counts,
            tables_only: strategy == Strategy::Table,
        }
    }

    pub(crate) fn kernel_count(&self, variable: u32) -> u32 {
        self.kernel_counts.get(variable as usize).copied().unwrap_or(0)
    }

    /// The class of a static variable that takes part.
    pub(crate) fn of(&self, variable: u32) -> Class {
        match self.kernel_count(variable) {
            0 => Class::Direct,
            _ if self.module.contains(variable) => Class::Module,
            1 if !self.tables_only => Class::Kernel,
            _ => Class::Table,
        }
    }
}
