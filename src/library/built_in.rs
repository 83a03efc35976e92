//! The packs that are compiled into the program.

use super::pack::{Origin, Pack};
use crate::formats::Collection;

/// Names and SOK text, in the order in which the packs are played.
const BUILT_IN: &[(&str, &str)] = &[
    ("first-steps", include_str!("../../levels/first-steps.sok")),
    ("porch", include_str!("../../levels/porch.sok")),
    ("pantry", include_str!("../../levels/pantry.sok")),
    ("workshop", include_str!("../../levels/workshop.sok")),
    ("warehouse", include_str!("../../levels/warehouse.sok")),
    ("harbour", include_str!("../../levels/harbour.sok")),
];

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

#[cfg(test)]
mod tests {
    use rustc_hash::{FxHashMap, FxHashSet};

    use super::*;
    use crate::formats::Level;
    use crate::generator::Likeness;
    use crate::solver::{Limits, Outcome, solve};

    fn levels() -> impl Iterator<Item = Level> {
        built_in().into_iter().flat_map(|pack| pack.levels)
    }

    #[test]
    fn every_level_is_valid_and_proven_within_a_node_limit() {
        let limits = Limits { time: None, nodes: Some(50_000), ..Limits::default() };
        for level in levels() {
            assert!(level.warning().is_none(), "{}", level.title);
            let Outcome::Optimal(solution) = solve(&level.position().unwrap(), &limits).outcome
            else {
                panic!("{} is not proven", level.title);
            };
            let par = solution.pushes().to_string();
            assert_eq!(level.field("Par"), Some(par.as_str()), "{}", level.title);
        }
    }

    #[test]
    fn no_two_levels_share_a_title_or_a_board() {
        let (mut titles, mut boards) = (FxHashSet::default(), FxHashMap::default());
        for level in levels() {
            let likeness = Likeness::of(level.position().unwrap().board());
            assert_eq!(boards.insert(likeness, level.title.clone()), None, "{}", level.title);
            assert!(titles.insert(level.title.clone()), "{}", level.title);
        }
    }

    #[test]
    fn the_packs_grow_harder() {
        let median_par = |pack: &Pack| {
            let par = |level: &Level| level.field("Par").unwrap().parse::<u32>().unwrap();
            let mut pars: Vec<_> = pack.levels.iter().map(par).collect();
            pars.sort_unstable();
            pars[pars.len() / 2]
        };
        assert!(built_in().iter().map(median_par).is_sorted_by(|easier, harder| easier < harder));
    }
}
