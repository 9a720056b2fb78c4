//! What the user may choose about a check.

use std::str::FromStr;

use gpu_targets::{Device, TargetId};
use lds_lowering_analysis::Strategy;

use crate::Pattern;

/// The settings of a [`Checker`](crate::Checker). Each has a command-line flag of the same name.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The GPUs that the code must run on.
    pub devices: Vec<Device>,
    /// The target that IR is compiled for, in place of the one that it or its link names.
    pub mcpu: Option<TargetId>,
    /// The lowering strategy, in place of the link's or LLVM's default.
    pub strategy: Option<Strategy>,
    /// The LLVM release to predict; by default the input's producer, else the newest known.
    pub llvm: Option<u32>,
    /// What launches ask for. The last entry that names a kernel counts, else the last for all.
    pub dynamic_lds: Vec<DynamicLds>,
    /// Rule codes, or `warnings`, with the levels they are given. A later entry wins.
    pub levels: Vec<(String, Level)>,
    /// Pass over a named file that holds no GPU code, as one in a folder is.
    pub allow_no_gpu_code: bool,
    /// Print names whole, however long.
    pub full_names: bool,
}

/// What becomes of a rule's findings.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// They are dropped.
    Allow,
    /// They are warnings.
    Warn,
    /// They are errors.
    Deny,
}

/// The dynamic LDS that some kernels are launched with, written `[PATTERN=]BYTES`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DynamicLds {
    /// The kernels; `None` for all.
    pub kernels: Option<Pattern>,
    /// The bytes for each work-group.
    pub bytes: u64,
}

impl FromStr for DynamicLds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kernels, bytes) = match text.rsplit_once('=') {
            Some((pattern, bytes)) => (Some(Pattern::new(pattern)), bytes),
            None => (None, text),
        };
        Ok(Self { kernels, bytes: parse_bytes(bytes)? })
    }
}

/// Reads `49152`, `49,152`, `0xc000`, `48K` or `48 KiB`.
pub(crate) fn parse_bytes(text: &str) -> Result<u64, String> {
    let plain = text.to_ascii_lowercase().replace([',', '_', ' '], "");
    let bytes = if let Some(hex) = plain.strip_prefix("0x") {
        u64::from_str_radix(hex, 16).ok()
    } else {
        let digits = plain.trim_end_matches(char::is_alphabetic);
        let unit = match &plain[digits.len()..] {
            "" | "b" => Some(1),
            "k" | "kb" | "kib" => Some(1 << 10),
            "m" | "mb" | "mib" => Some(1 << 20),
            _ => None,
        };
        unit.and_then(|unit| digits.parse::<u64>().ok()?.checked_mul(unit))
    };
    bytes.ok_or_else(|| format!("`{text}` is not a size such as 49152 or 48K"))
}

/// Reads a value of LLVM's `-amdgpu-lower-module-lds-strategy`.
pub(crate) fn parse_strategy(text: &str) -> Result<Strategy, String> {
    match text {
        "hybrid" => Ok(Strategy::Hybrid),
        "module" => Ok(Strategy::Module),
        "table" => Ok(Strategy::Table),
        "kernel" => Ok(Strategy::Kernel),
        _ => Err("the strategies are hybrid, module, table and kernel".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_as_people_type_them() {
        for text in ["49152", "49,152", "49_152", "0xC000", "48K", "48 KiB", "48kb"] {
            assert_eq!(parse_bytes(text), Ok(49_152), "{text}");
        }
        for text in
            ["", "K", "-1", "1.5K", "48 GB", "99999999999999999999", "18446744073709551615K"]
        {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
