//! The course: a way through the built-in levels, one idea at a time.

use std::ops::Range;

use super::pack::{Origin, Pack};
use crate::explain::Motif;
use crate::formats::Collection;

/// What a command line calls the course.
pub const COURSE: &str = "course";

/// The levels that no other pack has. A chapter names them by the name of the course.
const OWN_LEVELS: &str = include_str!("../../levels/course.sok");

/// A run of the course's levels that all need one idea.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chapter {
    /// It is counted from 1.
    pub number: usize,
    pub name: &'static str,
    /// One or two sentences, which open the chapter.
    pub lesson: &'static str,
    /// The idea that each of its levels needs. The chapters on the rules have none.
    pub motif: Option<Motif>,
    /// The indices of its levels in the course.
    pub levels: Range<usize>,
}

/// A chapter as it is written down. Each level is the name of a pack and a number in it.
struct ChapterPlan {
    name: &'static str,
    lesson: &'static str,
    motif: Option<Motif>,
    levels: &'static [(&'static str, usize)],
}

#[rustfmt::skip]
const CHAPTERS: &[ChapterPlan] = &[
    ChapterPlan {
        name: "First Pushes",
        lesson: "Walk into a box to push it. Every box must end on a goal.",
        motif: None,
        levels: &[
            ("first-steps", 1), ("first-steps", 2), ("first-steps", 3), ("first-steps", 7),
            ("first-steps", 6), ("first-steps", 4), ("hedges", 1),
        ],
    },
    ChapterPlan {
        name: "Jams",
        lesson: "Two boxes that touch can hold each other fast, or want the same goal. Look one push ahead.",
        motif: None,
        levels: &[
            ("first-steps", 10), ("school", 5), ("first-steps", 11), ("first-steps", 13),
            ("school", 7), ("mosaics", 3),
        ],
    },
    ChapterPlan {
        name: "Turning Round",
        lesson: "You cannot always get behind a box where it stands. Push it the wrong way first, to where you can walk round it.",
        motif: Some(Motif::Turning),
        levels: &[
            ("first-steps", 5), ("school", 4), (COURSE, 1), ("school", 12),
            ("hedges", 2), ("porch", 7), ("porch", 3), ("mosaics", 5),
        ],
    },
    ChapterPlan {
        name: "The Side Room",
        lesson: "A room with no box and no goal is there for a reason. Take a box in, and bring it out facing the other way.",
        motif: Some(Motif::SideRoom),
        levels: &[
            (COURSE, 2), (COURSE, 3), ("porch", 10), (COURSE, 4),
            ("porch", 8), (COURSE, 5), ("porch", 24), ("pantry", 23),
        ],
    },
    ChapterPlan {
        name: "The Last Goal",
        lesson: "A box on its goal is still in the way. Find the goal that you need as floor, and fill it last.",
        motif: Some(Motif::LastGoal),
        levels: &[
            ("first-steps", 9), (COURSE, 6), ("school", 11), ("first-steps", 18),
            (COURSE, 7), (COURSE, 8), ("porch", 6), ("porch", 30),
        ],
    },
    ChapterPlan {
        name: "Parking",
        lesson: "One box can keep you from getting behind another. Park it where you can fetch it again, and deal with the other.",
        motif: Some(Motif::RoomToWalk),
        levels: &[
            (COURSE, 9), (COURSE, 10), (COURSE, 11), ("porch", 13),
            ("pantry", 3), ("mosaics", 4), ("porch", 16), ("workshop", 3),
        ],
    },
    ChapterPlan {
        name: "Making Way",
        lesson: "Boxes cannot pass through each other. When two need the same squares, one steps aside.",
        motif: Some(Motif::MakingWay),
        levels: &[
            ("first-steps", 8), (COURSE, 12), (COURSE, 13), (COURSE, 14),
            (COURSE, 15), ("first-steps", 20), (COURSE, 16), ("pantry", 29),
        ],
    },
    ChapterPlan {
        name: "Past the Goal",
        lesson: "Reaching a goal is no reason to stop. A box may have to cross it, and come back later.",
        motif: Some(Motif::PastTheGoal),
        levels: &[
            (COURSE, 17), ("school", 8), ("school", 9), (COURSE, 18),
            (COURSE, 19), (COURSE, 20), (COURSE, 21), ("porch", 26),
        ],
    },
    ChapterPlan {
        name: "Not Home Yet",
        lesson: "A box that starts on a goal only looks finished. Be ready to lift it, like any other box.",
        motif: Some(Motif::Lifting),
        levels: &[
            ("first-steps", 14), (COURSE, 22), (COURSE, 23), (COURSE, 24),
            ("pantry", 16), (COURSE, 25), ("mosaics", 7), ("pantry", 27),
        ],
    },
    ChapterPlan {
        name: "Packing Order",
        lesson: "Goals that lie together get in each other's way. Picture the end, and ask which box could have come last.",
        motif: Some(Motif::Order),
        levels: &[
            (COURSE, 26), (COURSE, 27), (COURSE, 28), (COURSE, 29),
            ("mosaics", 9), (COURSE, 30), ("workshop", 19), (COURSE, 31),
        ],
    },
    ChapterPlan {
        name: "The Depot",
        lesson: "A large level is a few small ones. Fill the goal room from the back, and find a way there for one box at a time.",
        motif: Some(Motif::Order),
        levels: &[
            ("first-steps", 17), ("rail-yard", 1), ("rail-yard", 3), ("rail-yard", 5),
            ("rail-yard", 6), ("rail-yard", 10), ("rail-yard", 19), ("rail-yard", 24),
        ],
    },
];

