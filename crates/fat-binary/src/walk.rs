//! Opens containers within containers, in parallel and within the caps.

use std::sync::{Mutex, PoisonError};

use bytes::Bytes;
use rayon::prelude::*;

use crate::foreign::{CUDA, Foreign};
use crate::format::{self, Format, HEAD_BYTES};
use crate::limits::{BASE_EXPANSION_BYTES, MAX_DEPTH, MAX_EXPANSION_RATIO, PART_COST_BYTES};
use crate::node::{Part, Parts, Place};
use crate::packed::{Codec, Packed, past_allowance};
use crate::reader::{Result, Span};
use crate::{Content, Damage, Image, Item, Origin, Other, Pager, Step};
use crate::{archive, bundle, host, intel, iree, kpack, offload_binary, tar_file, zip_file};

/// Shows `visit` everything in `bytes`, and returns its answers in file order.
///
/// `origin` is [`Origin::default`] for an input, or the origin of the item that led to these
/// bytes: a thin member, or host bitcode with an embedded bundle. There is always at least one
/// item.
///
/// `visit` runs on rayon's threads, several calls at a time. A decompressed buffer is freed once
/// its images have been visited, unless their bytes are kept. The items do not depend on the
/// number of threads.
pub fn unwrap<T: Send>(bytes: Bytes, origin: &Origin, visit: impl Fn(Item) -> T + Sync) -> Vec<T> {
    start(bytes, Place { origin: origin.clone(), ..Place::default() }, visit)
}

/// [`unwrap`], with each very large zip member handed to `pager`.
pub fn unwrap_paged<T: Send>(
    bytes: Bytes,
    origin: &Origin,
    pager: &'static dyn Pager,
    visit: impl Fn(Item) -> T + Sync,
) -> Vec<T> {
    start(bytes, Place { origin: origin.clone(), pager: Some(pager), ..Place::default() }, visit)
}

fn start<T: Send>(bytes: Bytes, place: Place, visit: impl Fn(Item) -> T + Sync) -> Vec<T> {
    let span = Span::whole(bytes);
    let allowance = span.len().saturating_mul(MAX_EXPANSION_RATIO) + BASE_EXPANSION_BYTES;
    walk(Job { part: Part::Plain(place, span), allowance }, &visit)
}

const EMPTY: Foreign = Foreign::harmless("an empty container");

/// A part, and how many bytes may be decompressed from the containers inside it.
struct Job {
    part: Part,
    allowance: u64,
}

fn walk<T: Send>(job: Job, visit: &(dyn Fn(Item) -> T + Sync)) -> Vec<T> {
    let (place, span) = match job.part {
        Part::Item(item) => return vec![visit(item)],
        Part::Plain(place, span) => (place, span),
        Part::Packed(place, packed) => match unpack(&place, packed) {
            Ok(Unpacked::Bytes(bytes)) => (place, Span::whole(bytes)),
            Ok(Unpacked::Unknown(file)) => return vec![visit(unknown_file(&place, file))],
            Err(_) if place.origin.is_embedded() => return Vec::new(),
            Err(damage) => return vec![visit(place.item(Content::Damage(damage)))],
        },
    };
    if place.bundle.is_none()
        && let Some(tar) = tar_file::find(&span)
    {
        return walk_tar(&place, &tar, job.allowance, visit);
    }
    let is_embedded = place.origin.is_embedded();
    let mut jobs = open(place, &span, job.allowance);
    drop(span);
    if is_embedded {
        // Only a magic suggested that this is GPU code.
        jobs.retain(|job| {
            !matches!(job.part, Part::Item(Item { content: Content::Damage(_), .. }))
        });
    }
    walk_all(jobs, visit)
}

fn walk_tar<T: Send>(
    place: &Place,
    tar: &Span,
    allowance: u64,
    visit: &(dyn Fn(Item) -> T + Sync),
) -> Vec<T> {
    if let Err(damage) = check_depth(place, tar) {
        return walk_all(damaged(place, damage), visit);
    }
    let mut answers = Vec::new();
    tar_file::read(place, tar, allowance, &mut |parts, size, allowance| {
        let jobs = share(parts, tar, size, allowance);
        answers.extend(walk_all(jobs.unwrap_or_else(|damage| damaged(place, damage)), visit));
    });
    if answers.is_empty() {
        answers.push(visit(place.foreign(EMPTY)));
    }
    answers
}

