//! Reads a log of any size and encoding, and gathers the errors in it.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::io::{self, Read};
use std::mem;

use gpu_targets::TargetId;
use rayon::prelude::*;

use super::KnownError;
use super::clues::Clues;
use super::sieve::{Sieve, Worth};
use crate::commands::toolchain_text::{MessageTable, failed_target, unwrapped};
use crate::limits;
use crate::rule::Rule;

/// The characters of a line that are quoted.
const QUOTED: usize = 300;

/// The distinct errors of a log, in order of first appearance.
#[derive(Default)]
pub(crate) struct Log {
    pub(super) errors: Vec<(KnownError, Occurrence)>,
    pub(super) lines: u64,
    /// Lines with further errors, past the most that are kept.
    pub(super) left_out: u64,
    pub(super) clues: Clues,
    /// The first target that a compile failed for.
    pub(super) failed_target: Option<TargetId>,
}

/// Where an error first appears, and how often it does.
#[derive(Clone, serde::Serialize)]
pub(super) struct Occurrence {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) count: u64,
    /// The last kernel that the log launches before the error's first line.
    pub(super) last_kernel: Option<String>,
}

impl Log {
    /// Holds one block at a time, whose lines are searched in parallel.
    pub(crate) fn read(mut input: impl Read, rules: &[Rule]) -> io::Result<Self> {
        let (mut log, mut block) = (Self::default(), Vec::new());
        let (messages, mut ends_in_a_line) = (MessageTable::new(rules), false);
        let sieve = LazyCell::new(|| Sieve::new(&messages));
        loop {
            let is_last =
                input.by_ref().take(limits::LOG_BLOCK_BYTES).read_to_end(&mut block)? == 0;
            let last_line = memchr::memrchr(b'\n', &block).filter(|_| !is_last);
            let whole = match last_line {
                Some(end) => end + 1,
                None if is_last || block.len() as u64 >= limits::LOG_BLOCK_BYTES => block.len(),
                None => continue,
            };
            if let Some(&last) = block[..whole].last() {
                ends_in_a_line = last != b'\n';
            }
            // Building the sieve takes longer than searching a short log without it.
            let is_long = whole >= limits::UNSIEVED_LOG_BYTES;
            log.add(&block[..whole], &messages, is_long.then(|| sieve.as_ref()).flatten());
            block.drain(..whole);
            if is_last {
                log.lines += u64::from(ends_in_a_line);
                return Ok(log);
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    fn add(&mut self, block: &[u8], messages: &MessageTable, sieve: Option<&Sieve>) {
        let ends = memchr::memchr_iter(b'\n', block).chain([block.len()]);
        let mut start = 0;
        let lines: Vec<_> =
            ends.map(|end| &block[mem::replace(&mut start, end + 1)..end]).collect();
        let shows_rocm = self.clues.shows_rocm;
        let sieved = |index| {
            let line = unwrapped(&lines[index..]);
            let worth = sieve.map(|sieve| sieve.worth(&without_controls(&line), shows_rocm));
            (worth != Some(Worth::Nothing)).then_some((index, line, worth != Some(Worth::Clues)))
        };
        let kept = (0..lines.len()).into_par_iter().filter_map(sieved);
        let found = kept.flat_map_iter(|(index, line, may_have_errors)| {
            // A progress bar redraws itself after a carriage return, and may be cut off by an
            // error.
            let parts = line.split(|&byte| byte == b'\r').filter(|part| !part.is_empty());
            let found = parts.filter_map(|part| {
                let text = plain(part);
                let errors = if may_have_errors { errors(&text, messages) } else { Vec::new() };
                let has_clue = Clues::may_be_in(&text) || failed_target(&text).is_some();
                (has_clue || !errors.is_empty()).then_some((index, text, has_clue, errors))
            });
            found.collect::<Vec<_>>()
        });
        for (index, text, has_clue, errors) in found.collect::<Vec<_>>() {
            let line = self.lines + index as u64 + 1;
            if has_clue {
                self.clues.read(&text, line);
                self.failed_target =
                    self.failed_target.or(failed_target(&text).and_then(|t| t.parse().ok()));
            }
            for error in errors {
                self.note(error, line, &text);
            }
        }
        self.lines += lines.len() as u64 - 1;
    }

    fn note(&mut self, error: KnownError, line: u64, text: &str) {
        if let Some((_, occurrence)) = self.errors.iter_mut().find(|(known, _)| *known == error) {
            occurrence.count += 1;
        } else if self.errors.len() < limits::LOG_ERRORS {
            let text = match text.char_indices().nth(QUOTED) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text.to_owned(),
            };
            let last_kernel = self.clues.last_kernel.clone();
            self.errors.push((error, Occurrence { line, text, count: 1, last_kernel }));
        } else {
            self.left_out += 1;
        }
    }
}

/// The line without colours. Dropping NULs makes UTF-16 legible too.
fn without_controls(line: &[u8]) -> Cow<'_, [u8]> {
    let is_control = |byte: &u8| byte.is_ascii_control() & !byte.is_ascii_whitespace();
    if !line.iter().fold(false, |any, byte| any | is_control(byte)) {
        return line.into();
    }
    let text = String::from_utf8_lossy(line).replace('\0', "");
    anstream::adapter::strip_str(&text).collect::<String>().into_bytes().into()
}

/// The text without colours and with single spaces.
fn plain(line: &[u8]) -> String {
    let line = without_controls(line);
    String::from_utf8_lossy(&line).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A message in words says more than a code that is printed with it.
fn errors(line: &str, messages: &MessageTable) -> Vec<KnownError> {
    match messages.find(line) {
        Some((message, fields)) => vec![KnownError::Message(message.clone(), fields.into())],
        None => runtime_codes::find_in_line(line).into_iter().map(KnownError::Code).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All that is read from `text`, as JSON.
    fn read(text: &[u8], sieve: Option<&Sieve>) -> String {
        let mut log = Log::default();
        log.add(text, &MessageTable::new(Rule::built_in()), sieve);
        let occurrences: Vec<_> = log.errors.iter().map(|(_, occurrence)| occurrence).collect();
        let (shows_rocm, kernel) = (log.clues.shows_rocm, log.clues.last_kernel.clone());
        let machine = log.clues.apply(&mut crate::options::Options::default(), |_| true);
        let target = log.failed_target.map(|target| target.to_string());
        serde_json::json!([occurrences, shows_rocm, kernel, machine, target]).to_string()
    }

    #[test]
    fn the_sieve_loses_nothing_of_real_logs() {
        let sieve = Sieve::new(&MessageTable::new(Rule::built_in())).unwrap();
        let testdata = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata");
        let files =
            walkdir::WalkDir::new(testdata).into_iter().map(|file| file.unwrap().into_path());
        let logs: Vec<_> =
            files.filter(|path| path.extension().is_some_and(|e| e == "log")).collect();
        assert!(logs.len() > 10);
        let numbers = "L0 error 0x70000003\nzeInit: 1879048195\nhipMalloc failed with error 2\nCUDA  error:\tinvalid device function";
        let texts = logs.iter().map(|path| std::fs::read_to_string(path).unwrap());
        for text in texts.chain([numbers.to_owned()]) {
            let coloured = text.replace("rror", "\x1b[31mrror\x1b[0m").replace(' ', "  ");
            let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            for bytes in [text.as_bytes(), coloured.as_bytes(), &wide] {
                assert_eq!(read(bytes, Some(&sieve)), read(bytes, None), "{text}");
            }
        }
    }

    #[test]
    fn an_error_is_found_wherever_a_block_ends() {
        let error = "Size of SLM (80000) larger than available (65536)";
        for before_end in [0, 1, 20, error.len(), error.len() + 1] {
            let filler = " ".repeat(limits::LOG_BLOCK_BYTES as usize - before_end - 1);
            let log =
                Log::read(format!("{filler}\n{error}\nlast").as_bytes(), Rule::built_in()).unwrap();
            assert_eq!((log.errors.len(), log.errors[0].1.line, log.lines), (1, 2, 3));
        }
    }
}
