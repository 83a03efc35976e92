//! A sentence of the coach's as a caption: true of the turned view, and in the inks of its marks.

use unicode_width::UnicodeWidthStr;

use super::board::diagram;
use super::context::Context;
use super::widgets::caption::{Caption, inked};
use crate::coach::Marks;
use crate::explain::sentence::{Role, Sentence, Span};
use crate::picture::Ink;

/// A sentence about the marks on the board. It goes without its `label` where that saves a line
/// of the board.
pub fn sentence(
    (label, ink): (&'static str, Ink),
    sentence: &Sentence,
    marks: &Marks,
    cx: &Context,
) -> Option<Caption> {
    let spans = sentence.spans();
    let piece = |span: &Span| match span {
        Span::Mark(role, words) => (words.to_string(), Some(appearance(*role, marks).0)),
        Span::Key(label) => (label.clone(), Some(Ink::Accent)),
        _ => (span.words(cx.view).to_owned(), None),
    };
    let mut pieces: Vec<(String, Option<Ink>)> = spans.iter().map(piece).collect();
    let width: usize = pieces.iter().map(|(words, _)| words.width()).sum();
    let line = usize::from(cx.regions().caption.width);
    let is_in_the_way = label.is_empty() || width <= line && line < width + label.width() + 2;
    if !cx.look.has_colour() {
        // With no ink to tell them apart, the marks' signs follow their words.
        for role in [Role::Other, Role::Goals, Role::Area, Role::This] {
            let is_it = |span: &Span| matches!(span, Span::Mark(own, _) if *own == role);
            if let Some(first) = spans.iter().position(is_it) {
                pieces[first].0 += appearance(role, marks).1;
            }
        }
    }
    if is_in_the_way { inked("", Ink::Text, pieces) } else { inked(label, ink, pieces) }
}

/// The ink and the signs in which the board shows the marks of a `role`.
fn appearance(role: Role, marks: &Marks) -> (Ink, &'static str) {
    match role {
        Role::This if !marks.blamed.is_empty() => (Ink::Danger, " ><"),
        Role::This => (Ink::Mark, " !!"),
        Role::Other => (Ink::Other, " &&"),
        Role::Goals => (Ink::Other, " (!"),
        Role::Area => (diagram::shade(marks), " //"),
    }
}
