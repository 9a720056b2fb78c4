//! Packs variables into a struct, as `createLDSVariableReplacement` does in LLVM 16 and later.

use crate::set::VariableSet;
use crate::variables::Variables;

/// Rounds up to a power of two, saturating: sizes come from the input and may be absurd.
pub(crate) fn align_up(offset: u64, align: u64) -> u64 {
    offset.checked_add(align - 1).map_or(u64::MAX, |raised| raised & !(align - 1))
}

/// Lays `members` out, telling `place` each one's offset, in ascending order. Returns the size.
pub(crate) fn pack(
    variables: &Variables,
    members: &VariableSet,
    mut place: impl FnMut(u32, u64),
) -> u64 {
    let members: Vec<u32> = members.iter().collect();
    // One queue for each alignment, the greatest first.
    let mut queues: Vec<(u64, &[u32])> = members
        .chunk_by(|&a, &b| variables[a].align == variables[b].align)
        .map(|queue| (variables[queue[0]].align, queue))
        .collect();

    // The plan goes by the variables' alignments. The struct made from it goes by their types',
    // which moves a member that is aligned less than its type, and all after it.
    let (mut planned_end, mut end, mut type_align) = (0, 0_u64, 1);
    while let Some(&(least_align, _)) = queues.last() {
        let start = align_up(planned_end, least_align);
        let fits = |&(align, _): &(u64, &[u32])| start.trailing_zeros() >= align.trailing_zeros();
        let chosen = queues.iter().position(fits).unwrap_or(queues.len() - 1);
        let queue = &mut queues[chosen].1;
        let member = queue[0];
        *queue = &queue[1..];
        if queue.is_empty() {
            queues.remove(chosen);
        }

        let variable = &variables[member];
        let offset = align_up(end.saturating_add(start - planned_end), variable.type_align);
        place(member, offset);
        planned_end = start.saturating_add(variable.size);
        end = offset.saturating_add(variable.size);
        type_align = variable.type_align.max(type_align);
    }
    align_up(end, type_align)
}
