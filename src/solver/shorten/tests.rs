use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::fewest_moves::{Beam, TieBreak, fewest_moves};
use super::fewest_pushes::{Leeway, fewest_pushes};
use super::neighbourhood::{Extent, random_neighbourhood};
use super::push_list::PushList;
use super::rearrange::Rearranger;
use super::rewalk::rewalk;
use super::section::{Neighbourhood, Section};
use super::{Care, keep_shortening, tidy};
use crate::rules::random::{any_direction, solvable_position};
use crate::rules::{Direction, Metric, Position, Pushes, Solution, drawn};
use crate::solver::findings::Findings;
use crate::solver::knowledge::Knowledge;
use crate::solver::length::Length;
use crate::solver::meter::{Budget, Meter, Stop};
use crate::solver::portfolio::{self, STRATEGIES};
use crate::solver::problem::Problem;
use crate::solver::race::{self, Seat};
use crate::solver::space::{State, Walker};
use crate::solver::tests::config;
use crate::solver::{Cancel, Limits, Solver, plain, solve};

/// A position and a solution of it.
#[derive(Clone, Debug)]
struct Played(Position, Solution);

fn played(picture: &str, letters: &str) -> Played {
    let (start, steps) = (drawn(picture), letters.chars().filter_map(Direction::from_letter));
    let solution = Solution::replay(&start, steps).unwrap();
    Played(start, solution)
}

fn cost(solution: &Solution) -> (Pushes, usize) {
    (solution.pushes(), solution.moves().len())
}

impl Played {
    /// Runs `work` on findings that begin with this solution, and returns their best.
    fn starting_from(&self, limits: &Limits, work: impl FnOnce(Problem, &Findings)) -> Solution {
        let Self(position, solution) = self;
        let knowledge =
            Knowledge::new(position.board(), &mut Meter::new(&Budget::unlimited())).unwrap();
        let start = State::of(&knowledge.maze, position).unwrap();
        let findings = Findings::new(position, Budget::of(limits));
        findings.offer(solution.clone());
        work(knowledge.problem(&start), &findings);
        findings.best().unwrap()
    }

    /// The solution that `edit` makes of this one, checked by the rules alone.
    fn edit(
        &self,
        edit: impl FnOnce(Problem, &mut PushList, &mut Meter) -> Result<(), Stop>,
    ) -> Solution {
        let mut edited = None;
        self.starting_from(&Limits::untimed(), |problem, findings| {
            let mut list = PushList::best_of(findings, problem.maze).unwrap();
            edit(problem, &mut list, &mut Meter::new(&Budget::unlimited())).unwrap();
            edited = Solution::from_pushes(
                &self.0,
                list.pushes.iter().map(|&it| it.as_push(problem.maze)),
            );
        });
        edited.expect("the edit spoilt the solution")
    }

    /// Solves the whole again, with the boxes that `frees` accepts by their number.
    fn solve_again(&self, frees: fn(usize) -> bool) -> Solution {
        self.edit(|problem, list, meter| {
            let freed = list.start.boxes.iter().enumerate().filter(|it| frees(it.0));
            let freed = problem.maze.set_of(freed.map(|it| it.1));
            let neighbourhood =
                Neighbourhood { window: 0..list.pushes.len(), freed, pauses: vec![0] };
            let section = Section::new(problem.maze, list, &neighbourhood, meter)?;
            let rng = &mut ChaCha8Rng::seed_from_u64(0);
            list.replace(
                neighbourhood.window,
                fewest_pushes(problem, &section, Leeway::default(), rng, meter)?.unwrap(),
            );
            Ok(())
        })
    }

