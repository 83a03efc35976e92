//! A level's identity: a hash of its board that is the same in every file, on every machine.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::rules::Position;

/// The first 128 bits of the SHA-256 of a level's outline, which docs/saves.md defines. Saved
/// files are named by it, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelId(u128);

impl LevelId {
    /// The identity of the level that begins at `start`.
    pub fn of(start: &Position) -> Self {
        let digest = Sha256::digest(start.outline());
        Self(digest[..16].iter().fold(0, |bits, &byte| bits << 8 | u128::from(byte)))
    }

    /// Reads what [`fmt::Display`] wrote.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let is_digit = |sign| matches!(sign, b'0'..=b'9' | b'a'..=b'f');
        let digits = Some(text).filter(|text| text.len() == 32 && text.bytes().all(is_digit))?;
        u128::from_str_radix(digits, 16).ok().map(Self)
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::drawn;

    fn id(picture: &str) -> LevelId {
        LevelId::of(&drawn(picture))
    }

    #[test]
    fn the_identity_is_the_documented_hash() {
        // printf '@$-.\n' | sha256sum
        assert_eq!(id("######\n#@$-.#\n######").to_string(), "0572b48f1162602535ffdef8233e4638");
        assert_eq!(LevelId::parse(&id("@$.").to_string()), Some(id("@$.")));
        assert_eq!(LevelId::parse("+0000000000000000000000000000000"), None);
    }

    #[test]
    fn margins_and_decoration_do_not_count_but_all_else_does() {
        assert_eq!(id("@$-."), id("*-######\n--#@$-.#\n--######"));
        for other in ["@-$.", "@$.-", "@$-.-", ".-$@", "@$-.#$."] {
            assert_ne!(id("@$-."), id(other), "{other}");
        }
    }
}
