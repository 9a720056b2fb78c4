//! Finds a product by its name, as people type it and drivers print it.

use crate::error::nearest;
use crate::other_name_table::OTHER_NAMES;
use crate::product_table::PRODUCTS;
use crate::{IntelFamily, Processor};

/// Words that may be written or left out at either end: `AMD Radeon RX 7900 XTX` is `7900xtx`.
#[rustfmt::skip]
const OPTIONAL_WORDS: &[&str] = &[
    "amd", "intel", "instinct", "radeon", "ryzen", "datacenter", "mxgpu", "gpu", "arc", "ai",
    "pro", "rx", "series", "vf", "hf", "oam", "dualslot", "2048sp", "oem", "accelerator",
];

/// How NVIDIA's names start.
#[rustfmt::skip]
const NVIDIA_BRANDS: &[&str] = &[
    "nvidia", "geforce", "quadro", "tesla", "titan", "jetson", "rtx", "gtx", "cuda", "pascal",
    "volta", "turing", "ampere", "adalovelace", "hopper", "blackwell",
];

/// NVIDIA's products that go by a number alone.
#[rustfmt::skip]
const NVIDIA_MODELS: &[&str] = &[
    "k80", "p40", "p100", "v100", "t4", "a10", "a10g", "a16", "a30", "a100", "a800", "a4000",
    "a5000", "a6000", "l4", "l20", "l40", "l40s", "h20", "h100", "h200", "h800", "gh200", "b100",
    "b200", "b300", "gb10", "gb200", "gb300",
];

/// A name of the tables, with one of the processors or Intel chips that it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Product {
    pub(crate) name: &'static str,
    pub(crate) hardware: &'static str,
}

type Table = &'static [(&'static str, &'static [&'static str])];

fn rows(table: Table) -> impl Iterator<Item = Product> {
    table.iter().flat_map(|(hardware, names)| {
        names.iter().flat_map(|name| hardware.split(' ').map(|hardware| Product { name, hardware }))
    })
}

/// The products that are listed to users.
pub(crate) fn listed() -> impl Iterator<Item = Product> {
    rows(PRODUCTS)
}

/// The products that `name` fits best.
pub(crate) fn find(name: &str) -> Vec<Product> {
    let typed = Spelling::new(name);
    let all = listed().map(|each| (each, false)).chain(rows(OTHER_NAMES).map(|each| (each, true)));
    let fits = all.filter_map(|(product, is_other)| {
        let known = Spelling::new(product.name);
        let is_exact = typed.whole == known.whole;
        // `Radeon Pro Series` names a chip only in the very words of the driver.
        let has_model = !is_other || known.key.contains(|c: char| c.is_ascii_digit());
        let is_alike = has_model && typed.key == known.key && typed.is_same_kind(&known);
        // An `RX 5600M` is not a `Pro 5600M`.
        let differs = |line: &&str| typed.whole.contains(line) != known.whole.contains(line);
        let lines = ["rx", "pro"].into_iter().filter(differs).count();
        (is_exact || is_alike).then_some(((!is_exact, is_other, lines), product))
    });
    let fits: Vec<_> = fits.collect();
    let best = fits.iter().map(|(rank, _)| *rank).min();
    fits.into_iter().filter(|(rank, _)| Some(*rank) == best).map(|(_, product)| product).collect()
}

/// The known name of which `name` may be a slip, if that is of the same architecture.
pub(crate) fn suggest(name: &str) -> Option<&'static str> {
    let typed = Spelling::new(name);
    let names = Processor::names()
        .chain(listed().map(|product| product.name))
        .chain(IntelFamily::all().flat_map(IntelFamily::names));
    let spellings = names.map(|name| (Spelling::new(name), name));
    let kin = spellings.filter(|(known, _)| {
        typed.is_same_kind(known) && is_same_generation(&typed.key, &known.key)
    });
    nearest(&typed.key, kin.map(|(known, name)| (known.key, name)))
}

/// The letters before a model number and its first two digits tell the generation.
fn is_same_generation(typed: &str, known: &str) -> bool {
    let parts = |key: &str| {
        let mut letters: Vec<_> = key.chars().take_while(|c| !c.is_ascii_digit()).collect();
        letters.sort_unstable();
        (letters, key.chars().filter(char::is_ascii_digit).collect::<Vec<_>>())
    };
    let ((letters, digits), (known_letters, known_digits)) = (parts(typed), parts(known));
    if digits.is_empty() && known_digits.is_empty() {
        // One letter parts the short code names of different designs.
        return letters.len() > 4 || letters == known_letters;
    }
    // An `RX 560 XT` is no `RX 5600 XT`, but `mi30x` is nothing else than a slip.
    let lacks_a_digit = letters.len() > 1 && digits.len() + 1 == known_digits.len();
    letters == known_letters
        && digits.iter().take(2).eq(known_digits.iter().take(2))
        && (digits.len() == known_digits.len() || lacks_a_digit)
}

pub(crate) fn is_nvidia(name: &str) -> bool {
    let whole = fold(name);
    let model = fold(name.split([' ', '-', '_']).next().unwrap_or_default());
    let is_numbered = |prefix| {
        whole
            .strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    NVIDIA_BRANDS.iter().any(|brand| whole.starts_with(brand))
        || NVIDIA_MODELS.contains(&model.as_str())
        || ["sm", "compute"].into_iter().any(is_numbered)
}

/// A name without its letter case, spaces and punctuation.
pub(crate) fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

/// A name in the forms by which it is compared.
pub(crate) struct Spelling {
    /// Folded, without the maker, the size of memory and what stands in brackets.
    whole: String,
    /// What all spellings of one product have in common.
    pub(crate) key: String,
    is_ryzen: bool,
}

impl Spelling {
    pub(crate) fn new(name: &str) -> Self {
        let mut depth = 0_usize;
        let outside_brackets = name.chars().filter(|c| {
            depth += usize::from("([".contains(*c));
            let is_outside = depth == 0;
            depth = depth.saturating_sub(")]".contains(*c).into());
            is_outside
        });
        let is_size =
            |word: &String| word.strip_suffix("gb").is_some_and(|n| n.parse::<u32>().is_ok());
        let text: String = outside_brackets.collect();
        let folded: String = text.split(' ').map(fold).filter(|word| !is_size(word)).collect();
        let whole = folded.strip_prefix("amd").unwrap_or(&folded);

        // Intel writes it in the middle: `UHD Graphics 770`.
        let bare = whole.replace("graphics", "");
        let mut key = bare.as_str();
        while let Some(shorter) =
            OPTIONAL_WORDS.iter().find_map(|word| key.strip_prefix(word).or(key.strip_suffix(word)))
        {
            key = shorter;
        }
        let is_ryzen = whole.starts_with("ryzen") || whole.starts_with("ai");
        let key = if is_ryzen { key.replace("pro", "") } else { key.to_owned() };
        Self { whole: whole.to_owned(), key, is_ryzen }
    }

    /// A `Ryzen 7600` is no `RX 7600`, and an `RX 7450` no `Ryzen AI 7 450`.
    fn is_same_kind(&self, other: &Self) -> bool {
        self.is_ryzen == other.is_ryzen || !self.key.starts_with(|c: char| c.is_ascii_digit())
    }
}
