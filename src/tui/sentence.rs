//! A sentence of the coach's as a caption: true of the turned view, and in the inks of its marks.

use unicode_width::UnicodeWidthStr;

use super::context::Context;
use super::widgets::bearings;
use super::widgets::caption::{Caption, labelled, plain};
use crate::coach::Pointers;
use crate::picture::Ink;

/// A sentence of the coach's about the marks on the board. It goes without its `label` where that
/// saves a line of the board.
pub fn sentence(
    (label, ink): (&'static str, Ink),
    text: &str,
    marks: &Pointers,
    cx: &Context,
) -> Option<Caption> {
    let text = bearings::turned(text, cx.view);
    let width = usize::from(cx.regions().caption.width);
    let text = if cx.look.has_colour() { text } else { signed(&text, marks, width) };
    let spare = width.checked_sub(text.width());
    let is_in_the_way = label.is_empty() || spare.is_some_and(|spare| spare < label.width() + 2);
    let caption = if is_in_the_way { plain(text) } else { labelled(label, ink, text) }?;
    let (this, shade) =
        if marks.blamed.is_empty() { (Ink::Mark, Ink::Muted) } else { (Ink::Danger, Ink::Mark) };
    let has_subject = marks.this.is_some() || !marks.blamed.is_empty();
    let phrases: [(bool, Ink, &[&str]); 4] = [
        (has_subject, this, &["this box", "these boxes", "these", "last box"]),
        (!marks.others.is_empty(), Ink::Other, &["other boxes", "other box", "others", "other"]),
        (!marks.goals.is_empty(), Ink::Other, &["marked goals", "marked goal", "marked one"]),
        (!marks.area.is_empty(), shade, &["shaded area", "shaded squares", "shaded square"]),
    ];
    let shown = phrases.into_iter().filter(|&(is_shown, ..)| is_shown);
    let pointing = shown.flat_map(|(_, ink, words)| words.iter().map(move |&words| (words, ink)));
    Some(caption.pointing(pointing.collect()))
}

/// `text` with the sign of each mark after the words for it, as far as `width` has room.
fn signed(text: &str, marks: &Pointers, width: usize) -> String {
    let this = if marks.blamed.is_empty() { " !!" } else { " ><" };
    let phrases: [(bool, &str, &[&str]); 4] = [
        (!marks.others.is_empty(), " &&", &["other boxes", "other box", "the others", "the other"]),
        (!marks.goals.is_empty(), " (!", &["marked goals", "marked goal", "marked one"]),
        (!marks.area.is_empty(), " //", &["shaded area", "shaded squares", "shaded square"]),
        (marks.this.is_some() || !marks.blamed.is_empty(), this, &["this box", "these boxes"]),
    ];
    let mut text = text.to_owned();
    for (_, sign, words) in phrases.into_iter().filter(|&(is_shown, ..)| is_shown) {
        let lower = text.to_ascii_lowercase();
        let end = words.iter().find_map(|words| Some(lower.find(words)? + words.len()));
        if let Some(end) = end.filter(|&end| !text[end..].starts_with('\''))
            && text.width() + sign.len() <= width
        {
            text.insert_str(end, sign);
        }
    }
    text
}