/// The levels of all the chapters, as one pack.
pub(super) fn pack(packs: &[Pack]) -> Pack {
    let own = Collection::read("course.sok", OWN_LEVELS.as_bytes()).expect("the course has levels");
    let level = |&(name, number): &(&str, usize)| {
        let pack = packs.iter().find(|pack| pack.name == name);
        pack.map_or(&own.levels, |pack| &pack.levels)[number - 1].clone()
    };
    Pack {
        name: COURSE.to_owned(),
        title: "The Course".to_owned(),
        author: None,
        notes: "One idea to a chapter, from the first push to a depot of classic size.".to_owned(),
        origin: Origin::BuiltIn,
        levels: CHAPTERS.iter().flat_map(|plan| plan.levels).map(level).collect(),
    }
}

impl Pack {
    /// Only the course has any.
    pub fn chapters(&self) -> Vec<Chapter> {
        if self.origin != Origin::BuiltIn || self.name != COURSE {
            return Vec::new();
        }
        let mut end = 0;
        let chapter = |(number, plan): (usize, &ChapterPlan)| {
            let start = end;
            end += plan.levels.len();
            let ChapterPlan { name, lesson, motif, .. } = *plan;
            Chapter { number, name, lesson, motif, levels: start..end }
        };
        (1..).zip(CHAPTERS).map(chapter).collect()
    }

    /// The chapter of the level with this index.
    pub fn chapter_of(&self, level: usize) -> Option<Chapter> {
        self.chapters().into_iter().find(|chapter| chapter.levels.contains(&level))
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::explain::{Motif, dead_squares};
    use crate::formats::Level;
    use crate::library::{built_in, course};
    use crate::rules::{Direction, Position};
    use crate::solver::{Limits, Outcome, solve};

    /// The first two chapters teach the rules. These are the ideas of the others.
    fn motifs() -> Vec<Motif> {
        course().chapters()[2..].iter().map(|chapter| chapter.motif.unwrap()).collect()
    }

    fn chapters() -> Vec<Vec<Level>> {
        let course = course();
        course.chapters().into_iter().map(|it| course.levels[it.levels].to_vec()).collect()
    }

    fn par(level: &Level) -> u32 {
        level.field("Par").unwrap().parse().unwrap()
    }

    fn outcome(position: &Position) -> Outcome {
        solve(position, &Limits { time: None, nodes: Some(50_000), ..Limits::default() }).outcome
    }

    fn is_solved_without_walking(position: &Position) -> bool {
        let goes_on = |direction| {
            let mut next = position.clone();
            next.step(direction).is_ok_and(|step| step.is_push())
                && is_solved_without_walking(&next)
        };
        position.is_solved() || Direction::ALL.into_iter().any(goes_on)
    }

    /// Whether a shortest solution passes a push that is fatal though its square is not dead.
    fn has_a_jam_to_avoid(start: &Position) -> bool {
        let dead = dead_squares(start.board());
        let mut position = start.clone();
        outcome(start).solution().unwrap().push_list(start).into_iter().any(|best| {
            let mut others =
                position.legal_pushes().into_iter().filter(|it| !dead.contains(&it.to()));
            let jams =
                others.any(|it| outcome(&position.after(it).unwrap()) == Outcome::Unsolvable);
            position = position.after(best).unwrap();
            jams
        })
    }

    #[test]
    fn every_level_is_proven_to_need_the_idea_of_its_chapter() {
        let needs = |chapter: usize, level: &Level| match (chapter, &level.position().unwrap()) {
            (0, position) => !is_solved_without_walking(position),
            (1, position) => has_a_jam_to_avoid(position),
            (_, position) => motifs()[chapter - 2].is_needed_in(position),
        };
        let mut lacking = Vec::new();
        for (chapter, levels) in chapters().iter().enumerate() {
            lacking
                .extend(levels.iter().filter(|it| !needs(chapter, it)).map(|it| it.title.clone()));
        }
        assert_eq!(lacking, [""; 0]);
    }

    #[test]
    fn the_last_level_of_a_chapter_needs_an_earlier_idea_too() {
        let (chapters, motifs) = (chapters(), motifs());
        let last = |chapter: usize| chapters[chapter].last().unwrap().position().unwrap();
        assert!(!is_solved_without_walking(&last(1)) && has_a_jam_to_avoid(&last(2)));
        for (index, &own) in motifs.iter().enumerate().skip(1) {
            let mut earlier = motifs[..index].iter().filter(|&&motif| motif != own);
            assert!(earlier.any(|motif| motif.is_needed_in(&last(index + 2))), "{own:?}");
        }
    }

    #[test]
    fn each_chapter_begins_small_and_rises() {
        let chapters = chapters();
        assert!(chapters.len() >= 10 && chapters.concat().len() >= 80);
        for levels in chapters {
            let pars = levels.iter().map(par).collect_vec();
            assert!(pars[0] <= 13 && pars[pars.len() - 1] >= 2 * pars[0], "{pars:?}");
            assert!(pars.iter().tuple_windows().all(|(one, next)| next + 2 >= *one), "{pars:?}");
        }
    }

    #[test]
    fn its_own_levels_are_new_and_have_their_par() {
        let likeness = |level: &Level| level.position().unwrap().board().shape();
        let (levels, others) =
            (course().levels, built_in().into_iter().flat_map(|it| it.levels).collect_vec());
        assert!(levels.iter().map(likeness).all_unique());
        for level in levels.iter().filter(|level| !others.contains(level)) {
            assert!(
                others.iter().all(|it| it.title != level.title && likeness(it) != likeness(level)),
                "{}",
                level.title
            );
            let Outcome::Optimal(solution) = outcome(&level.position().unwrap()) else {
                panic!("{}", level.title)
            };
            assert_eq!(solution.pushes().0, par(level), "{}", level.title);
        }
    }
}
