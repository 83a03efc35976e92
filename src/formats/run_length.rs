//! Run-length text, for boards and moves alike: `3r` is `rrr`, and `2(3(#-)#)` nests.

use super::limit::Limit;
use super::text::consists_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum RunLengthError {
    #[error("a count has nothing to repeat")]
    DanglingCount,
    #[error("a count is 0")]
    ZeroCount,
    #[error("the brackets do not match")]
    Unbalanced,
    #[error("the run-length is past {}", Limit::Depth)]
    TooDeep,
}

enum Token {
    Sign { sign: u8, count: u64 },
    Open { count: u64 },
    Close,
}

/// Counts saturate, so that an absurd one is merely past every limit.
fn tokens(text: &str) -> impl Iterator<Item = Result<Token, RunLengthError>> {
    let mut bytes = text.bytes();
    std::iter::from_fn(move || {
        let mut count = None;
        loop {
            return Some(match (bytes.next(), count) {
                (Some(digit @ b'0'..=b'9'), _) => {
                    let tens = count.unwrap_or(0_u64).saturating_mul(10);
                    count = Some(tens.saturating_add(u64::from(digit - b'0')));
                    continue;
                }
                (None, None) => return None,
                (None | Some(b')'), Some(_)) => Err(RunLengthError::DanglingCount),
                (_, Some(0)) => Err(RunLengthError::ZeroCount),
                (Some(b')'), None) => Ok(Token::Close),
                (Some(b'('), _) => Ok(Token::Open { count: count.unwrap_or(1) }),
                (Some(sign), _) => Ok(Token::Sign { sign, count: count.unwrap_or(1) }),
            });
        }
    })
}

/// Whether `text` has a count or a group.
pub(super) fn is_encoded(text: &str) -> bool {
    !consists_of(text, |sign| !matches!(sign, b'0'..=b'9' | b'(' | b')'))
}

/// The length of `text` once expanded, found without expanding it.
pub(super) fn measure(text: &str) -> Result<u64, RunLengthError> {
    if !is_encoded(text) {
        return Ok(text.len() as u64);
    }
    let mut length = 0_u64;
    // For each open group: the length before it, and its count.
    let mut open = Vec::new();
    for token in tokens(text) {
        match token? {
            Token::Sign { count, .. } => length = length.saturating_add(count),
            Token::Open { count } => {
                open.push((std::mem::take(&mut length), count));
                Limit::Depth.check(open.len() as u64).map_err(|_| RunLengthError::TooDeep)?;
            }
            Token::Close => {
                let (before, count) = open.pop().ok_or(RunLengthError::Unbalanced)?;
                length = length.saturating_mul(count).saturating_add(before);
            }
        }
    }
    if open.is_empty() { Ok(length) } else { Err(RunLengthError::Unbalanced) }
}

/// Expands `text`, which [`measure`] has found sound and small enough.
pub(super) fn expand(text: &str) -> Vec<u8> {
    let mut signs = Vec::new();
    let mut open = Vec::new();
    for token in tokens(text).map_while(Result::ok) {
        match token {
            Token::Sign { sign, count } => signs.resize(signs.len() + count as usize, sign),
            Token::Open { count } => open.push((signs.len(), count)),
            Token::Close => {
                // An empty group is skipped, for its count is bounded by nothing.
                if let Some((start, count)) = open.pop().filter(|&(start, _)| start < signs.len()) {
                    let group = start..signs.len();
                    (1..count).for_each(|_| signs.extend_from_within(group.clone()));
                }
            }
        }
    }
    signs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_nest() {
        assert_eq!(expand("2(3(#-)#)"), b"#-#-#-##-#-#-#");
        assert_eq!(expand("12r(u)99999999999999()"), b"rrrrrrrrrrrru");
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(measure("#50"), Err(RunLengthError::DanglingCount));
        assert_eq!(measure("#(3)"), Err(RunLengthError::DanglingCount));
        assert_eq!(measure("0#"), Err(RunLengthError::ZeroCount));
        assert_eq!(measure("(#"), Err(RunLengthError::Unbalanced));
        assert_eq!(measure("#)"), Err(RunLengthError::Unbalanced));
    }

    #[test]
    fn a_bomb_is_measured_and_never_built() {
        let nested = |depth| format!("{}r{}", "9(".repeat(depth), ")".repeat(depth));
        assert_eq!(measure(&nested(32)), Ok(u64::MAX));
        assert_eq!(measure(&nested(33)), Err(RunLengthError::TooDeep));
    }
}