    /// Solves what `choose` picks again, by a beam that drops nothing. Its length must be as told.
    fn beam(
        &self,
        choose: impl FnOnce(Problem, &PushList, &mut Meter) -> Result<Neighbourhood, Stop>,
    ) -> Solution {
        let (metric, mut saved) = (Metric::Moves, 0);
        let before = self.edit(|_, _, _| Ok(()));
        let edited = self.edit(|problem, list, meter| {
            let (maze, neighbourhood) = (problem.maze, choose(problem, list, meter)?);
            let section = Section::new(maze, list, &neighbourhood, meter)?;
            let (window, walker) = (neighbourhood.window, &mut Walker::new(maze));
            let length = list.measure(maze, window.clone(), metric, walker, meter)?;
            let (width, spare_pushes, tie_break) = (usize::MAX, length.moves(), TieBreak::Random);
            let beam = Beam {
                metric,
                width,
                length,
                spare_moves: 0,
                spare_pushes,
                avoided: None,
                tie_break,
            };
            let rng = &mut ChaCha8Rng::seed_from_u64(0);
            let (pushes, new) = fewest_moves(problem, &section, beam, walker, rng, meter)?.unwrap();
            list.replace(window, pushes);
            saved = length.moves() - new.moves();
            Ok(())
        });
        assert_eq!(
            Length::of(metric, &edited).moves() + saved,
            Length::of(metric, &before).moves()
        );
        edited
    }

    fn shorten(&self, limits: &Limits) -> Solution {
        self.starting_from(limits, |problem, findings| {
            let mut alone = STRATEGIES.to_vec();
            alone.retain(|(strategy, _)| matches!(strategy, portfolio::Strategy::Shorten));
            let shorten = |_, seat: &Seat, meter: &mut Meter| {
                assert_eq!(keep_shortening(0, problem, seat, meter), Err(Stop::Over));
                Ok(())
            };
            race::run(alone, shorten, findings, &mut |_| {});
        })
    }

    fn rearrange(&self) -> Solution {
        self.edit(|problem, list, meter| {
            Rearranger::new(problem.maze, meter).rearrange(list, meter)
        })
    }

    fn rewalk(&self, width: usize) -> Solution {
        self.edit(|Problem { maze, .. }, list, meter| {
            let whole = 0..list.pushes.len();
            rewalk(maze, list, whole, width, &mut Walker::new(maze), meter).map(drop)
        })
    }
}

/// A solution that begins with random steps, short of those that would end all hope.
fn wasteful() -> impl Strategy<Value = Played> {
    (solvable_position(), prop::collection::vec(any_direction(), 0..80)).prop_map(
        |(start, tries)| {
            let (mut position, mut steps) = (start.clone(), Vec::new());
            for direction in tries {
                let mut next = position.clone();
                if next.step(direction).is_ok_and(|step| !step.is_push() || rest(&next).is_some()) {
                    position = next;
                    steps.push(direction);
                }
            }
            steps.extend(rest(&position).unwrap().moves().iter().map(|step| step.direction()));
            let solution = Solution::replay(&start, steps).unwrap();
            Played(start, solution)
        },
    )
}

fn rest(position: &Position) -> Option<Solution> {
    solve(position, &Limits::untimed()).outcome.solution().cloned()
}

/// The least pushes and then moves of any solution, by Dijkstra's search over single steps.
fn least_cost(start: &Position) -> (Pushes, usize) {
    let (mut positions, mut seen) = (vec![start.clone()], HashSet::new());
    let mut open = BinaryHeap::from([Reverse((0, 0, 0))]);
    loop {
        let Reverse((pushes, moves, index)) = open.pop().unwrap();
        if positions[index].is_solved() {
            return (Pushes(pushes), moves);
        }
        if seen.insert(positions[index].clone()) {
            for direction in Direction::ALL {
                let mut next = positions[index].clone();
                if let Ok(step) = next.step(direction) {
                    open.push(Reverse((
                        pushes + u32::from(step.is_push()),
                        moves + 1,
                        positions.len(),
                    )));
                    positions.push(next);
                }
            }
        }
    }
}

/// Each box goes to the other's goal, at a cost of four pushes.
fn crossed() -> Played {
    let picture = "
        -------
        @$---.-
        -------
        -$--.--
        -------";
    played(picture, "RRRurDD lddllUUluRRRR")
}

