//! Any bytes as a `str`.
//!
//! MLIR's names and strings are bytes, and ours are text wherever a user meets them. So a byte that is not UTF-8 is
//! held as U+FDD0, which Unicode sets aside for such use, and two hex digits. All other text stands for itself.

use std::borrow::Cow;
use std::fmt::Write;

const MARK: char = '\u{FDD0}';

/// The text that stands for `bytes`.
pub fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes)
        && !has_mark(text)
    {
        return text.into();
    }
    let mut text = String::new();
    let escape = |text: &mut String, bytes: &[u8]| {
        for byte in bytes {
            write!(text, "{MARK}{byte:02X}").expect("writing to a String cannot fail");
        }
    };
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                MARK => escape(&mut text, MARK.encode_utf8(&mut [0; 3]).as_bytes()),
                _ => text.push(character),
            }
        }
        escape(&mut text, chunk.invalid());
    }
    text.into()
}

/// The bytes that `text` stands for.
pub fn bytes_of(text: &str) -> Cow<'_, [u8]> {
    if !has_mark(text) {
        return text.as_bytes().into();
    }
    let mut pieces = text.split(MARK);
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()).filter(|byte| !byte.is_ascii()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece.bytes().skip(2))),
            None => bytes.extend(format!("{MARK}{piece}").bytes()),
        }
    }
    bytes.into()
}

#[inline]
fn has_mark(text: &str) -> bool {
    !text.is_ascii() && text.contains(MARK)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_bytes_come_back() {
        let pieces: [&[u8]; 7] = [b"a", b"E9", b"\xE9", b"\xEF\xB7", b"\x90", "é".as_bytes(), "\u{FDD0}".as_bytes()];
        for number in 0..pieces.len().pow(4) {
            let bytes = [0, 1, 2, 3].map(|place| pieces[number / pieces.len().pow(place) % pieces.len()]).concat();
            assert_eq!(bytes_of(&text_of(&bytes)), bytes);
        }
    }

    #[test]
    fn text_stands_for_itself() {
        assert_eq!(text_of("café".as_bytes()), "café");
        assert_eq!(bytes_of("\u{FDD0}41 \u{FDD0}"), "\u{FDD0}41 \u{FDD0}".as_bytes());
    }
}
