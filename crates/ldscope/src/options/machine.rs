//! This machine's AMD GPUs, as the kernel lists them and as ROCm's variables change them.

use std::io::Read;
use std::path::{Path, PathBuf};

use gpu_targets::{Device, Feature, Processor, Setting, TargetId};

use crate::limits;

pub(crate) const OVERRIDE_VARIABLE: &str = "HSA_OVERRIDE_GFX_VERSION";

/// Under `/sys`, with a folder for each CPU and GPU.
const NODES: &str = "devices/virtual/kfd/kfd/topology/nodes";

/// One GPU that a HIP program would see.
#[derive(Debug, Clone)]
pub(crate) struct LocalGpu {
    pub(crate) real: Processor,
    /// What the runtime takes it for.
    pub(crate) device: Device,
    /// The variable that makes `device` another processor than `real`.
    pub(crate) overridden_by: Option<String>,
    /// The `N` of `HSA_OVERRIDE_GFX_VERSION_N`.
    pub(crate) node: usize,
    /// Its number in `HIP_VISIBLE_DEVICES`.
    pub(crate) ordinal: usize,
}

/// Why `--device native` names no GPU.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoGpu {
    #[error("the amdgpu driver lists none, as there is no {}", .0.display())]
    NoDriver(PathBuf),
    #[error("the amdgpu driver lists none in {}", .0.display())]
    NoneListed(PathBuf),
    #[error("`{variable}={value}` hides every one")]
    Hidden { variable: &'static str, value: String },
    #[error(
        "the runtime would not start, as `{variable}={value}` is no GPU's version, such as \
         10.3.0"
    )]
    BadOverride { variable: String, value: String },
    #[error("it has one of version {0}, which this ldscope does not know")]
    Unknown(String),
}

impl NoGpu {
    pub(crate) fn advice(&self) -> &'static str {
        match self {
            Self::NoDriver(_) | Self::NoneListed(_) => {
                "under WSL, for an Intel GPU or for another machine, name the GPU: `--device \"RX \
                 7900 XTX\"`"
            }
            Self::Hidden { .. } | Self::BadOverride { .. } => "correct the variable, or unset it",
            Self::Unknown(_) => "update ldscope",
        }
    }
}

/// What the kernel says of one GPU.
#[derive(Clone)]
struct Node {
    number: usize,
    version: String,
    unique_id: u64,
    ordinal: usize,
}

/// The GPUs that a HIP program started from here would see.
pub(super) fn visible_gpus() -> Result<Vec<LocalGpu>, NoGpu> {
    let folder = PathBuf::from(setting("LDSCOPE_SYSFS").unwrap_or("/sys".into())).join(NODES);
    let entries = folder.read_dir().map_err(|_| NoGpu::NoDriver(folder.clone()))?;
    let mut nodes: Vec<_> = entries.filter_map(|entry| Node::read(&entry.ok()?.path())).collect();
    nodes.sort_by_key(|node| node.number);
    if nodes.is_empty() {
        return Err(NoGpu::NoneListed(folder));
    }
    // An empty list hides every GPU from ROCr, and none from HIP.
    let for_rocr = variable("ROCR_VISIBLE_DEVICES").map(|list| ("ROCR_VISIBLE_DEVICES", list));
    let mut for_hip = ["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"].into_iter();
    for filter in [for_rocr, for_hip.find_map(|name| Some((name, setting(name)?)))] {
        nodes.iter_mut().enumerate().for_each(|(ordinal, node)| node.ordinal = ordinal);
        let Some((variable, value)) = filter else { continue };
        nodes = pick(&nodes, &value);
        if nodes.is_empty() {
            return Err(NoGpu::Hidden { variable, value });
        }
    }
    nodes.iter().map(Node::as_runtime_sees_it).collect()
}

/// The processor that an override's value names. The runtime reads it as three decimal numbers.
pub(crate) fn parse_override(value: &str) -> Option<Processor> {
    let numbers =
        value.split('.').map(|part| Some(part.trim_start().parse::<u8>().ok()?.to_string()));
    Processor::from_gfx_version(&numbers.collect::<Option<Vec<_>>>()?.join("."))
}

pub(super) fn variable(name: &str) -> Option<String> {
    std::env::var_os(name).map(|value| value.to_string_lossy().into_owned())
}

fn setting(name: &str) -> Option<String> {
    variable(name).filter(|value| !value.is_empty())
}

/// The nodes that a list of numbers and UUIDs names, up to its first entry that names none.
fn pick(nodes: &[Node], list: &str) -> Vec<Node> {
    let find = |entry: &str| match entry.to_ascii_uppercase().strip_prefix("GPU-") {
        Some(start) => {
            let has_id = |node: &&Node| format!("{:016X}", node.unique_id).starts_with(start);
            let mut matching = nodes.iter().filter(|node| node.unique_id != 0).filter(has_id);
            matching.next().filter(|_| matching.next().is_none())
        }
        None => nodes.get(entry.parse::<usize>().ok()?),
    };
    let mut picked: Vec<Node> = Vec::new();
    for node in list.split(',').map_while(|entry| find(entry.trim())) {
        if picked.iter().all(|seen| seen.number != node.number) {
            picked.push(node.clone());
        }
    }
    picked
}

impl Node {
    /// `None` for a CPU, and for a GPU that this container may not use.
    fn read(folder: &Path) -> Option<Self> {
        let (path, mut text) = (folder.join("properties"), String::new());
        let file = path.is_file().then(|| std::fs::File::open(&path).ok())??;
        file.take(limits::SYSFS_BYTES).read_to_string(&mut text).ok()?;
        let property = |key: &str| -> Option<u64> {
            let value = |line: &str| line.strip_prefix(key)?.strip_prefix(' ')?.trim().parse().ok();
            text.lines().find_map(value)
        };
        let version = property("gfx_target_version").filter(|&version| version != 0)?;
        Some(Self {
            number: folder.file_name()?.to_str()?.parse().ok()?,
            version: format!("{}.{}.{}", version / 10_000, version / 100 % 100, version % 100),
            unique_id: property("unique_id").unwrap_or(0),
            ordinal: 0,
        })
    }

    fn as_runtime_sees_it(&self) -> Result<LocalGpu, NoGpu> {
        let real = Processor::from_gfx_version(&self.version)
            .ok_or_else(|| NoGpu::Unknown(self.version.clone()))?;
        let names = [format!("{OVERRIDE_VARIABLE}_{}", self.number), OVERRIDE_VARIABLE.to_owned()];
        let (processor, set_by) =
            match names.into_iter().find_map(|name| Some((variable(&name)?, name))) {
                Some((value, variable)) => match parse_override(&value) {
                    Some(processor) => (processor, Some(variable)),
                    None => return Err(NoGpu::BadOverride { variable, value }),
                },
                None => (real, None),
            };
        let xnack = match variable("HSA_XNACK").as_deref() {
            Some("0") => Setting::Off,
            Some("1") => Setting::On,
            _ => Setting::Any,
        };
        Ok(LocalGpu {
            real,
            device: TargetId::new(processor).with(Feature::Xnack, xnack).into(),
            overridden_by: set_by.filter(|_| processor != real),
            node: self.number,
            ordinal: self.ordinal,
        })
    }
}
