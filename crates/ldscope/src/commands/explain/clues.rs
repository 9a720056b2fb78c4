//! What a log says beside its errors: the GPU, the override, the targets shipped, the last kernel.

use gpu_targets::{Device, Processor, TargetId};
use ldscope_facts::Vendor;
use serde::{Serialize, Serializer};

use super::machine::Machine;
use crate::limits;
use crate::options::Options;

/// A line with none of these words, in lower case, has no clue.
const KEYWORDS: &[&str] =
    &["gfx", "radeon", "instinct", "intel", "shadername", "rocm", "hip", "hsa_"];

/// Words that only a run on ROCm prints.
pub(super) const OF_ROCM: &[&str] =
    &["gfx", "radeon", "rocm", "hip error", "hiperror", "hip_", "hsa_"];

/// What stands before the name of the GPU that an error is about.
const BEFORE_FAILED_GPU: &[&str] = &["for gpu arch", "for isa", "code objects found for"];

/// What stands before the name of a GPU that a program has found.
const BEFORE_GPU: &[&str] =
    &["agent", "gcnarchname", "amd arch", "gpu arch", "gpu_type", "compute", "gpu", "device"];

/// The words with which drivers begin a product's name.
const BRANDS: &[&str] = &["radeon", "instinct", "intel"];

/// The most words in a product's name.
const PRODUCT_WORDS: usize = 7;

