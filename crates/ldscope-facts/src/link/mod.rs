//! Follows a device link: which inputs take part, and what comes of putting them together.

mod bitcode_flags;
mod command_line;
mod device_link;
mod foreign;
mod glob;
mod graph;
mod header_flags;
mod members;
mod symbols;
mod unit;
mod wrap;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use gpu_targets::{Code, Load, Match, TargetId};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::command_line::CommandLine;
use self::command_line::LinkArgument;
use self::device_link::DeviceLink;
use self::foreign::Foreign;
use self::unit::Unit;
use crate::collections::unique;
use crate::files::{expand_response_files, read_file};
use crate::host::HostElf;
use crate::limits;
use crate::load::{Found, Image, Loader, Settings, without_gpu_code};
use crate::model::{HostObject, Link, Origin, Unreadable};
use crate::object::Facts;

/// The inputs of a link, sorted by what the link does with them.
#[derive(Default)]
struct Inputs {
    /// What the device link takes, each with whether it is taken only on demand.
    linkable: Vec<(Image, bool)>,
    /// Finished code objects in host files, which the host link only carries along.
    finished: Vec<Image>,
    foreign: Vec<Foreign>,
    unreadable: Vec<Unreadable>,
    /// Relocatable device code that is kept from this link, being for another.
    left_out: Vec<Image>,
}

/// Changes an image before it joins a link, or leaves it out.
type Prepare<'a> = &'a (dyn Fn(Image) -> Option<Image> + Sync);

impl Facts {
    /// Reads and analyses one device link: its input files in order, or lld's command line.
    pub fn of_link(arguments: &[OsString], settings: &Settings) -> Self {
        Self::of_driver_link(arguments, &[], settings, &Some)
    }

    /// [`Self::of_link`] as a compiler driver runs it, with each image passed through `prepare`.
    ///
    /// The inputs among `unbundled` stand for what the driver takes out of them: the linker sees
    /// their device code, if any, and nothing else.
    pub fn of_driver_link(
        arguments: &[OsString],
        unbundled: &[PathBuf],
        settings: &Settings,
        prepare: Prepare,
    ) -> Self {
        settings.apply(follow(arguments, unbundled, settings, prepare))
    }
}

fn follow(
    arguments: &[OsString],
    unbundled: &[PathBuf],
    settings: &Settings,
    prepare: Prepare,
) -> Facts {
    let line = match expand_response_files(arguments) {
        Ok(arguments) => CommandLine::parse(&arguments),
        Err(bad) => {
            let unreadable = vec![Unreadable::new(Origin::of_file(&bad.path), &bad)];
            return Facts { unreadable, is_link: true, ..Facts::default() };
        }
    };
    let Inputs { linkable, finished, foreign, unreadable, left_out } =
        Inputs::load(&line, unbundled, prepare);
    let is_host_link = !finished.is_empty() || linkable.iter().any(|(image, _)| image.awaits_link);
    let passed_over = foreign.iter().filter_map(|input| input.file.not_checked()).collect();
    let mut facts = Facts { unreadable, passed_over, is_link: true, ..Facts::default() };
    let units: Vec<_> =
        linkable.into_par_iter().map(|(image, is_lazy)| Unit::new(image, is_lazy)).collect();
    let mut readable = Vec::new();
    for unit in units {
        match unit {
            Ok(unit) => readable.push(unit),
            Err(unreadable) => facts.unreadable.push(*unreadable),
        }
    }
    let is_complete = facts.is_complete();
    let link = |units, foreign, offload_target| DeviceLink {
        line: &line,
        settings,
        units,
        foreign,
        offload_target,
        is_complete,
    };
    let links = match is_host_link {
        true => by_target(&readable)
            .into_iter()
            .map(|(target, units)| link(units, &[][..], target))
            .collect(),
        false if readable.is_empty() => Vec::new(),
        false => vec![link(readable.iter().collect(), &foreign, None)],
    };
    for (link, objects) in links.into_par_iter().map(DeviceLink::run).collect::<Vec<_>>() {
        facts.links.push(link);
        facts.objects.extend(objects);
    }
    if facts.links.iter().any(|link| !link.undefined.is_empty()) {
        readable.extend(left_out.into_iter().filter_map(|image| Unit::new(image, false).ok()));
        find_other_definitions(&mut facts.links, &readable);
        let inputs = line.inputs.iter().filter_map(|argument| line.locate(argument));
        look_in_host_objects(&mut facts.links, &unique(inputs.chain(unbundled.iter().cloned())));
    }
    facts.objects.extend(finished.into_iter().map(|image| image.into_object(settings)));
    facts
}