#[test]
fn a_loop_is_cut_out() {
    let there_and_back = played("------\n@$-.--\n------", "RurrdLulldRR");
    let unlooped =
        there_and_back.edit(|problem, list, meter| list.remove_loops(problem.maze, meter));
    assert_eq!(unlooped.to_string(), "RR");
}

#[test]
fn a_return_that_lets_the_player_through_is_no_loop() {
    let picture = "
        ###---
        @*----
        ###-$.";
    let through = played(picture, "RRRurrdLLL rdR");
    let kept = through.edit(|problem, list, meter| list.remove_loops(problem.maze, meter));
    assert_eq!(kept.pushes(), Pushes(7));
}

#[test]
fn boxes_trade_goals_only_when_both_are_free() {
    assert_eq!(crossed().solve_again(|number| number == 0).pushes(), Pushes(11));
    assert_eq!(crossed().solve_again(|_| true).pushes(), Pushes(7));
}

#[test]
fn a_free_box_moves_before_another_gets_in_its_way() {
    let picture = "
        ---@---
        ---$---
        -$-.-.-
        -------
        -------";
    let the_long_way = played(picture, "D llDldRRRRdrU");
    assert_eq!(the_long_way.1.pushes(), Pushes(7));
    assert_eq!(the_long_way.solve_again(|number| number == 1).pushes(), Pushes(5));
}

#[test]
fn the_search_ends_by_itself_once_gains_dry_up() {
    assert_eq!(crossed().shorten(&Limits::untimed()).pushes(), Pushes(7));
}

#[test]
fn without_memory_the_search_ends_and_loses_nothing() {
    assert_eq!(crossed().shorten(&Limits { memory: 0, ..Limits::untimed() }), crossed().1);
}

#[test]
fn a_node_limit_stops_the_search_at_the_same_point_each_time() {
    let after = |nodes| crossed().shorten(&Limits { nodes: Some(nodes), ..Limits::untimed() });
    assert_eq!(after(0), crossed().1);
    assert_eq!(after(500), after(500));
    assert_eq!(after(500).pushes(), Pushes(7));
}

#[test]
fn rearranging_finishes_one_end_before_walking_to_the_other() {
    let to_and_fro = played(".-$--@-$-.", "rR llllL rrrrrR llllllL");
    assert_eq!(to_and_fro.rearrange().to_string(), "rRRlllllLL");
}

#[test]
fn rewalking_finds_the_route_that_is_nearer_to_hand() {
    let picture = "
        -@--
        -$--
        --.-";
    let right_then_down = played(picture, "ldRurD");
    assert_eq!(right_then_down.rearrange(), right_then_down.1);
    assert_eq!(right_then_down.rewalk(1).to_string(), "DldR");
}