/// A regular expression for the lines that may have a clue, other than [`OF_ROCM`].
pub(super) fn pattern() -> String {
    let cues = [BEFORE_FAILED_GPU, BEFORE_GPU, &["name"]].concat().join("|");
    let others = [
        "shadername :",
        "hsa_override_gfx_version",
        "generated when compiling for",
        "radeon|instinct",
        r"intel[^\s/_.]* ",
        " amdgcn-amd-amdhsa--gfx",
        "tensilelibrary_(?:lazy_)?gfx",
    ];
    format!(r#"(?:{cues})[\s:='"(\x80-\xff]*(?:amdgcn-amd-amdhsa--)?gfx|{}"#, others.join("|"))
}

/// Something that a log says, and the first line that does.
#[derive(Clone, Copy, Serialize)]
#[serde(bound = "T: std::fmt::Display")]
pub(super) struct Clue<T> {
    #[serde(rename = "name", serialize_with = "as_text")]
    pub(super) value: T,
    pub(super) line: u64,
}

/// The clues of the lines read so far.
#[derive(Default)]
pub(super) struct Clues {
    /// The GPUs that errors name, as the runtime sees them.
    failed: Vec<Clue<Device>>,
    /// The GPUs that other lines name by target, as the runtime sees them.
    listed: Vec<Clue<Device>>,
    products: Vec<Clue<Device>>,
    searched_for_products: Vec<(String, Option<Device>)>,
    gfx_override: Option<Clue<Processor>>,
    shipped: Vec<Clue<Processor>>,
    pub(super) last_kernel: Option<String>,
    pub(super) shows_rocm: bool,
}

impl Clues {
    /// A cheap test that spares most lines [`Self::read`].
    pub(super) fn may_be_in(line: &str) -> bool {
        let folded = line.to_ascii_lowercase();
        KEYWORDS.iter().any(|word| folded.contains(word))
    }

    pub(super) fn read(&mut self, text: &str, line: u64) {
        let folded = text.to_ascii_lowercase();
        self.shows_rocm |= OF_ROCM.iter().any(|word| folded.contains(word));
        if let Some((_, kernel)) = text.split_once("ShaderName : ") {
            self.last_kernel = Some(kernel.to_owned());
            return;
        }
        if let Some(value) = gfx_override(&folded) {
            self.gfx_override = Some(Clue { value, line });
        }
        let product = self.product(&folded);
        if let Some(product) = product {
            add(&mut self.products, product, line);
        }
        let only_product = product.filter(|_| folded.matches("gfx").count() == 1);
        for (at, _) in folded.match_indices("gfx").take(limits::LOG_TARGETS) {
            let Some((target, after)) = target_at(&folded[at..]) else { continue };
            match role(&folded, &folded[..at], after) {
                Some(Role::Failed) => add(&mut self.failed, target.into(), line),
                Some(Role::Shipped) => add(&mut self.shipped, target.processor(), line),
                Some(Role::Listed) => {
                    add(&mut self.listed, target.into(), line);
                    // The product's name is the hardware's, whatever the runtime is told.
                    let value = target.processor();
                    if only_product.and_then(processor).is_some_and(|real| real != value) {
                        self.gfx_override.get_or_insert(Clue { value, line });
                    }
                }
                None => {}
            }
        }
    }

    /// The longest run of words from a brand on that names a product.
    fn product(&mut self, folded: &str) -> Option<Device> {
        let start = BRANDS.iter().filter_map(|brand| folded.find(brand)).min()?;
        let name = folded[start..].split([',', ':', ';', '"', '\'', '[', ']', '|']).next()?;
        let words: Vec<_> = name.split(' ').take(PRODUCT_WORDS).collect();
        let key = words.join(" ");
        let searched = &mut self.searched_for_products;
        let is_path = words[0].contains(['/', '_', '.']);
        if let Some((_, found)) = searched.iter().find(|(known, _)| *known == key) {
            return *found;
        } else if is_path || searched.len() >= limits::LOG_PRODUCT_LINES {
            return None;
        }
        let found = (2..=words.len()).rev().find_map(|count| {
            let device: Device = words[..count].join(" ").trim_end_matches('.').parse().ok()?;
            device.product().map(|_| device)
        });
        searched.push((key, found));
        found
    }

    /// Settles which GPUs the log is about, and fills in what the options leave open.
    ///
    /// A log may list GPUs that have no part in its errors, which `can_fail` tells apart.
    pub(super) fn apply(self, options: &mut Options, can_fail: impl Fn(Vendor) -> bool) -> Machine {
        let Self { failed, mut listed, mut products, gfx_override, shipped, .. } = self;
        let gfx_override = gfx_override.filter(|_| can_fail(Vendor::Amd));
        listed.retain(|_| can_fail(Vendor::Amd));
        products.retain(|clue| match clue.value.amd() {
            Some(_) => can_fail(Vendor::Amd),
            None => can_fail(Vendor::Intel),
        });
        let is_one_gpu = |a: &Clue<Device>, b: &Clue<Device>| {
            processor(a.value).is_some() && processor(a.value) == processor(b.value)
        };
        let mut devices = match gfx_override {
            // Under an override every target that the runtime prints is the override's.
            Some(_) if !products.is_empty() => products,
            _ if !failed.is_empty() => failed,
            _ => {
                let unnamed = listed.iter().filter(|a| !products.iter().any(|b| is_one_gpu(a, b)));
                products.iter().chain(unnamed).copied().collect()
            }
        };
        if let (Some(Clue { value, line }), true) = (gfx_override, devices.is_empty()) {
            devices.push(Clue { value: TargetId::new(value).into(), line });
        }
        let stands_in_for_device = options.devices.is_empty() && !devices.is_empty();
        if stands_in_for_device {
            options.devices = devices.iter().map(|clue| clue.value).collect();
        }
        options.gfx_override = gfx_override.map(|clue| clue.value).or(options.gfx_override);
        Machine { devices, stands_in_for_device, gfx_override, shipped, assumes_rocm: false }
    }
}

/// Why a line names a target.
enum Role {
    Failed,
    Listed,
    Shipped,
}

/// Most targets in a log are a compiler's flags or parts of paths, and have no role.
fn role(line: &str, before: &str, after: &str) -> Option<Role> {
    let is_isa = before.ends_with(" amdgcn-amd-amdhsa--");
    let cue = before.trim_end_matches("amdgcn-amd-amdhsa--");
    let cue = cue.trim_end_matches([' ', ':', '=', '\'', '"', '(']);
    let follows = |cues: &[&str]| {
        let is_whole =
            |rest: &str| !rest.ends_with(|c: char| c.is_alphanumeric() || "-_".contains(c));
        cues.iter().any(|words| cue.strip_suffix(words).is_some_and(is_whole))
    };
    if before.ends_with("tensilelibrary_lazy_") || before.ends_with("tensilelibrary_") {
        let is_missed = before.contains("cannot read") || before.contains("could not load");
        let is_listed = after.trim_end_matches('"').ends_with(".dat") && !before.contains("error");
        is_missed.then_some(Role::Failed).or(is_listed.then_some(Role::Shipped))
    } else if follows(BEFORE_FAILED_GPU)
        || is_isa && after.is_empty() && line.contains("hip_fatbin.cpp")
    {
        Some(Role::Failed)
    } else {
        let is_beside_product = ["radeon", "instinct"].iter().any(|brand| before.contains(brand))
            && (before.ends_with(", ") || before.ends_with(" ("));
        // `rocminfo` gives each agent a line of its own.
        (follows(BEFORE_GPU) || is_beside_product || cue == "name").then_some(Role::Listed)
    }
}

/// The GPU whose target id `text` starts with, and what follows it.
fn target_at(text: &str) -> Option<(TargetId, &str)> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !":+-".contains(c));
    let (id, after) = text.split_at(end.unwrap_or(text.len()));
    let target: TargetId = id.trim_end_matches(':').parse().ok()?;
    (!target.processor().is_generic()).then_some((target, after))
}

/// The value in `HSA_OVERRIDE_GFX_VERSION=10.3.0`, or in a dump of the environment.
fn gfx_override(folded: &str) -> Option<Processor> {
    let (before, after) = folded.split_once("hsa_override_gfx_version")?;
    // Programs also print the variable as advice.
    let is_advice = before.split(' ').any(|word| ["try", "consider", "setting"].contains(&word));
    let value = after.trim_start_matches(['"', '\'', ' ']).strip_prefix(['=', ':'])?;
    let value = value.trim_start_matches(['"', '\'', ' ']);
    let version = value.split(|c: char| !c.is_ascii_digit() && c != '.').next()?;
    Processor::from_gfx_version(version.trim_end_matches('.')).filter(|_| !is_advice)
}

pub(super) fn processor(device: Device) -> Option<Processor> {
    device.amd().map(TargetId::processor)
}

fn add<T: PartialEq>(clues: &mut Vec<Clue<T>>, value: T, line: u64) {
    if clues.len() < limits::LOG_TARGETS && clues.iter().all(|clue| clue.value != value) {
        clues.push(Clue { value, line });
    }
}

fn as_text<S: Serializer>(value: &impl std::fmt::Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}
