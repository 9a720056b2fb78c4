//! Expands `@file` arguments as lld and clang do on Unix, or under `--rsp-quoting=windows`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{FileError, os_string, read_file, to_utf8};
use crate::limits;

/// A response file that could not be expanded.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct BadResponseFile {
    pub(crate) path: PathBuf,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("response files include each other without end")]
    Endless,
    #[error("it expands to more than {} arguments", limits::ARGUMENTS)]
    TooManyArguments,
    #[error("response files may hold {} MiB in all", limits::RESPONSE_BYTES >> 20)]
    TooLarge,
}

/// Replaces each `@file` with the arguments it holds.
pub fn expand(arguments: &[OsString]) -> Result<Vec<OsString>, BadResponseFile> {
    let mut expanded = Vec::new();
    let mut pending: Vec<_> = arguments.iter().rev().cloned().collect();
    let split = if asks_for_windows_quoting(arguments) { split_windows } else { split };
    let mut files_read = 0;
    let mut bytes_left = limits::RESPONSE_BYTES;
    while let Some(argument) = pending.pop() {
        let Some(name) = argument.as_encoded_bytes().strip_prefix(b"@") else {
            expanded.push(argument);
            continue;
        };
        let path = PathBuf::from(os_string(name));
        files_read += 1;
        if files_read > limits::RESPONSE_FILES {
            return Err(BadResponseFile { path, cause: Cause::Endless });
        }
        match read(&path, &mut bytes_left, split) {
            Ok(words) => pending.extend(words.into_iter().rev()),
            Err(cause) => return Err(BadResponseFile { path, cause }),
        }
        if pending.len() + expanded.len() > limits::ARGUMENTS {
            return Err(BadResponseFile { path, cause: Cause::TooManyArguments });
        }
    }
    Ok(expanded)
}

/// The last such option counts, and none inside a response file does.
fn asks_for_windows_quoting(arguments: &[OsString]) -> bool {
    let style = arguments.iter().enumerate().rev().find_map(|(index, argument)| {
        let option = argument.to_str()?.strip_prefix('-')?.trim_start_matches('-');
        match option.strip_prefix("rsp-quoting")? {
            "" => arguments.get(index + 1)?.to_str(),
            joined => joined.strip_prefix('='),
        }
    });
    style == Some("windows")
}

fn read(
    path: &Path,
    bytes_left: &mut usize,
    split: fn(&[u8]) -> Vec<OsString>,
) -> Result<Vec<OsString>, Cause> {
    let bytes = read_file(path)?;
    *bytes_left = bytes_left.checked_sub(bytes.len()).ok_or(Cause::TooLarge)?;
    Ok(split(&to_utf8(&bytes)))
}

/// The arguments in a response file's text.
///
/// These are not a shell's rules: a backslash escapes inside both kinds of quote, and `#` is no
/// comment. It stops once it has more words than a command line may.
pub fn split(text: &[u8]) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    let mut quote = None;
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next().filter(|_| words.len() <= limits::ARGUMENTS) {
        match (byte, quote) {
            (b'\\', _) => word.push(bytes.next().unwrap_or(byte)),
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            (_, None) if byte.is_ascii_whitespace() => end_word(&mut word, &mut words),
            _ => word.push(byte),
        }
    }
    end_word(&mut word, &mut words);
    words
}

/// As a Windows program splits its command line: a backslash is plain unless it leads up to a
/// quote, and only double quotes group.
fn split_windows(mut text: &[u8]) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut word: Option<Vec<u8>> = None;
    let mut is_quoted = false;
    while let Some(&first) = text.first().filter(|_| words.len() <= limits::ARGUMENTS) {
        if !is_quoted && first.is_ascii_whitespace() {
            words.extend(word.take().map(|word| os_string(&word)));
            text = &text[1..];
            continue;
        }
        let backslashes = text.iter().take_while(|&&byte| byte == b'\\').count();
        let (kept, length) = match &text[backslashes..] {
            [b'"', ..] if backslashes % 2 == 1 => {
                (backslashes / 2 + 1..backslashes + 1, backslashes + 1)
            }
            [b'"', ..] if backslashes > 0 => (0..backslashes / 2, backslashes),
            _ if backslashes > 0 => (0..backslashes, backslashes),
            [b'"', b'"', ..] if is_quoted => (0..1, 2),
            [b'"', ..] => {
                is_quoted = !is_quoted;
                (0..0, 1)
            }
            _ => (0..1, 1),
        };
        word.get_or_insert_default().extend(&text[kept]);
        text = &text[length..];
    }
    words.extend(word.map(|word| os_string(&word)));
    words
}

fn end_word(word: &mut Vec<u8>, words: &mut Vec<OsString>) {
    if !word.is_empty() {
        words.push(os_string(word));
        word.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_escapes_and_line_ends() {
        let words = split(b"a.o \"b c.o\"\r\n'd\\'e.o' f\\ g.o\t#h");
        assert_eq!(words, ["a.o", "b c.o", "d'e.o", "f g.o", "#h"]);
    }

    /// The names are those that lld 22 says it cannot open.
    #[test]
    fn windows_quoting() {
        let words = split_windows(br#"a\b.o "c\d e.o" 'f g\"h i\\"j k" "l""m" n\\\"o p\\"#);
        assert_eq!(words, [r"a\b.o", r"c\d e.o", "'f", "g\"h", r"i\j k", "l\"m", "n\\\"o", r"p\\"]);
    }

    #[test]
    fn a_file_that_includes_itself_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("loop.rsp");
        let argument = format!("@{}", path.display());
        std::fs::write(&path, format!("a.o '{}'", argument.replace('\\', "/"))).unwrap();
        let error = expand(&[argument.into()]).unwrap_err();
        assert!(error.to_string().contains("without end"), "{error:?}");
    }
}
