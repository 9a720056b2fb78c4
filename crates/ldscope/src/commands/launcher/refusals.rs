//! Explains a build that stopped before or after code generation, from the message and the files
//! that the command names.

use std::path::{Path, PathBuf};

use diag_render::{Diagnostic, Severity, words};
use ldscope_facts::collections::unique;
use ldscope_facts::{CommandLine, Facts, Object, Origin, Settings, has_relocatable_code};

use super::invocation::{Invocation, Tool, values};
use super::iree;
use super::messages::Complaint;
use super::process::Scratch;
use crate::commands::toolchain_text::Fields;
use crate::rule::{Family, Search};
use crate::rules::MISSING_LIBRARY;
use crate::wording::LISTED;

/// The findings for messages that no rule has accounted for.
pub(super) fn explain(invocation: &Invocation, refusals: &[&Complaint]) -> Vec<Diagnostic> {
    let is_dispatch =
        |refusal: &&Complaint| refusal.message.kind.search == Search::Overflow(Family::Iree);
    let refusals = refusals.iter().copied().filter(|refusal| refusal.message.kind.stops_build);
    let (dispatches, others): (Vec<_>, Vec<_>) = refusals.partition(is_dispatch);
    let mut diagnostics = iree::explain(invocation, &dispatches);
    diagnostics.extend(others.into_iter().map(|refusal| describe(invocation, refusal)));
    diagnostics
}

fn describe(invocation: &Invocation, refusal: &Complaint) -> Diagnostic {
    let (message, mut fields, mut note) = (&refusal.message, refusal.fields.clone(), None);
    if message.kind.search == Search::VersionFlag {
        complete_versions(invocation, &mut fields);
    } else if message.kind.search == Search::NewerBitcode && fields.version.is_none() {
        fields = newest_bitcode(invocation).unwrap_or(fields);
    } else if refusal.rule == MISSING_LIBRARY
        && fields.version.is_some()
        && let Some((folder, versions)) = library_versions(invocation)
    {
        fields.other_version =
            versions.iter().copied().filter(|&own| Some(own) < fields.version).max();
        let versions = words::list(versions.iter().map(u32::to_string), LISTED);
        note = Some(format!("the libraries in {} have only {versions}", folder.display()));
    }
    let mut diagnostic = Diagnostic::new(refusal.rule, Severity::Error, message.meaning(&fields))
        .certain()
        .toolchain_message(&refusal.text);
    let file = fields.name.as_ref().filter(|name| Path::new(name).is_file());
    diagnostic.anchor = file.cloned().or_else(|| first_input(invocation));
    diagnostic.notes.extend(note);
    diagnostic.helps.extend(message.fix(&fields));
    diagnostic.inputs(file).inputs(&fields.other_name)
}

/// An older LLVM does not print the versions.
fn complete_versions(invocation: &Invocation, fields: &mut Fields) {
    let file = fields.name.as_ref().map(PathBuf::from).filter(|path| path.is_file());
    let in_file = || {
        let facts = Facts::of_files(&[file?], &Settings::default());
        facts.objects.iter().find_map(Object::code_object_version)
    };
    let on_line =
        || values(&invocation.arguments, "-mcode-object-version").pop()?.to_str()?.parse().ok();
    fields.version = fields.version.or_else(in_file);
    fields.other_version = fields.other_version.or_else(on_line);
}

/// The file and both releases, which lld leaves out when it stops at a ThinLTO summary.
fn newest_bitcode(invocation: &Invocation) -> Option<Fields> {
    let mut files = unique(CommandLine::parse(&invocation.arguments).input_files());
    files.retain(|file| file.is_file() && invocation.tool != Tool::Unknown);
    let facts = Facts::of_files(&files, &Settings::default());
    let writers = facts.objects.iter().filter_map(|object| {
        let writer = object.ir()?.program().modules().first()?.writer?;
        Some((writer.llvm_major, object.origin.file_name()))
    });
    let (writer, name) = writers.max()?;
    let banner = Scratch::new()?.rerun(invocation.command().arg("--version"), None)?;
    let banner = String::from_utf8_lossy(&banner);
    let mut majors = banner.split(' ').filter_map(|word| word.split_once('.')?.0.parse().ok());
    let reader = majors.next().filter(|&reader| reader < writer)?;
    let (name, version, other_version) = (Some(name), Some(writer), Some(reader));
    Some(Fields { name, version, other_version, ..Fields::default() })
}

/// The folder of the device libraries, and the code object versions that it has files for.
fn library_versions(invocation: &Invocation) -> Option<(PathBuf, Vec<u32>)> {
    let given = |flag| values(&invocation.arguments, flag).pop().map(PathBuf::from);
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let rocm = given("--rocm-path").or(variable("ROCM_PATH")).unwrap_or("/opt/rocm".into());
    let folder = (given("--rocm-device-lib-path").or(given("--hip-device-lib-path")))
        .or(variable("HIP_DEVICE_LIB_PATH"))
        .unwrap_or(rocm.join("amdgcn/bitcode"));
    let has = |version: &u32| folder.join(format!("oclc_abi_version_{version}00.bc")).is_file();
    let versions: Vec<_> = elf_flags::CODE_OBJECT_VERSIONS.filter(has).collect();
    (!versions.is_empty()).then_some((folder, versions))
}

/// An editor needs a file for every finding.
fn first_input(invocation: &Invocation) -> Option<String> {
    let outputs = values(&invocation.arguments, "-o");
    let is_input =
        |word: &&std::ffi::OsString| Path::new(word).is_file() && !outputs.contains(word);
    Some(invocation.arguments.iter().rfind(is_input)?.to_string_lossy().into_owned())
}

/// The inputs of a host link that hold device code which awaits a link.
pub(super) fn host_linked(invocation: &Invocation) -> Vec<Origin> {
    let files = unique(CommandLine::parse(&invocation.arguments).input_files()).into_iter();
    let relocatable = files.filter(|file| file.is_file() && has_relocatable_code(file));
    relocatable.map(|file| Origin::of_file(&file)).collect()
}
