//! Expands `@file` arguments as lld and clang do on Unix.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::limits;
use crate::load::{os_string, read_file};

/// A response file that could not be expanded.
#[derive(Debug)]
pub(crate) struct BadResponseFile {
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
}

/// Replaces each `@file` with the arguments it holds.
pub(crate) fn expand(arguments: &[OsString]) -> Result<Vec<OsString>, BadResponseFile> {
    let mut expanded = Vec::new();
    let mut pending: Vec<_> = arguments.iter().rev().cloned().collect();
    let mut files_read = 0;
    while let Some(argument) = pending.pop() {
        let Some(name) = argument.as_encoded_bytes().strip_prefix(b"@") else {
            expanded.push(argument);
            continue;
        };
        let path = PathBuf::from(os_string(name));
        files_read += 1;
        if files_read > limits::RESPONSE_FILES {
            let cause = "response files include each other without end".to_owned();
            return Err(BadResponseFile { path, cause });
        }
        pending.extend(read(&path)?.into_iter().rev());
        if pending.len() + expanded.len() > limits::ARGUMENTS {
            let cause = format!("it expands to more than {} arguments", limits::ARGUMENTS);
            return Err(BadResponseFile { path, cause });
        }
    }
    Ok(expanded)
}

fn read(path: &Path) -> Result<Vec<OsString>, BadResponseFile> {
    let bytes = read_file(path).map_err(|cause| BadResponseFile { path: path.into(), cause })?;
    Ok(match &bytes[..] {
        [0xff, 0xfe, utf16 @ ..] => {
            let units: Vec<_> =
                utf16.as_chunks().0.iter().map(|&u| u16::from_le_bytes(u)).collect();
            split(String::from_utf16_lossy(&units).as_bytes())
        }
        [0xef, 0xbb, 0xbf, text @ ..] | text => split(text),
    })
}

/// Not a shell's rules: a backslash escapes inside both kinds of quote, and `#` is no comment.
pub(crate) fn split(text: &[u8]) -> Vec<OsString> {
    let mut words = Vec::new();
    let mut word = Vec::new();
    let mut quote = None;
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        match (byte, quote) {
            (b'\\', _) => word.push(bytes.next().unwrap_or(byte)),
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            (_, None) if byte.is_ascii_whitespace() => words.push(std::mem::take(&mut word)),
            _ => word.push(byte),
        }
    }
    words.push(word);
    words.iter().filter(|word| !word.is_empty()).map(|word| os_string(word)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_escapes_and_line_ends() {
        let words = split(b"a.o \"b c.o\"\r\n'd\\'e.o' f\\ g.o\t#h");
        assert_eq!(words, ["a.o", "b c.o", "d'e.o", "f g.o", "#h"]);
    }

    #[test]
    fn a_file_that_includes_itself_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("loop.rsp");
        let argument = format!("@{}", path.display());
        std::fs::write(&path, format!("a.o '{}'", argument.replace('\\', "/"))).unwrap();
        let error = expand(&[argument.into()]).unwrap_err();
        assert!(error.cause.contains("without end"), "{error:?}");
    }
}
