//! Result codes in a line of a log: by name, by description, or by number.

use crate::lookup::number;
use crate::{Code, Runtime, tables};

/// Words that announce a result.
const CUES: &[&str] =
    &["code", "err", "error", "res", "result", "ret", "return", "returned", "returns", "status"];

/// Words that may stand among the cues.
const FILLERS: &[&str] = &["api", "backend", "call", "failed", "failure", "is", "runtime", "with"];

/// Words that may follow a result. Any other makes the number a count of something.
const FOLLOWERS: &[&str] = &["at", "for", "from", "in", "on", "when", "while"];

/// The most words that are searched for a cue.
const CUE_DISTANCE: usize = 6;

/// Level Zero's errors start here, far above any number that is printed by chance.
const FIRST_DISTINCTIVE: i32 = 0x7000_0000;

/// The known errors that one line of a log mentions, each once.
///
/// It finds full names, and the descriptions that runtimes and their wrappers print instead. A
/// number counts only where it is announced as a result of a runtime that the line names. Codes
/// that are not [errors](Code::is_error) are left out, since failed assertions quote them. A
/// `CUDA error` is read as HIP's, since programs that were ported to ROCm keep the word.
///
/// ```
/// use runtime_codes::{find_in_line, lookup};
///
/// assert_eq!(find_in_line("hipModuleLoad failed with error 209"), lookup("NoBinaryForGpu"));
/// assert_eq!(find_in_line("hipcc: linker failed with exit code 1"), []);
/// ```
pub fn find_in_line(line: &str) -> Vec<Code> {
    // A colour sequence such as `ESC[1;31m` would stick to the word after it.
    let plain = line.contains('\x1b').then(|| anstream::adapter::strip_str(line).to_string());
    let words = split(plain.as_deref().unwrap_or(line));
    let names = words.iter().filter_map(|word| named(word.text));
    let spelt_out = distinct_errors(names.chain(described(&words)));
    // A line that spells its code out has no need of a guess at its numbers.
    if !spelt_out.is_empty() {
        return spelt_out;
    }
    let callee = words.iter().find_map(|word| runtime_of_call(word.text));
    distinct_errors((0..words.len()).filter_map(|index| numbered(&words, index, callee)))
}

/// A regular expression that matches every line in which [`find_in_line`] finds an error, once
/// colours are removed, and few others. It is for ASCII classes, and ignoring case.
pub fn line_pattern() -> String {
    let errors = tables::all().map(|(_, row)| row).filter(|row| row.is_error);
    let spelt_out = errors.flat_map(|row| {
        let word = |word| if word == "hip" { "(?:hip|rocm|cuda)" } else { word };
        let phrase =
            move |text: &&'static str| text.split(' ').map(word).collect::<Vec<_>>().join(r"\W+");
        row.names().map(str::to_owned).chain(row.phrases.iter().map(phrase))
    });
    let announced =
        format!(r"\b(?:{}|failed)\W+(?:(?:{})\W+)*\d", CUES.join("|"), FILLERS.join("|"));
    let distinctive = r"\b0x0*7[0-9a-f]{7}\b|\b0*(?:18[7-9]|19\d|2[01]\d)\d{7}\b".to_owned();
    spelt_out.chain([announced, distinctive]).collect::<Vec<_>>().join("|")
}

fn distinct_errors(codes: impl Iterator<Item = Code>) -> Vec<Code> {
    let mut found = Vec::new();
    for code in codes {
        if code.name().is_some() && code.is_error() && !found.contains(&code) {
            found.push(code);
        }
    }
    found
}

/// A run of letters, digits and underscores.
struct Word<'a> {
    text: &'a str,
    /// What lies between it and the word before.
    gap: &'a str,
}

impl Word<'_> {
    fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.eq_ignore_ascii_case(word))
    }
}

fn split(mut line: &str) -> Vec<Word<'_>> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut words = Vec::new();
    while let Some(start) = line.find(in_word) {
        let (gap, rest) = line.split_at(start);
        let (text, rest) = rest.split_at(rest.find(|c| !in_word(c)).unwrap_or(rest.len()));
        words.push(Word { text, gap });
        line = rest;
    }
    words
}

