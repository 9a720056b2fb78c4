//! Values as people type them, on the command line and in `ldscope.toml`.

use gpu_targets::{Device, ParseError, Rocm};
use lds_lowering_analysis::Strategy;

/// The oldest LLVM release whose IR is read.
const OLDEST_LLVM: u32 = 14;

/// Why some text is not the value that it should be.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ValueError {
    #[error("`{0}` is not a size such as 49152 or 48K")]
    Size(String),
    #[error(
        "`{0}` is ambiguous: a comma or space may only set off thousands, as in 49,152; write a \
         fraction with a point, as in 1.5K"
    )]
    AmbiguousSize(String),
    #[error("`{0}` is not a whole number of bytes; a point marks a fraction, never thousands")]
    PartOfByte(String),
    #[error("`{0}` is not a count such as 0 or 4")]
    Count(String),
    #[error("`{0}` is not a block size such as 256 or 16x16")]
    BlockSize(String),
    #[error("`{0}` has commas, which may set off thousands or dimensions: write 1024 or 16x16")]
    AmbiguousBlockSize(String),
    #[error("`{0}` is not a major release of LLVM from {OLDEST_LLVM} on")]
    Llvm(String),
    #[error("`{0}` is not a code object version such as 4, 5 or 6")]
    CodeObjectVersion(String),
    #[error("`{0}` is not a release of ROCm such as 6.2")]
    Rocm(String),
    #[error("the strategies are hybrid, module, table and kernel")]
    Strategy,
    #[error("`{0}` is not a level; the levels are `allow`, `warn` and `deny`")]
    Level(String),
    #[error("the first format is 1")]
    NoSchema,
    #[error("format {found} needs a newer ldscope; this one reads {known}")]
    NewerSchema { found: u64, known: u64 },
}

pub(crate) fn parse_count(text: &str) -> Result<u64, ValueError> {
    text.trim().parse().map_err(|_| ValueError::Count(text.into()))
}

/// Reads `256`, `1,024`, `16x16`, `16 × 16 × 1` or `(16, 16, 1)`, as the number of work-items.
pub(crate) fn parse_block_size(text: &str) -> Result<u32, ValueError> {
    let plain = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
    let sides: Vec<_> = match plain.split(',').collect::<Vec<_>>()[..] {
        ["1", rest] if rest.len() == 3 && rest.starts_with('0') => vec![plain],
        [_, rest] if rest.len() == 3 && !rest.starts_with(' ') => {
            return Err(ValueError::AmbiguousBlockSize(text.into()));
        }
        _ => plain.split(['x', 'X', '×', '*', ',']).collect(),
    };
    let product = sides.iter().try_fold(1_u32, |product, side| {
        product.checked_mul(side.trim().replace(',', "").parse().ok()?)
    });
    product
        .filter(|&size| size > 0 && sides.len() <= 3)
        .ok_or_else(|| ValueError::BlockSize(text.into()))
}

pub(crate) fn parse_llvm(text: &str) -> Result<u32, ValueError> {
    let release = text.parse().ok().filter(|release| *release >= OLDEST_LLVM);
    release.ok_or_else(|| ValueError::Llvm(text.into()))
}

pub(crate) fn parse_code_object_version(text: &str) -> Result<u32, ValueError> {
    let oldest = elf_flags::CODE_OBJECT_VERSIONS.start();
    let version = text.parse().ok().filter(|version| version >= oldest);
    version.ok_or_else(|| ValueError::CodeObjectVersion(text.into()))
}

pub(crate) fn parse_rocm(text: &str) -> Result<Rocm, ValueError> {
    Rocm::parse(text).ok_or_else(|| ValueError::Rocm(text.into()))
}

pub(crate) fn parse_strategy(text: &str) -> Result<Strategy, ValueError> {
    Strategy::from_name(text).ok_or(ValueError::Strategy)
}

