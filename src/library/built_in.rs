//! The packs that are compiled into the program.

use super::course::{self, COURSE};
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
    ("school", include_str!("../../levels/school.sok")),
    ("hedges", include_str!("../../levels/hedges.sok")),
    ("mosaics", include_str!("../../levels/mosaics.sok")),
    ("rail-yard", include_str!("../../levels/rail-yard.sok")),
];

/// Every built-in pack but the course, in the order in which they are played.
pub fn built_in() -> Vec<Pack> {
    BUILT_IN.iter().map(|&(name, text)| read(name, text)).collect()
}

/// The course, which takes its levels from the other packs.
pub fn course() -> Pack {
    course::pack(&built_in())
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    std::iter::once(COURSE).chain(BUILT_IN.iter().map(|&(name, _)| name))
}

pub(super) fn has(name: &str) -> bool {
    names().any(|known| known == name)
}

pub(super) fn named(name: &str) -> Option<Pack> {
    if name == COURSE {
        return Some(course());
    }
    BUILT_IN.iter().find(|&&(known, _)| known == name).map(|&(name, text)| read(name, text))
}

fn read(name: &str, text: &str) -> Pack {
    let collection = Collection::read(&format!("{name}.sok"), text.as_bytes());
    Pack::new(name, Origin::BuiltIn, collection.expect("a built-in pack has levels"))
}

#[cfg(test)]
mod tests {
    use rustc_hash::{FxHashMap, FxHashSet};

    use super::*;
    use crate::explain::{DeadEndKind as Kind, Purpose, explain};
    use crate::formats::{Level, parse_moves};
    use crate::solver::{Limits, Outcome, solve};

    /// The packs of the campaign come first.
    const CAMPAIGN: usize = 6;

    fn levels() -> impl Iterator<Item = Level> {
        built_in().into_iter().flat_map(|pack| pack.levels)
    }

    fn pars(pack: &Pack) -> Vec<u32> {
        pack.levels.iter().map(|level| level.field("Par").unwrap().parse().unwrap()).collect()
    }

    #[test]
    fn every_level_is_valid_and_proven_within_a_node_limit() {
        for level in levels() {
            let position = level.position().unwrap();
            let nodes = if position.boxes().len() < 8 { 50_000 } else { 400_000 };
            let limits = Limits { time: None, nodes: Some(nodes), ..Limits::default() };
            assert!(level.warning().is_none(), "{}", level.title);
            let Outcome::Optimal(solution) = solve(&position, &limits).outcome else {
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
            let likeness = level.position().unwrap().board().shape();
            assert_eq!(boards.insert(likeness, level.title.clone()), None, "{}", level.title);
            assert!(titles.insert(level.title.clone()), "{}", level.title);
        }
    }

    #[test]
    fn the_campaign_grows_harder() {
        let median_par = |pack: &Pack| {
            let mut pars = pars(pack);
            pars.sort_unstable();
            pars[pars.len() / 2]
        };
        let medians = built_in().into_iter().take(CAMPAIGN).map(|pack| median_par(&pack));
        assert!(medians.is_sorted_by(|easier, harder| easier < harder));
    }

    #[test]
    fn the_pack_of_each_style_rises_gently() {
        for name in ["hedges", "mosaics", "rail-yard"] {
            for step in pars(&named(name).unwrap()).windows(2) {
                assert!((step[0] - 2..=step[0] * 3 / 2).contains(&step[1]), "{name}: {step:?}");
            }
        }
    }

    /// At two columns a square, this leaves an 80x24 terminal room for the panel and the footer.
    #[test]
    fn every_level_fits_a_small_terminal() {
        for level in levels() {
            let board = level.position().unwrap().board().clone();
            assert!(board.width() <= 20 && board.height() <= 16, "{}", level.title);
        }
    }

    #[test]
    fn the_coach_names_the_idea_of_each_lesson() {
        let first_steps = [
            ("Step Aside", Purpose::Park),
            ("Open the Door", Purpose::Door),
            ("Elbow Room", Purpose::Behind),
            ("While You Can", Purpose::Early),
            ("There and Back", Purpose::Turn),
        ];
        let mistakes = [
            ("Mind the Corner", Kind::Corner, "uU"),
            ("Stuck to the Wall", Kind::Wall, "rR"),
            ("No Standing Room", Kind::Behind, "rR"),
            ("Marooned", Kind::Stranded, "LL"),
            ("Frozen Together", Kind::Frozen, "uR"),
            ("Musical Chairs", Kind::Crowded, "rrR"),
            ("The Forgotten Goal", Kind::OutOfReach, "D"),
            ("Locked Out", Kind::ClosedOff, "rrdLLL"),
            ("Locked In", Kind::ShutIn, "dL"),
            ("Home and in the Way", Kind::Barred, "urU"),
            ("Right of Way", Kind::Blocked, "dR"),
            ("Too Soon", Kind::Order, "lluR"),
        ];
        let school = named("school").unwrap().levels;
        assert_eq!(school.len(), first_steps.len() + mistakes.len());
        let after = |title: &str, moves: &str| {
            let level = school.iter().find(|level| level.title == title).unwrap();
            let mut position = level.position().unwrap();
            position.play(parse_moves(moves).unwrap()).unwrap();
            explain(&position, &Limits { time: None, nodes: Some(50_000), ..Limits::default() })
        };
        for (title, purpose) in first_steps {
            assert_eq!(after(title, "").plan.unwrap().steps()[0].purpose, purpose, "{title}");
        }
        for (title, kind, moves) in mistakes {
            assert_eq!(after(title, moves).dead_end.map(|it| it.kind), Some(kind), "{title}");
        }
    }
}