#[test]
fn tidying_straightens_walks() {
    let zigzag = played("@---##\n----##\n----##\n---$-.", "rdlrdrd RR");
    let tidied = zigzag.starting_from(&Limits::untimed(), |problem, findings| {
        tidy(problem.maze, Care::Quick, findings, &mut Meter::new(findings.budget())).unwrap()
    });
    assert_eq!(tidied.to_string(), "dddrrRR");
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn with_every_box_free_a_section_is_solved_in_the_fewest_pushes(played in wasteful()) {
        prop_assert_eq!(Some(played.solve_again(|_| true).pushes()), plain::fewest_pushes(&played.0));
    }

    /// The list's own way is in each of its sections, so a bound that is too high loses it.
    #[test]
    fn every_section_has_a_way_no_longer_than_the_lists(
        played in wasteful(),
        (runs, boxes, seed) in (1..8_usize, 1..4_usize, any::<u64>()),
    ) {
        let edited = played.edit(|problem, list, meter| {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let neighbourhood = random_neighbourhood(problem.maze, list, Extent { runs, boxes }, rng, meter)?;
            let section = Section::new(problem.maze, list, &neighbourhood, meter)?;
            list.replace(neighbourhood.window, fewest_pushes(problem, &section, Leeway::default(), rng, meter)?.unwrap());
            Ok(())
        });
        prop_assert!(edited.pushes() <= played.1.pushes());
    }

    #[test]
    fn with_every_box_free_a_wide_beam_finds_the_fewest_moves(played in wasteful()) {
        let edited = played.beam(|_, list, _| {
            Ok(Neighbourhood { window: 0..list.pushes.len(), freed: list.start.boxes.clone(), pauses: Vec::new() })
        });
        let (moves, _) = plain::shortest(&played.0, Metric::Moves).unwrap();
        prop_assert_eq!(edited.metrics().moves, moves);
    }

    /// A schedule that overstates the moves would lose the list's own way.
    #[test]
    fn every_section_has_a_way_with_no_more_moves(
        played in wasteful(),
        (runs, boxes, seed) in (1..8_usize, 1..3_usize, any::<u64>()),
    ) {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let edited = played.beam(|problem, list, meter| {
            random_neighbourhood(problem.maze, list, Extent { runs, boxes }, rng, meter)
        });
        prop_assert!(edited.moves().len() <= played.1.moves().len());
    }

    #[test]
    fn a_kick_keeps_to_its_terms(played in wasteful(), spare in 0..5_usize) {
        let edited = played.edit(|problem, list, meter| {
            let (window, avoided) = (0..list.pushes.len(), list.pushes[0]);
            let neighbourhood = Neighbourhood { window, freed: list.start.boxes.clone(), pauses: Vec::new() };
            let section = Section::new(problem.maze, list, &neighbourhood, meter)?;
            let (kick, rng) = (Leeway { avoided: Some(avoided), spare }, &mut ChaCha8Rng::seed_from_u64(0));
            if let Some(pushes) = fewest_pushes(problem, &section, kick, rng, meter)? {
                assert!(!pushes.contains(&avoided));
                list.replace(neighbourhood.window, pushes);
            }
            Ok(())
        });
        prop_assert!(edited.pushes() <= played.1.pushes() + Pushes(spare as u32));
    }

    #[test]
    fn no_edit_makes_a_solution_worse(played in wasteful(), width in 1..4_usize) {
        let unlooped = played.edit(|problem, list, meter| list.remove_loops(problem.maze, meter));
        prop_assert!(cost(&unlooped) <= cost(&played.1));
        prop_assert!(cost(&played.rewalk(width)) <= cost(&played.1));
        let rearranged = played.rearrange();
        prop_assert_eq!(rearranged.pushes(), played.1.pushes());
        prop_assert!(cost(&rearranged) <= cost(&played.1));
    }

    #[test]
    fn a_wide_beam_finds_the_fewest_moves(start in solvable_position()) {
        let mut pushes = Vec::new();
        let mut position = start.clone();
        // Any push that brings the end nearer, with no thought for walking.
        while let Some(left) = rest(&position).map(|it| it.pushes()).filter(|&it| it > Pushes(0)) {
            let afters = position.legal_pushes().into_iter().map(|push| (push, position.after(push).unwrap()));
            let (push, after) = afters.rev().find(|(_, after)| rest(after).is_some_and(|it| it.pushes() < left)).unwrap();
            pushes.push(push);
            position = after;
        }
        // A box that the solution leaves alone is left alone.
        prop_assume!(start.boxes().iter().all(|&square| pushes.iter().any(|push| push.from == square)));
        let played = Played(start.clone(), Solution::from_pushes(&start, pushes).unwrap());
        prop_assert_eq!(cost(&played.rewalk(usize::MAX)), least_cost(&start));
    }

    #[test]
    fn improving_never_returns_a_worse_solution(
        Played(start, known) in wasteful(),
        nodes in 0..30_u64,
        memory in prop::sample::select(vec![0, 10_000, 1 << 24]),
    ) {
        let limits = Limits { nodes: Some(nodes), memory, ..Limits::untimed() };
        let report = Solver::new(start.board()).improve(&start, &known, &limits, &Cancel::new(), |_| {});
        prop_assert!(cost(report.outcome.solution().unwrap()) <= cost(&known));
    }
}
