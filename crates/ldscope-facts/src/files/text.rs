//! Text as editors and shells save it, and names as systems spell them.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The text as UTF-8 without a byte-order mark. Windows PowerShell redirects output as UTF-16.
///
/// Without a mark, UTF-16 is told by its first two characters, which must be ASCII. Anything else
/// is borrowed as it is, so that a file name in it keeps its bytes.
pub fn to_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..0x80, 0, 1..0x80, 0, ..] => (UTF_16LE, 0),
        [0, 1..0x80, 0, 1..0x80, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    match encoding == UTF_8 {
        true => bytes[mark..].into(),
        false => {
            encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned().into_bytes().into()
        }
    }
}

/// `clang++` for `/usr/bin/clang++-22` and for `clang++.exe`.
pub fn program_name(program: &OsStr) -> &str {
    let name = Path::new(program).file_name().and_then(OsStr::to_str).unwrap_or_default();
    let name =
        [".exe", ".bat", ".bin", ".pl"].iter().fold(name, |name, end| name.trim_end_matches(end));
    name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').trim_end_matches('-')
}

/// A path or argument that was stored as bytes.
pub fn os_string(bytes: &[u8]) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec());
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "a = \"größe 𝄞\"\r\n";
        for saved in [text.to_owned(), format!("\u{feff}{text}")] {
            let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
            for bytes in [saved.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                let bytes: Vec<u8> = bytes;
                assert_eq!(to_utf8(&bytes), text.as_bytes());
            }
        }
    }
}