impl Inputs {
    fn load(line: &CommandLine, unbundled: &[PathBuf], prepare: Prepare) -> Self {
        let loader = Loader::LINK;
        let load = |argument: &LinkArgument| match line.locate(argument) {
            Some(path) => {
                let (mut kept, mut left_out) = (Vec::new(), Vec::new());
                for found in loader.join_packed(loader.file(&path)) {
                    let Found::Image(image) = found else {
                        kept.push(found);
                        continue;
                    };
                    let relocatable = image.awaits_link.then(|| image.clone());
                    match prepare(image) {
                        Some(image) => kept.push(Found::Image(image)),
                        None => left_out.extend(relocatable),
                    }
                }
                ((kept, path), left_out)
            }
            None => {
                let name = PathBuf::from(format!("-l{}", argument.name.display()));
                let missing =
                    Unreadable::new(Origin::of_file(&name), "no -L folder holds this library");
                ((vec![Found::Unreadable(missing)], name), Vec::new())
            }
        };
        let (files, left_out): (Vec<_>, Vec<_>) = line.inputs.par_iter().map(load).unzip();
        let has_gpu_code =
            files.iter().flat_map(|(found, _)| found).any(|found| matches!(found, Found::Image(_)));

        let mut inputs = Self { left_out: left_out.concat(), ..Self::default() };
        for (argument, (mut found, path)) in line.inputs.iter().zip(files) {
            if unbundled.contains(&path) {
                found.retain(|found| !matches!(found, Found::Other(_)));
                if found.is_empty() {
                    continue;
                }
            }
            inputs.add(argument, &path, found, has_gpu_code);
        }
        if line.inputs.is_empty() {
            inputs.unreadable.push(Unreadable::new(
                Origin::of_file("the link".as_ref()),
                "it has no input files",
            ));
        }
        // Alone, an archive links nothing; someone who names only archives means their contents.
        if !line.is_verbatim && inputs.linkable.iter().all(|(_, is_lazy)| *is_lazy) {
            inputs.linkable.iter_mut().for_each(|(_, is_lazy)| *is_lazy = false);
        }
        inputs
    }

    fn add(
        &mut self,
        argument: &LinkArgument,
        path: &Path,
        found: Vec<Found>,
        link_has_gpu_code: bool,
    ) {
        let is_for_no_linker = |found: &Found| match found {
            Found::Other(other) => other.linkable.is_none() && other.origin.is_whole_file(),
            _ => false,
        };
        let is_archive = || read_file(path).is_ok_and(|bytes| fat_binary::is_archive(&bytes));
        if !link_has_gpu_code
            || found.iter().all(is_for_no_linker) && !(path.is_file() && is_archive())
        {
            self.unreadable.extend(without_gpu_code(path, &found));
        }
        let is_lazy = |origin: &Origin| {
            let is_member = !origin.inner.file().steps().is_empty();
            (is_member || argument.modes.lazy) && !argument.modes.whole_archive
        };
        for item in found {
            match item {
                Found::Image(image) if image.bundle.is_some() && !image.awaits_link => {
                    self.finished.push(image)
                }
                Found::Image(image) => {
                    // Clang links all the relocatable device code of a host archive.
                    let is_lazy = is_lazy(&image.origin) && !image.awaits_link;
                    self.linkable.push((image, is_lazy));
                }
                Found::Other(file) => {
                    let (before, is_lazy) = (self.linkable.len(), is_lazy(&file.origin));
                    self.foreign.push(Foreign { file, before, is_lazy });
                }
                Found::Unreadable(unreadable) => self.unreadable.push(unreadable),
                Found::Unlinked(_) | Found::Packed(_) => {}
            }
        }
    }
}

/// A symbol that one target's link misses is often in a library that was built for another.
fn find_other_definitions(links: &mut [Link], units: &[Unit]) {
    for link in links {
        let mut missing: FxHashMap<&[u8], _> = (link.undefined.iter_mut())
            .map(|missing| (&missing.symbol[..], &mut missing.defined_elsewhere))
            .collect();
        for unit in units.iter().filter(|unit| unit.image.awaits_link) {
            let is_other = |target: &TargetId| link.target != Some(*target);
            let Some(target) = unit.offload_target().filter(is_other) else { continue };
            for name in unit.definitions() {
                if let Some(places) = missing.get_mut(name) {
                    places.push((unit.image.origin.clone(), target));
                }
            }
        }
    }
}

/// A symbol may also be in a file that gives the device link nothing, or only its host side.
fn look_in_host_objects(links: &mut [Link], inputs: &[PathBuf]) {
    let mut undefined: Vec<_> = links.iter_mut().flat_map(|link| &mut link.undefined).collect();
    let mut without_rdc = Vec::new();
    for path in inputs.iter().filter(|path| path.is_file()) {
        let Ok(bytes) = read_file(path) else { continue };
        for (origin, elf) in HostElf::all_in(&bytes, &Origin::of_file(path)) {
            let defined: FxHashSet<_> = elf.definitions().collect();
            for missing in undefined.iter_mut().filter(|each| defined.contains(&each.symbol[..])) {
                missing.host_objects.push(HostObject::DefinesForHost(origin.clone()));
            }
            without_rdc.extend(elf.is_hip_without_rdc().then_some(HostObject::WithoutRdc(origin)));
        }
    }
    for missing in undefined {
        missing.host_objects.extend(without_rdc.iter().take(limits::HOST_OBJECTS).cloned());
    }
}

/// One link for each most specific target. Code that leaves a feature open joins each link that
/// settles it, and code that names no processor joins all.
fn by_target(units: &[Unit]) -> Vec<(Option<TargetId>, Vec<&Unit>)> {
    let fits = |code, link| Code::new(code).load_on(link) == Load::Always(Match::Exact);
    let mut targets: Vec<TargetId> = Vec::new();
    for target in units.iter().filter_map(Unit::offload_target) {
        if !targets.iter().any(|&link| fits(target, link)) {
            targets.retain(|&link| !fits(link, target));
            targets.push(target);
        }
    }
    if targets.is_empty() && !units.is_empty() {
        return vec![(None, units.iter().collect())];
    }
    let members = |link| {
        units
            .iter()
            .filter(|unit| unit.offload_target().is_none_or(|own| fits(own, link)))
            .collect()
    };
    targets.into_iter().map(|link| (Some(link), members(link))).collect()
}
