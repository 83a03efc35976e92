//! From bytes in any common encoding to text that is safe to show.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::text::{consists_of, shown};

/// How many bytes are enough to tell an encoding by.
const SAMPLE: usize = 16 * 1024;

/// The text of a file. Lines end in `\n`, and the only other control character is the tab.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = detect(bytes).decode(bytes);
    let is_tidy = |byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    if consists_of(&text, is_tidy) { text } else { tidy(&text).into() }
}

/// Whether a file that starts with these bytes is something other than text.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    head(start).contains(&0) && Encoding::for_bom(start).is_none() && bare_utf16(start).is_none()
}

fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    // Carriage returns end lines unless a line feed follows them.
    let mut returns = 0;
    for sign in text.chars() {
        match sign {
            '\r' => returns += 1,
            '\n' => {
                returns = 0;
                tidy.push(sign);
            }
            _ => {
                tidy.extend(std::iter::repeat_n('\n', std::mem::take(&mut returns)));
                match sign {
                    ' '..='~' | '\t' => tidy.push(sign),
                    '\u{c}' => {}
                    _ => tidy.extend(shown(sign)),
                }
            }
        }
    }
    tidy
}

fn head(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE)]
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    (Encoding::for_bom(bytes).map(|(encoding, _)| encoding))
        .or_else(|| bare_utf16(bytes))
        .or_else(|| is_mostly_utf8(bytes).then_some(UTF_8))
        .or_else(|| declared(bytes))
        .unwrap_or_else(|| guess(bytes))
}

/// Boards are ASCII, so in UTF-16 most pairs of bytes hold one zero, always on the same side.
fn bare_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (pairs, _) = head(bytes).as_chunks::<2>();
    let is_mostly = |zero: usize| {
        let ascii = pairs.iter().filter(|pair| pair[zero] == 0 && pair[1 - zero] != 0);
        ascii.count() * 2 > pairs.len()
    };
    is_mostly(1).then_some(UTF_16LE).or_else(|| is_mostly(0).then_some(UTF_16BE))
}

/// Other encodings seldom form valid UTF-8 by chance, so a few stray bytes are forgiven.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return true;
    }
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks().take(SAMPLE) {
        sound += chunk.valid().chars().filter(|sign| !sign.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    sound > 4 * broken
}

/// The encoding that an XML declaration names, unless the bytes have shown it to be wrong.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = head(bytes).trim_ascii_start().utf8_chunks().next()?.valid();
    let (declaration, _) = start.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label_no_replacement(label.as_bytes())
        .filter(|&encoding| encoding.is_ascii_compatible() && encoding != UTF_8)
}

/// Only lines of prose tell the encoding: in a board, a high byte is a no-break space.
fn guess(bytes: &[u8]) -> &'static Encoding {
    const NO_BREAK_SPACE: u8 = 0xa0;
    let is_prose = |line: &&[u8]| line.iter().any(|&byte| byte > 0x7f && byte != NO_BREAK_SPACE);
    let lines = bytes.split_inclusive(|&byte| matches!(byte, b'\n' | b'\r'));
    let sample: Vec<u8> = lines.filter(is_prose).flatten().copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE);
    detector.guess(None, Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;
    use crate::formats::text::printable;

    #[test]
    fn legacy_encodings_are_told_from_the_text() {
        for (encoding, text) in [
            (WINDOWS_1252, "; Le café de François\n"),
            (WINDOWS_1252, "; Küche – “groß”\n"),
            (WINDOWS_1251, "; Первый уровень на складе\n"),
            (GBK, "; 把箱子推到目标位置\n"),
            (SHIFT_JIS, "; はじめての倉庫番です\n"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn every_line_end_becomes_one_line_feed() {
        assert_eq!(decode(b"a\r\nb\rc\r\rd\r\r\ne\n"), "a\nb\nc\n\nd\ne\n");
    }

    #[test]
    fn nothing_that_a_terminal_acts_on_is_left() {
        assert_eq!(printable("a\x1b[2J\u{9b}\x07\u{202e}b\tc\n倉"), "a[2Jb c 倉");
        assert_eq!(decode("a\x1b]0;\x07\u{9b}\x1a".as_bytes()), "a]0;");
    }

    #[test]
    fn utf16_is_text_although_it_holds_zeros() {
        assert!(!is_binary(b"#\0@\0#\0"));
        assert!(is_binary(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"));
    }
}
