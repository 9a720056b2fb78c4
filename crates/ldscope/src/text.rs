//! Text files as editors and shells save them.

use std::borrow::Cow;

/// The text as UTF-8 without a byte-order mark. Windows PowerShell redirects output as UTF-16.
///
/// Without a mark, UTF-16 is told by its first two characters, which must be ASCII.
pub(crate) fn to_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (units, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => return rest.into(),
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [1..0x80, 0, 1..0x80, 0, ..] => (bytes, u16::from_le_bytes),
        [0, 1..0x80, 0, 1..0x80, ..] => (bytes, u16::from_be_bytes),
        _ => return bytes.into(),
    };
    let characters = char::decode_utf16(units.as_chunks().0.iter().copied().map(unit));
    let text: String = characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    text.into_bytes().into()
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
