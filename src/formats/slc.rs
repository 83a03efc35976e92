//! Reads SLC, the XML format: `SokobanLevels` > `LevelCollection` > `Level` > one `L` a row.

use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};

use super::diagnostic::Cause;
use super::drawing::Drawing;
use super::level::{Collection, Level};
use super::limit::Limit;
use super::screening;
use super::text::{Notes, phrase, printable};

/// A file that is not well-formed is read level by level, so that a fault costs only its own.
pub(super) fn read(file: &Arc<str>, text: &str) -> Result<Collection, Limit> {
    screening::check_xml(text)?;
    let whole = |text: &str| {
        let start = text.find('<').unwrap_or(0);
        let document = parse(&text[start..]).ok()?;
        Some(collection(file, &document, 1 + line_feeds(&text[..start])))
    };
    Ok(whole(text).unwrap_or_else(|| {
        let text = escape_stray_ampersands(text);
        whole(&text).unwrap_or_else(|| salvage(file, &text))
    }))
}

/// A `DOCTYPE` is accepted, and nothing that it names is fetched.
fn parse(text: &str) -> Result<Document<'_>, roxmltree::Error> {
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() })
}

/// Makes plain text of each `&` that opens no reference that XML allows.
fn escape_stray_ampersands(text: &str) -> String {
    let is_reference = |name: &str| {
        let code = match name.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok(),
            None => name.strip_prefix('#').and_then(|digits| digits.parse().ok()),
        };
        ["amp", "lt", "gt", "quot", "apos"].contains(&name)
            || code
                .and_then(char::from_u32)
                .is_some_and(|sign| sign >= ' ' || "\t\n\r".contains(sign))
    };
    let mut pieces = text.split('&');
    let mut escaped = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_sound = piece.split_once(';').is_some_and(|(name, _)| is_reference(name));
        escaped.extend([if is_sound { "&" } else { "&amp;" }, piece]);
    }
    escaped
}

fn collection(file: &Arc<str>, document: &Document, first_line: usize) -> Collection {
    let root = document.root_element();
    let mut notes = Notes::default();
    for line in child_text(root, "Description").lines() {
        notes.push(line.trim());
    }
    for key in ["Email", "Url"] {
        if let Some(value) = phrase(&child_text(root, key)) {
            notes.push(&format!("{key}: {value}"));
        }
    }
    let mut line = first_line;
    let mut counted = 0;
    let levels = root.descendants().filter(|node| node.has_tag_name("Level")).map(|node| {
        let start = node.range().start.max(counted);
        line += line_feeds(&document.input_text()[counted..start]);
        counted = start;
        level(file, line, node)
    });
    let list = root.descendants().find(|node| node.has_tag_name("LevelCollection"));
    Collection {
        title: phrase(&child_text(root, "Title")),
        author: list.and_then(copyright),
        notes: notes.finish(),
        levels: levels.collect(),
    }
}

fn level(file: &Arc<str>, line: usize, node: Node) -> Level {
    let rows = node.children().filter(|child| child.has_tag_name("L"));
    let rows: Vec<String> = rows.map(|row| printable(&text_of(row))).collect();
    let mut level = Level::drawn(file, line, Drawing::Signs(rows.join("\n").into()));
    level.title = node.attribute("Id").and_then(phrase).unwrap_or_default();
    level.author = copyright(node);
    level
}

/// Parses the header and each `Level` element by itself.
fn salvage(file: &Arc<str>, text: &str) -> Collection {
    let opens_level = |&(start, tag): &(usize, &str)| {
        text[start + tag.len()..].starts_with([' ', '\t', '\n', '>'])
    };
    let starts: Vec<usize> =
        text.match_indices("<Level").filter(opens_level).map(|(start, _)| start).collect();
    let header = &text[..starts.first().copied().unwrap_or(0)];
    let closed = format!("{}</LevelCollection></SokobanLevels>", header.trim_start());
    let mut salvaged =
        parse(&closed).map(|header| collection(file, &header, 1)).unwrap_or_default();
    let mut line = 1 + line_feeds(header);
    for (index, &start) in starts.iter().enumerate() {
        let rest = &text[start..starts.get(index + 1).copied().unwrap_or(text.len())];
        let element = rest.split_inclusive("</Level>").next().unwrap_or(rest);
        salvaged.levels.push(match parse(element) {
            Ok(document) => level(file, line, document.root_element()),
            Err(error) => broken(file, line, &error),
        });
        line += line_feeds(rest);
    }
    salvaged
}

/// The parser counts lines from the start of the element, so its own position is left out.
fn broken(file: &Arc<str>, line: usize, error: &roxmltree::Error) -> Level {
    let message = error.to_string().replace(&format!(" at {}", error.pos()), "");
    Level::broken(file, line + error.pos().row as usize - 1, Cause::Xml(printable(&message).into()))
}

fn copyright(node: Node) -> Option<String> {
    node.attribute("Copyright").and_then(phrase)
}

fn child_text(parent: Node, tag: &str) -> String {
    parent.children().find(|child| child.has_tag_name(tag)).map(text_of).unwrap_or_default()
}

fn text_of(element: Node) -> String {
    element.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

fn line_feeds(text: &str) -> usize {
    text.bytes().filter(|&byte| byte == b'\n').count()
}
