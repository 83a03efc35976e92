//! From bytes in any common encoding to text that is safe to show.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::drawing::is_sign;
use super::text::{consists_of, shown};

/// This many bytes are enough to tell an encoding by.
const SAMPLE: usize = 16 * 1024;

const NO_BREAK_SPACE: u8 = 0xa0;
/// This stands before [`NO_BREAK_SPACE`] in UTF-8.
const ITS_LEAD: u8 = 0xc2;

/// The text of a file. Lines end in `\n`, and the only other control character is the tab.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(bytes) = with_plain_floor(bytes) {
        return decode(&bytes).into_owned().into();
    }
    let as_declared = declared(bytes).map(|encoding| encoding.decode(bytes));
    let (text, ..) = match as_declared {
        Some(decoded @ (_, _, false)) => decoded,
        _ => guessed(bytes).decode(bytes),
    };
    let is_tidy = |byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    if consists_of(&text, is_tidy) { text } else { tidy(&text).into() }
}

/// The encoding that an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(declaration.split(|&byte| byte == b'>').next()?).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn guessed(bytes: &[u8]) -> &'static Encoding {
    // The detector is slow, and learns nothing from boards.
    let prose = bytes.split_inclusive(is_line_end).filter(|line| !line.is_ascii());
    let sample: Vec<u8> = prose.flatten().copied().take(SAMPLE).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, sample.len() < SAMPLE);
    detector.guess(None, Utf8Detection::Allow)
}

/// A board that is copied from a web page has no-break spaces for floor. Saved in Windows-1252 it
/// would be guessed to be letters, so they become spaces first. `None` if there are none.
fn with_plain_floor(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_spaced_row = |line: &[u8]| {
        let is_of_row = |byte: &u8| is_sign(*byte) || b"\0<L/>\xa0\xc2".contains(byte);
        line.contains(&NO_BREAK_SPACE) && line.iter().all(is_of_row)
    };
    if !bytes.contains(&NO_BREAK_SPACE) || !bytes.split(is_line_end).any(is_spaced_row) {
        return None;
    }
    let mut bytes = bytes.to_vec();
    for byte in bytes.split_mut(is_line_end).filter(|line| is_spaced_row(line)).flatten() {
        match *byte {
            NO_BREAK_SPACE => *byte = b' ',
            // It is dropped with all other control characters.
            ITS_LEAD => *byte = 0,
            _ => {}
        }
    }
    Some(bytes)
}

/// The lines of `bytes` with their ends, one for each line of [`decode`].
pub(super) fn raw_lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = bytes;
    std::iter::from_fn(move || {
        let end = rest.iter().position(is_line_end).unwrap_or(rest.len().checked_sub(1)?);
        // No line end has more returns than this, and counting all would take quadratic time.
        let returns = rest[end..].iter().take(16).take_while(|&&byte| byte == b'\r').count();
        let is_one_end = rest.get(end + returns) == Some(&b'\n');
        rest.split_off(..=if is_one_end { end + returns } else { end })
    })
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether a file that starts with these bytes is something other than text. Only text of two bytes
/// a character holds zeros, and if that is a board, one in most pairs.
pub(crate) fn is_binary(start: &[u8]) -> bool {
    let start = &start[..start.len().min(SAMPLE)];
    let (pairs, _) = start.as_chunks::<2>();
    let wide_signs = pairs.iter().filter(|&&[first, second]| (first == 0) != (second == 0));
    start.contains(&0)
        && Encoding::for_bom(start).is_none()
        && wide_signs.count() * 2 <= pairs.len()
}

fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    // Carriage returns end lines unless a line feed follows them.
    let mut returns = 0;
    for sign in text.chars() {
        match sign {
            '\r' => returns += 1,
            '\0' => {}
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
    fn xml_is_read_as_it_declares_unless_that_cannot_be() {
        let read = |label: &str, title: &[u8]| {
            let declaration = format!("<?xml version='1.0' encoding = '{label}'?>");
            decode(&[declaration.as_bytes(), title].concat()).replace(&declaration, "")
        };
        assert_eq!(read("ISO-8859-2", b"K\xf9lna"), "Kůlna");
        assert_eq!(read("windows-1251", b"\xd6\xe5\xf5"), "Цех");
        assert_eq!(read("UTF-8", b"Le caf\xe9 de Fran\xe7ois"), "Le café de François");
        assert_eq!(read("UTF-16", "café".as_bytes()), "café");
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