/// Reads `49152`, `49,152`, `0xc000`, `48K`, `48 KiB` or `1.5K`.
pub(crate) fn parse_bytes(text: &str) -> Result<u64, ValueError> {
    let not_a_size = || ValueError::Size(text.into());
    let plain = text.trim().to_ascii_lowercase().replace('_', "");
    if let Some(hex) = plain.strip_prefix("0x") {
        return u64::from_str_radix(&hex.replace(is_separator, ""), 16).map_err(|_| not_a_size());
    }
    let number = plain.trim_end_matches(char::is_alphabetic);
    let unit: u128 = match &plain[number.len()..] {
        "" | "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "m" | "mb" | "mib" => 1 << 20,
        _ => return Err(not_a_size()),
    };
    let number = number.trim_end();
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u64 =
        (whole.replace(is_separator, "") + fraction).parse().map_err(|_| not_a_size())?;
    let has_bad_groups = (whole.rsplit_once(is_separator))
        .is_some_and(|(first, last)| last.len() != 3 || !first.starts_with(|c| c != '0'));
    let (bytes, scale) = (u128::from(digits) * unit, 10_u128.checked_pow(fraction.len() as u32));
    let is_whole = |scale: &u128| bytes % scale == 0 && (unit > 1 || fraction.is_empty());
    match scale.filter(is_whole) {
        _ if has_bad_groups => Err(ValueError::AmbiguousSize(text.into())),
        Some(scale) => (bytes / scale).try_into().map_err(|_| not_a_size()),
        None => Err(ValueError::PartOfByte(text.into())),
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// The value of one `--device`.
#[derive(Debug, Clone, Default)]
pub(crate) struct DeviceList {
    pub(super) named: Vec<Device>,
    /// It has `native`, for this machine's GPUs.
    pub(super) has_native: bool,
}

/// Reads one device or a list, as CMake and `PYTORCH_ROCM_ARCH` write it: `gfx90a;gfx942`.
pub(crate) fn parse_devices(text: &str) -> Result<DeviceList, ParseError> {
    let mut list = DeviceList::default();
    let mut add = |name: &str| match name.trim().eq_ignore_ascii_case("native") {
        true => {
            list.has_native = true;
            Ok(())
        }
        false => name.parse().map(|device| list.named.push(device)),
    };
    let items: Vec<_> = text.split([',', ';']).filter(|item| !item.trim().is_empty()).collect();
    if items.is_empty() {
        add(text)?;
    }
    for item in items {
        // A product's name has spaces too, so they divide only what is no name as a whole.
        if let Err(error) = add(item) {
            let are_ids = item.split_whitespace().all(|word| word.starts_with("gfx"));
            let words = item.split_whitespace().try_for_each(&mut add);
            words.map_err(|in_word| if are_ids { in_word } else { error })?;
        }
    }
    Ok(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_as_people_type_them() {
        for text in ["49152", "49,152", "49 152", "49_152", "0xC000", "48K", "48 KiB", "48\u{a0}kb"]
        {
            assert_eq!(parse_bytes(text), Ok(49_152), "{text}");
        }
        for (text, bytes) in [("1.5K", 1536), (".5 M", 1 << 19), ("1,024K", 1 << 20)] {
            assert_eq!(parse_bytes(text), Ok(bytes), "{text}");
        }
        for text in ["", "K", "-1", "48 GB", "99999999999999999999", "18446744073709551615K"] {
            assert!(parse_bytes(text).unwrap_err().to_string().contains("not a size"), "{text}");
        }
        for text in ["1,5K", "0,500K", "1,25 M", "48,", ",500", "4 8K", "4,9152"] {
            assert!(parse_bytes(text).unwrap_err().to_string().contains("ambiguous"), "{text}");
        }
        for text in ["65.536", "48.000", "1.1K"] {
            assert!(parse_bytes(text).unwrap_err().to_string().contains("whole number"), "{text}");
        }
    }

    #[test]
    fn lists_of_devices() {
        let expected = ["gfx90a", "gfx942:xnack-"].map(|name| name.parse::<Device>().unwrap());
        for separator in [",", ";", " ", ", ", "\n", ";;"] {
            assert_eq!(
                parse_devices(&format!("gfx90a{separator}gfx942:xnack-")).unwrap().named,
                expected
            );
        }
        let expected = ["gfx942:xnack-", "gfx90a:xnack+"].map(|name| name.parse().unwrap());
        assert_eq!(parse_devices("gfx942:xnack- gfx90a:xnack+").unwrap().named, expected);
        assert_eq!(parse_devices("RX 7900 XTX;Arc A770").unwrap().named.len(), 2);
        assert!(parse_devices("gfx90a gfx94").unwrap_err().to_string().contains("`gfx94`"));
        assert!(parse_devices(";").is_err());
    }
}
