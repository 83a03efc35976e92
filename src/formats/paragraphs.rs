//! Finding one's way in a gap: the lines between two boards.

use super::lines::{Key, Line};

/// The lines from the start of `gap` to its first blank line outside a comment.
pub(super) fn touching<'a>(gap: &'a [Line<'a>]) -> &'a [Line<'a>] {
    &gap[..gap.iter().take_while(|line| !line.is_blank() || line.is_comment).count()]
}

pub(super) fn start_of_paragraph(gap: &[Line], line: usize) -> usize {
    gap[..line].iter().rposition(Line::is_blank).map_or(0, |blank| blank + 1)
}

pub(super) fn first_text<'a>(gap: &'a [Line<'a>]) -> Option<&'a Line<'a>> {
    gap.iter().find(|line| !line.is_blank())
}

pub(super) fn last_key(gap: &[Line], key: Key) -> Option<usize> {
    gap.iter().rposition(|line| line.value(key).is_some())
}

/// A rule, lettering or an empty remark: it names nothing.
pub(super) fn is_ornament(line: &Line) -> bool {
    !line.is_blank() && line.words().chars().all(|sign| "#*.-_=~;/ \t".contains(sign))
}
