//! Finds every conflict of a link, reading each file by its own version.

use gpu_targets::Setting;

use crate::conflict::FEATURES;
use crate::flags::{ABI_V4, ABI_V6};
use crate::lld::{Object, Settled};
use crate::{Conflict, ConflictKind, Header, Lld, LldError, Value};

pub(crate) fn conflicts(lld: Lld, headers: &[Header], lld_errors: &[LldError]) -> Vec<Conflict> {
    let mut conflicts = Conflicts::default();
    conflicts.compare_machines(lld, headers);
    let objects = Object::all(headers);
    if let Some(&first) = objects.first() {
        conflicts.compare_versions(lld, first, &objects);
        conflicts.compare_processors(first, &objects);
        conflicts.compare_features(first, &objects);
    }
    for error in lld_errors {
        conflicts.attach(*error);
    }
    conflicts.0.sort_by_key(|conflict| (conflict.file, conflict.kind));
    conflicts.0
}

#[derive(Default)]
struct Conflicts(Vec<Conflict>);

impl Conflicts {
    /// Records a conflict if the two values differ.
    fn compare(
        &mut self,
        kind: ConflictKind,
        (file, found): (usize, Value),
        (set_by, expected): (Option<usize>, Value),
    ) {
        if found != expected {
            self.0.push(Conflict { kind, file, found, set_by, expected, lld_errors: Vec::new() });
        }
    }

    fn compare_objects(
        &mut self,
        kind: ConflictKind,
        object: Object,
        reference: Object,
        value: fn(Object) -> Value,
    ) {
        self.compare(kind, (object.file, value(object)), (Some(reference.file), value(reference)));
    }

    fn compare_machines(&mut self, lld: Lld, headers: &[Header]) {
        let (machine, set_by) = lld.machine(headers);
        for (file, header) in headers.iter().enumerate() {
            let found = (file, Value::Machine(header.machine));
            self.compare(ConflictKind::Machine, found, (set_by, Value::Machine(machine)));
        }
    }

    fn compare_versions(&mut self, lld: Lld, first: Object, objects: &[Object]) {
        let version = |object: Object| Value::AbiVersion(object.flags.abi_version);
        let is_known = |object: Object| object.flags.abi_version <= lld.newest_abi_version;
        let mut reference = None;
        for &object in objects {
            // After a good first file, a version that lld does not know is simply a different one.
            if is_known(object) || is_known(first) {
                let reference = *reference.get_or_insert(object);
                self.compare_objects(ConflictKind::AbiVersion, object, reference, version);
            } else {
                let newest = (None, Value::AbiVersion(lld.newest_abi_version));
                self.compare(
                    ConflictKind::UnknownAbiVersion,
                    (object.file, version(object)),
                    newest,
                );
            }
        }
    }

    fn compare_processors(&mut self, first: Object, objects: &[Object]) {
        for &object in objects {
            let versions = [first, object].map(|each| each.flags.abi_version);
            if versions.iter().all(|version| *version < ABI_V4) {
                if object.flags.e_flags != first.flags.e_flags {
                    self.compare_objects(ConflictKind::EFlags, object, first, |each| {
                        Value::EFlags(each.flags)
                    });
                }
            } else if object.flags.mach() != first.flags.mach() {
                self.compare_objects(ConflictKind::Mach, object, first, |each| {
                    Value::Mach(each.flags.mach())
                });
            } else if versions.iter().all(|version| *version >= ABI_V6) {
                self.compare_objects(ConflictKind::GenericVersion, object, first, |each| {
                    Value::GenericVersion(each.flags.generic_version())
                });
            }
        }
    }

    fn compare_features(&mut self, first: Object, objects: &[Object]) {
        for (feature, kind) in FEATURES {
            let mut settled = Settled { setting: Setting::Any, by: first.file };
            // Older versions record *any* as *on*, so their bits prove no conflict.
            for object in objects.iter().filter(|object| object.flags.abi_version >= ABI_V4) {
                let setting = object.flags.setting(feature);
                let fits = if object.flags.mach() == first.flags.mach() {
                    settled.admit(setting, object.file)
                } else {
                    // The object needs a rebuild for the right processor, after which only an
                    // explicit `+` or `-` on both sides can still conflict.
                    setting.sign().is_none() || settled.setting.sign().is_none()
                };
                if !fits {
                    let expected = (Some(settled.by), Value::Feature(feature, settled.setting));
                    self.compare(kind, (object.file, Value::Feature(feature, setting)), expected);
                }
            }
        }
    }

    /// Gives one of lld's lines to the conflict that caused it.
    fn attach(&mut self, error: LldError) {
        let causes = [
            (error.kind, Some(error.file)),
            // A generic processor and a real one differ in their generic versions too.
            (ConflictKind::Mach, Some(error.file)),
            // lld misreads the flags if either object has another ABI version.
            (ConflictKind::AbiVersion, Some(error.file)),
            (ConflictKind::AbiVersion, error.compared_with),
        ];
        let position = |cause| self.0.iter().position(|each| (each.kind, Some(each.file)) == cause);
        if let Some(index) = causes.into_iter().find_map(position) {
            self.0[index].lld_errors.push(error);
        }
    }
}
