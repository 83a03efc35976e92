//! The packs that are compiled into the program.

use super::{Origin, Pack};
use crate::formats::Collection;

/// Names and SOK text, in the order in which the packs are played.
const BUILT_IN: &[(&str, &str)] = &[("first-steps", include_str!("../../levels/first-steps.sok"))];

/// Every built-in pack, in the order in which they are played.
pub fn built_in() -> Vec<Pack> {
    names().filter_map(named).collect()
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

pub(super) fn has(name: &str) -> bool {
    names().any(|known| known == name)
}

pub(super) fn named(name: &str) -> Option<Pack> {
    let (_, text) = BUILT_IN.iter().find(|&&(known, _)| known == name)?;
    let collection = Collection::read(&format!("{name}.sok"), text.as_bytes());
    Some(Pack::new(name, Origin::BuiltIn, collection.expect("a built-in pack has levels")))
}
