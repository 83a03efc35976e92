use proptest::prelude::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::neighbourhood::{Extent, random_neighbourhood};
use super::push_list::PushList;
use super::rearrange::Rearranger;
use super::search::{Beam, Terms, search};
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
use crate::solver::space::{Shift, State, Walker};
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

/// New pushes for the window of `neighbourhood`, at most `spare` more and without `avoided`.
fn fewest_pushes(
    problem: Problem,
    list: &PushList,
    neighbourhood: &Neighbourhood,
    (avoided, spare): (Option<Shift>, u32),
    meter: &mut Meter,
) -> Result<Option<Vec<Shift>>, Stop> {
    let section = Section::new(problem.maze, list, neighbourhood, meter)?;
    let most = neighbourhood.window.len() as u32 + spare;
    let terms = Terms { most_pushes: most, most_moves: most, avoided, greed: 100 };
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let found = search((problem.maze, problem.into()), &section, terms, None, rng, meter)?;
    Ok(found.map(|(pushes, _)| pushes))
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
            let pushes = fewest_pushes(problem, list, &neighbourhood, (None, 0), meter)?;
            list.replace(neighbourhood.window, pushes.unwrap());
            Ok(())
        })
    }

    /// Solves what `choose` picks again, by a beam that drops nothing. Its length must be as told.
    fn beam(
        &self,
        metric: Metric,
        choose: impl FnOnce(Problem, &PushList, &mut Meter) -> Result<Neighbourhood, Stop>,
    ) -> Solution {
        let mut saved = 0;
        let before = self.edit(|_, _, _| Ok(()));
        let edited = self.edit(|problem, list, meter| {
            let (maze, neighbourhood) = (problem.maze, choose(problem, list, meter)?);
            let section = Section::new(maze, list, &neighbourhood, meter)?;
            let (window, walker) = (neighbourhood.window, &mut Walker::new(maze));
            let length = list.measure(maze, window.clone(), metric, walker, meter)?;
            let moves = length.moves();
            let most_pushes = if metric == Metric::Moves { moves } else { length.pushes() };
            let terms = Terms { most_pushes, most_moves: moves, avoided: None, greed: 100 };
            let beam = Some(Beam { metric, walker, moves, width: usize::MAX, straightens: false });
            let rng = &mut ChaCha8Rng::seed_from_u64(0);
            let (pushes, new) =
                search((maze, problem.into()), &section, terms, beam, rng, meter)?.unwrap();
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
                assert_eq!(
                    keep_shortening(
                        None,
                        0,
                        crate::solver::find::find_afresh,
                        problem,
                        seat,
                        meter
                    ),
                    Err(Stop::Over)
                );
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

    /// Solves the whole again by that beam, with every box free.
    fn beam_over_all(&self, metric: Metric) -> Solution {
        self.beam(metric, |_, list, _| {
            let (window, freed) = (0..list.pushes.len(), list.start.boxes.clone());
            Ok(Neighbourhood { window, freed, pauses: Vec::new() })
        })
    }

    fn tidy(&self, care: Care) -> Solution {
        self.starting_from(&Limits::untimed(), |problem, findings| {
            let budget = Budget::unlimited();
            tidy((problem.maze, problem.into()), care, findings, &mut Meter::new(&budget)).unwrap();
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
    assert_eq!(there_and_back.shorten(&Limits::untimed()).to_string(), "RR");
}

#[test]
fn a_return_that_lets_the_player_through_is_no_loop() {
    let picture = "
        ###---
        @*----
        ###-$.";
    let through = played(picture, "RRRurrdLLL rdR");
    let fewest = plain::fewest_pushes(&through.0);
    assert_eq!(Some(through.shorten(&Limits::untimed()).pushes()), fewest);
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
fn tidying_finds_the_route_that_is_nearer_to_hand() {
    let picture = "
        -@--
        -$--
        --.-";
    let right_then_down = played(picture, "ldRurD");
    assert_eq!(right_then_down.rearrange(), right_then_down.1);
    assert_eq!(right_then_down.tidy(Care::Watched).to_string(), "DldR");
}

#[test]
fn tidying_straightens_walks() {
    let zigzag = played("@---##\n----##\n----##\n---$-.", "rdlrdrd RR");
    assert_eq!(zigzag.tidy(Care::Quick).to_string(), "dddrrRR");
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
            let pushes = fewest_pushes(problem, list, &neighbourhood, (None, 0), meter)?;
            list.replace(neighbourhood.window, pushes.unwrap());
            Ok(())
        });
        prop_assert!(edited.pushes() <= played.1.pushes());
    }

    #[test]
    fn with_every_box_free_a_wide_beam_finds_the_fewest_moves(played in wasteful()) {
        let edited = played.beam_over_all(Metric::Moves);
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
        let edited = played.beam(Metric::Moves, |problem, list, meter| {
            random_neighbourhood(problem.maze, list, Extent { runs, boxes }, rng, meter)
        });
        prop_assert!(edited.moves().len() <= played.1.moves().len());
    }

    #[test]
    fn a_kick_keeps_to_its_terms(played in wasteful(), spare in 0..5_u32) {
        let edited = played.edit(|problem, list, meter| {
            let (window, avoided) = (0..list.pushes.len(), list.pushes[0]);
            let neighbourhood = Neighbourhood { window, freed: list.start.boxes.clone(), pauses: Vec::new() };
            if let Some(pushes) = fewest_pushes(problem, list, &neighbourhood, (Some(avoided), spare), meter)? {
                assert!(!pushes.contains(&avoided));
                list.replace(neighbourhood.window, pushes);
            }
            Ok(())
        });
        prop_assert!(edited.pushes() <= played.1.pushes() + Pushes(spare));
    }

    #[test]
    fn no_edit_makes_a_solution_worse(played in wasteful()) {
        prop_assert!(cost(&played.tidy(Care::Watched)) <= cost(&played.1));
        let rearranged = played.rearrange();
        prop_assert_eq!(rearranged.pushes(), played.1.pushes());
        prop_assert!(cost(&rearranged) <= cost(&played.1));
    }

    #[test]
    fn a_wide_beam_finds_the_fewest_moves_among_the_fewest_pushes(start in solvable_position()) {
        let mut pushes = Vec::new();
        let mut position = start.clone();
        // Any push that brings the end nearer, with no thought for walking.
        while let Some(left) = rest(&position).map(|it| it.pushes()).filter(|&it| it > Pushes(0)) {
            let afters = position.legal_pushes().into_iter().map(|push| (push, position.after(push).unwrap()));
            let (push, after) = afters.rev().find(|(_, after)| rest(after).is_some_and(|it| it.pushes() < left)).unwrap();
            pushes.push(push);
            position = after;
        }
        let played = Played(start.clone(), Solution::from_pushes(&start, pushes).unwrap());
        let (pushes, moves) = plain::shortest(&start, Metric::Pushes).unwrap();
        prop_assert_eq!(cost(&played.beam_over_all(Metric::Pushes)), (Pushes(pushes), moves as usize));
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