fn named(word: &str) -> Option<Code> {
    // Most words cannot be a name, and need no search of the tables.
    if !word.contains('_') && !word.get(..3)?.eq_ignore_ascii_case("hip") {
        return None;
    }
    let mut rows = tables::all();
    rows.find(|(_, row)| row.names().any(|name| name.eq_ignore_ascii_case(word))).map(|row| row.0)
}

fn described(words: &[Word]) -> impl Iterator<Item = Code> {
    let mut text = String::from(" ");
    for word in words {
        text.push_str(if word.is_any(&["rocm", "cuda"]) { "hip" } else { word.text });
        text.push(' ');
    }
    text.make_ascii_lowercase();
    let has = move |phrase: &str| {
        text.contains(phrase)
            && (text.match_indices(phrase)).any(|(at, _)| {
                text[..at].ends_with(' ') && text[at + phrase.len()..].starts_with(' ')
            })
    };
    tables::all().filter(move |(_, row)| row.phrases.iter().any(|p| has(p))).map(|(code, _)| code)
}

fn numbered(words: &[Word], index: usize, callee: Option<Runtime>) -> Option<Code> {
    let word = &words[index];
    let magnitude = number(word.text)?;
    let value = if word.gap.ends_with('-') { magnitude.checked_neg()? } else { magnitude };

    let before = words[..index].iter().rev().take(CUE_DISTANCE);
    let lead = before.clone().take_while(|word| word.is_any(CUES) || word.is_any(FILLERS));
    let is_announced = lead.clone().any(|word| word.is_any(CUES) || word.is_any(&["failed"]));
    let subject = before.clone().nth(lead.count());
    if subject.is_some_and(|word| word.is_any(&["exit", "exited"])) {
        return None;
    }
    let runtime = subject.and_then(runtime_of_name).or(callee);

    if value >= FIRST_DISTINCTIVE && (is_announced || runtime == Some(Runtime::LevelZero)) {
        let own = runtime.map(|runtime| Code::new(runtime, value)).filter(|c| c.name().is_some());
        return own.or(Some(Code::new(Runtime::LevelZero, value)));
    }
    let stands_alone = words.get(index + 1).is_none_or(|next| match next.gap {
        " " => next.is_any(FOLLOWERS),
        "." | ":" | "," | "/" | "-" => !next.text.starts_with(|c: char| c.is_ascii_digit()),
        _ => true,
    });
    // `make` ends its line with `] Error 2`, whatever the target is called.
    let is_from_make = words.iter().take(CUE_DISTANCE).any(|word| word.gap.contains(": *** ["));
    (is_announced && stands_alone && !is_from_make).then_some(Code::new(runtime?, value))
}

fn runtime_of_name(word: &Word) -> Option<Runtime> {
    let names: [(_, &[_]); 5] = [
        (Runtime::LevelZero, &["ze", "l0", "level_zero"]),
        (Runtime::UnifiedRuntime, &["ur"]),
        (Runtime::Hip, &["hip", "hipError", "hipError_t"]),
        (Runtime::Hsa, &["hsa"]),
        (Runtime::OpenCl, &["opencl", "cl"]),
    ];
    // After a dot it is a file's extension.
    let mut names = names.into_iter().filter(|_| !word.gap.ends_with('.'));
    names.find(|(_, names)| word.is_any(names)).map(|(runtime, _)| runtime)
}

/// The runtime that has functions named like `word`: `hipMalloc`, but not `hipBLAS` or `hipcc`.
fn runtime_of_call(word: &str) -> Option<Runtime> {
    // HIP's `callbackQueue` prints the status of an HSA queue.
    if word.starts_with("hsa_") || word == "callbackQueue" {
        return Some(Runtime::Hsa);
    }
    let (prefix, rest) = word.split_at(word.find(|c: char| c.is_ascii_uppercase())?);
    match prefix {
        "ze" | "zes" => Some(Runtime::LevelZero),
        "ur" => Some(Runtime::UnifiedRuntime),
        _ if !rest.as_bytes().get(1)?.is_ascii_lowercase() => None,
        "hip" => Some(Runtime::Hip),
        "cl" => Some(Runtime::OpenCl),
        _ => None,
    }
}
