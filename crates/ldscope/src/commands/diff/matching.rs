//! Which old thing each new thing is compared with.

use std::cmp::Ordering;

use super::figures::Figures;
use crate::commands::toolchain_text::processor_of;

/// Pairs, and what is left over on each side.
pub(super) struct Matching<T> {
    pub(super) pairs: Vec<(T, T)>,
    pub(super) went: Vec<T>,
    pub(super) appeared: Vec<T>,
}

/// Matches two sorted sets of targets, in which the empty name stands for IR that names none.
///
/// A target without its equal is compared with each such target of the same processor.
pub(super) fn match_targets<'a>(mut old: Vec<&'a str>, mut new: Vec<&'a str>) -> Matching<&'a str> {
    let mut pairs = pair_by(&mut old, &mut new, |target| *target);
    let are_kin =
        |a: &'a str, b: &'a str| processor_of(a) == processor_of(b) || a.is_empty() || b.is_empty();
    if old.len().max(new.len()) > crate::limits::LOOSELY_MATCHED_TARGETS {
        return Matching { pairs, went: old, appeared: new };
    }
    for &before in &old {
        pairs.extend(
            new.iter().filter(|after| are_kin(before, after)).map(|&after| (before, after)),
        );
    }
    let without_kin = |own: &[&'a str], others: &[&'a str]| {
        own.iter().copied().filter(|a| !others.iter().any(|b| are_kin(a, b))).collect()
    };
    Matching { pairs, went: without_kin(&old, &new), appeared: without_kin(&new, &old) }
}

/// Matches the copies of one kernel for one target, whatever order they came in. Both are sorted.
///
/// A library can hold a name in several bundles, and a folder can hold IR beside machine code.
pub(super) fn match_copies<'a, 'r>(
    all_old: &[&'a Figures<'r>],
    all_new: &[&'a Figures<'r>],
) -> Matching<&'a Figures<'r>> {
    let (mut old, mut new) = (all_old.to_vec(), all_new.to_vec());
    let mut pairs = pair_by(&mut old, &mut new, |copy| *copy);
    pairs.extend(pair_by(&mut old, &mut new, |copy| (copy.is_compiled(), copy.lds())));
    pairs.extend(pair_by(&mut old, &mut new, |copy| copy.is_compiled()));
    pairs.extend(pair_by(&mut old, &mut new, |copy| copy.lds()));
    pairs.extend(pair_by(&mut old, &mut new, |_| ()));
    // One more copy of the same thing is no change, and nor is the same kernel in another form.
    for (spare, others) in [(&mut old, all_new), (&mut new, all_old)] {
        let has_form = [false, true].map(|form| others.iter().any(|it| it.is_compiled() == form));
        spare.retain(|copy| {
            has_form[usize::from(copy.is_compiled())] && others.binary_search(copy).is_err()
        });
    }
    Matching { pairs, went: old, appeared: new }
}

/// Takes out the pairs that have equal keys, the greatest with the greatest.
pub(super) fn pair_by<T: Copy + Ord, K: Ord>(
    old: &mut Vec<T>,
    new: &mut Vec<T>,
    key: impl Fn(&T) -> K,
) -> Vec<(T, T)> {
    let [mut before, mut after] = [&mut *old, &mut *new].map(|items| {
        items.sort_by_key(|item| (key(item), *item));
        std::mem::take(items)
    });
    let mut pairs = Vec::new();
    while let (Some(a), Some(b)) = (before.last(), after.last()) {
        match key(a).cmp(&key(b)) {
            Ordering::Equal => pairs.extend(before.pop().zip(after.pop())),
            Ordering::Greater => old.extend(before.pop()),
            Ordering::Less => new.extend(after.pop()),
        }
    }
    for (left_over, rest) in [(old, before), (new, after)] {
        left_over.extend(rest);
        left_over.sort();
    }
    pairs.reverse();
    pairs
}
