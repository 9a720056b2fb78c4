//! Reads a log of any size and encoding, and gathers the errors in it.

use std::borrow::Cow;
use std::io::{self, Read};

use rayon::prelude::*;

use super::{Symptom, messages};
use crate::limits;

/// The characters of a line that are quoted.
const QUOTED: usize = 300;

/// The distinct errors of a log, in order of first appearance.
#[derive(Default)]
pub(crate) struct Log {
    pub(super) errors: Vec<(Symptom, Sighting)>,
    pub(super) lines: u64,
    /// Lines with further errors, past the most that are kept.
    pub(super) left_out: u64,
}

/// Where an error first appears, and how often it does.
#[derive(Clone, serde::Serialize)]
pub(super) struct Sighting {
    pub(super) line: u64,
    pub(super) text: String,
    pub(super) count: u64,
}

impl Log {
    /// Holds one block at a time, whose lines are searched in parallel.
    pub(crate) fn read(mut input: impl Read) -> io::Result<Self> {
        let (mut log, mut block) = (Self::default(), Vec::new());
        let mut ends_in_a_line = false;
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
            log.add(&block[..whole]);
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

    fn add(&mut self, block: &[u8]) {
        let lines: Vec<_> = block.split(|&byte| byte == b'\n').collect();
        let found = (0..lines.len()).into_par_iter().flat_map_iter(|index| {
            let line = unwrapped(&lines[index..]);
            // A progress bar redraws itself after a carriage return, and may be cut off by an error.
            let parts = line.split(|&byte| byte == b'\r').filter(|part| !part.is_empty());
            let found = parts.filter_map(|part| {
                let text = plain(part);
                let symptoms = symptoms(&text);
                (!symptoms.is_empty()).then_some((index, text, symptoms))
            });
            found.collect::<Vec<_>>()
        });
        for (index, text, symptoms) in found.collect::<Vec<_>>() {
            for symptom in symptoms {
                self.note(symptom, self.lines + index as u64 + 1, &text);
            }
        }
        self.lines += lines.len() as u64 - 1;
    }

    fn note(&mut self, symptom: Symptom, line: u64, text: &str) {
        if let Some((_, sighting)) = self.errors.iter_mut().find(|(known, _)| *known == symptom) {
            sighting.count += 1;
        } else if self.errors.len() < limits::LOG_ERRORS {
            let text = match text.char_indices().nth(QUOTED) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text.to_owned(),
            };
            self.errors.push((symptom, Sighting { line, text, count: 1 }));
        } else {
            self.left_out += 1;
        }
    }
}

/// The first line, with the rest of an error that was broken up to fit a terminal.
///
/// clang breaks between words and indents by six. Spack breaks anywhere and indents by more.
fn unwrapped<'a>(lines: &[&'a [u8]]) -> Cow<'a, [u8]> {
    const INDENT: &[u8] = b"      ";
    let rest =
        lines[1..].iter().take(limits::LOG_TRIES).map_while(|line| line.strip_prefix(INDENT));
    let mut rest = rest.peekable();
    if rest.peek().is_none() || memchr::memmem::find(lines[0], b"error: ").is_none() {
        return lines[0].into();
    }
    let is_from_spack = lines[0].trim_ascii_start().starts_with(b">> ");
    let mut whole = lines[0].strip_suffix(b"\r").unwrap_or(lines[0]).to_vec();
    for line in rest {
        let is_inside_name = memchr::memchr_iter(b'\'', &whole).count() % 2 == 1;
        match line {
            [b' ', ..] if is_from_spack || is_inside_name => {}
            [b' ' | b'|', ..] => break,
            _ => whole.push(b' '),
        }
        let line = line.trim_ascii_start();
        whole.extend(line.strip_suffix(b"\r").unwrap_or(line));
    }
    whole.into()
}

/// The text without colours and with single spaces. Dropping NULs makes UTF-16 legible too.
fn plain(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(line).replace('\0', "");
    let text = anstream::adapter::strip_str(&text).to_string();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A message in words says more than a code that is printed with it.
fn symptoms(line: &str) -> Vec<Symptom> {
    match messages::find(line) {
        Some((message, clues)) => vec![Symptom::Message(message, clues)],
        None => runtime_codes::find_in_line(line).into_iter().map(Symptom::Code).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::messages::MESSAGES;
    use super::*;
    use crate::explain::template;

    #[test]
    fn an_error_is_found_wherever_a_block_ends() {
        let error = "Size of SLM (80000) larger than available (65536)";
        for before_end in [0, 1, 20, error.len(), error.len() + 1] {
            let filler = " ".repeat(limits::LOG_BLOCK_BYTES as usize - before_end - 1);
            let log = Log::read(format!("{filler}\n{error}\nlast").as_bytes()).unwrap();
            assert_eq!((log.errors.len(), log.errors[0].1.line, log.lines), (1, 2, 3));
        }
    }

    #[test]
    fn cut_and_damaged_messages_are_read_without_a_panic() {
        for wording in MESSAGES.iter().flat_map(|message| message.wordings) {
            let line = wording.replace("{name}", "É").replace("{bytes}", "99999999999999999999");
            for at in 0..line.len() {
                let mut bytes = line.clone().into_bytes();
                bytes[at] = [0xff, 0x1b, 0xc3, b'{'][at % 4];
                for damaged in [&bytes[..], &bytes[..=at]] {
                    let text = plain(damaged);
                    template::find(wording, &text, &text.to_ascii_lowercase());
                }
            }
            let whole = ["{bytes}", "{limit}", "{ordinal}"]
                .iter()
                .fold(wording.replace("{name}", "É"), |text, field| text.replace(field, "7"));
            assert!(matches!(symptoms(&whole)[..], [Symptom::Message(..)]), "{whole}");
        }
    }
}