fn walk_all<T: Send>(mut jobs: Vec<Job>, visit: &(dyn Fn(Item) -> T + Sync)) -> Vec<T> {
    if jobs.len() == 1 {
        return walk(jobs.remove(0), visit);
    }

    // A thread that waits for nested work steals other tasks. With a task per part it would keep
    // starting bundles while holding earlier ones; with a task per lane, each holds one at most.
    let lanes = jobs.len().min(rayon::current_num_threads());
    let queue = Mutex::new(jobs.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let lane = |_| std::iter::from_fn(next).map(|(index, job)| (index, walk(job, visit)));
    let mut answers: Vec<_> =
        (0..lanes).into_par_iter().with_max_len(1).flat_map_iter(lane).collect();
    answers.sort_unstable_by_key(|&(index, _)| index);
    answers.into_iter().flat_map(|(_, answers)| answers).collect()
}

fn leaf(item: Item) -> Vec<Job> {
    vec![Job { part: Part::Item(item), allowance: 0 }]
}

fn damaged(place: &Place, damage: Damage) -> Vec<Job> {
    leaf(place.item(Content::Damage(damage)))
}

enum Unpacked {
    Bytes(Bytes),
    /// A sound file of no known format, which is left packed.
    Unknown(Other),
}

fn unpack(place: &Place, packed: Packed) -> Result<Unpacked> {
    if let Some(head) = packed.head(HEAD_BYTES)
        && format::sniff(&head).is_none()
        && !tar_file::may_start(&head)
        && place.bundle.is_none()
    {
        // Damage can make GPU code start like no format at all, which only the checksum shows.
        return packed.verify().map(|()| Unpacked::Unknown(Other { head, rest: Some(packed) }));
    }
    let paged = place.pager.and_then(|pager| packed.unpack_paged(pager));
    paged.unwrap_or_else(|| packed.unpack()).map(Unpacked::Bytes)
}

fn open(place: Place, span: &Span, allowance: u64) -> Vec<Job> {
    let read = match format::sniff(&span.bytes) {
        None => return leaf(unknown(&place, span)),
        Some(Format::Foreign(what)) => return leaf(place.foreign(what)),
        Some(Format::Image(kind)) => {
            let awaits_link = place.bundle.is_some() && !place.is_final;
            let image = Image {
                kind,
                bytes: span.bytes.clone(),
                bundle: place.bundle.clone(),
                target: place.target.clone(),
                relocatable: awaits_link && format::is_linker_input(kind, &span.bytes),
                exports: place.exports.clone(),
            };
            return leaf(place.item(Content::Image(image)));
        }
        Some(Format::Archive) => archive::open,
        Some(Format::Bundles) => bundle::open,
        Some(Format::HostCoff) => host::coff::open,
        Some(Format::HostElf) => host::elf::open,
        Some(Format::IntelIr) => intel::open_generic_ir,
        Some(Format::IreeExecutable) => iree::executable::open,
        Some(Format::IreeModule) => iree::open_module,
        Some(Format::Kpack) => kpack::open,
        Some(Format::OffloadBinaries) => offload_binary::open,
        Some(Format::Zip) => zip_file::open,
    };
    if let Err(damage) = check_depth(&place, span) {
        return damaged(&place, damage);
    }
    let mut parts = Parts::new(allowance);
    let outcome = read(&place, span, &mut parts);
    parts.report(&place, outcome);
    if parts.list.is_empty() {
        parts.foreign(&place, EMPTY);
    }
    share(parts.list, span, span.len(), allowance).unwrap_or_else(|damage| damaged(&place, damage))
}

fn check_depth(place: &Place, container: &Span) -> Result<()> {
    if place.origin.steps().len() >= MAX_DEPTH {
        let cause = format!("containers are nested deeper than the cap of {MAX_DEPTH}");
        return Err(container.damage(0, cause));
    }
    Ok(())
}

fn unknown(place: &Place, span: &Span) -> Item {
    let damage = |cause| place.item(Content::Damage(span.damage(0, cause)));
    match place.origin.steps().last() {
        _ if place.bundle.is_none() && tar_file::holds_unknown_data(span) => {
            place.foreign(Foreign::harmless("a compressed file of no known format"))
        }
        _ if place.bundle.is_none() => {
            unknown_file(place, Other { head: span.bytes.clone(), rest: None })
        }
        // PTX is text, so only its label tells.
        Some(Step::Entry { id, .. }) if id.contains("nvptx") => place.foreign(CUDA),
        Some(Step::Entry { id, .. }) if id.starts_with("host-") => {
            place.foreign(Foreign::harmless("host code"))
        }
        _ if span.bytes.is_empty() => damage("the entry is empty"),
        _ => damage("GPU code should start here, but its format is unknown"),
    }
}

fn unknown_file(place: &Place, file: Other) -> Item {
    match Foreign::package(&file.head[..file.head.len().min(HEAD_BYTES)]) {
        Some(package) => place.foreign(package),
        None => place.item(Content::Other(file)),
    }
}

/// Charges the parts to `allowance` before any is decompressed, and divides the rest by size.
/// Side by side they must fit in `size` bytes.
///
/// A counter shared between threads would make what is refused depend on their timing.
fn share(mut parts: Vec<Part>, container: &Span, size: u64, allowance: u64) -> Result<Vec<Job>> {
    let stored = |part: &Part| match part {
        Part::Item(_) => 0,
        Part::Plain(_, span) => span.len(),
        Part::Packed(_, packed) => packed.stream.len(),
    };
    let total = container.check_total(parts.iter().map(stored), size, "parts")?;
    let room = allowance.checked_sub(parts.len() as u64 * PART_COST_BYTES).ok_or_else(|| {
        container.damage(0, "the input expands to more parts than the cap for its size")
    })?;
    let mut claimed = 0u64;
    for part in &mut parts {
        match part {
            Part::Packed(_, packed) if packed.codec == Codec::Stored => {}
            // An absurd size may be damage, so only the part that claims it is refused.
            Part::Packed(place, packed) if packed.size > room => {
                let damage = past_allowance(&packed.stream, packed.size, room);
                *part = Part::Item(place.item(Content::Damage(damage)));
            }
            Part::Packed(_, packed) => claimed = claimed.saturating_add(packed.size),
            _ => {}
        }
    }
    let left = room.checked_sub(claimed).ok_or_else(|| past_allowance(container, claimed, room))?;
    let job = |part| {
        let allowance = u128::from(left) * u128::from(stored(&part)) / u128::from(total.max(1));
        Job { part, allowance: allowance as u64 }
    };
    Ok(parts.into_iter().map(job).collect())
}
