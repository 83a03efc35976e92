//! The coach that counts moves, against the plain search over single moves.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;

use super::study::Workspace;
use super::tests::without_table;
use super::*;
use crate::rules::random::{any_direction, solvable_in};
use crate::rules::{Direction, drawn};
use crate::solver::{Cancel, plain};

#[derive(Default)]
struct Judge(FxHashMap<Position, Option<u32>>);

impl Judge {
    fn fewest(&mut self, position: &Position) -> Option<u32> {
        let search = || plain::shortest(position, Metric::Moves).map(|(moves, _)| moves);
        *self.0.entry(position.clone()).or_insert_with(search)
    }

    fn verdict(&mut self, before: &Position, spent: usize, after: &Position) -> Option<Verdict> {
        let needed = self.fewest(before)?;
        Some(match self.fewest(after).map(|left| left + spent as u32 - needed) {
            None => Verdict::Fatal,
            Some(0) => Verdict::Best,
            Some(wasted) => Verdict::Wastes(wasted),
        })
    }

    /// All that `coach` says is true. If it `has_heard` the analyst out, it says all.
    fn check(&mut self, coach: &Coach, game: &Game, has_heard: bool) {
        let (here, count) = (game.position(), coach.count().unwrap());
        match self.fewest(here) {
            None => assert_eq!(count.most(), None),
            Some(fewest) => assert!(count.least().unwrap() <= fewest),
        }
        assert!(count.is_proven() || !has_heard);
        let planned = coach.plan().map(|plan| Solution::from_pushes(here, plan).unwrap());
        assert_eq!(planned.map(|solution| solution.moves().len() as u32), count.most());

        let mut before = game.start().clone();
        for (judged, leg) in coach.verdicts().zip(game.moves().split_inclusive(|it| it.is_push())) {
            let mut after = before.clone();
            after.play(leg.iter().map(|step| step.direction())).unwrap();
            if has_heard || judged.verdict.is_some() {
                assert_eq!(judged.verdict, self.verdict(&before, leg.len(), &after));
            }
            let shortest = before.steps_for(judged.push).unwrap().len();
            assert_eq!(judged.detour as usize, leg.len() - shortest);
            if let Some(Verdict::Wastes(_)) = judged.verdict {
                let is_best = self.verdict(&before, shortest, &after) == Some(Verdict::Best);
                assert_eq!(judged.is_mere_detour(), is_best);
                let account = coach.better_than(judged.number as usize - 1).unwrap();
                assert_eq!(account[0].sentence.to_string().starts_with("A best push"), is_best);
                assert!(account.iter().all(|diagram| diagram.sentence.to_string().len() <= 78));
            }
            before = after;
        }
        if has_heard || coach.cost_of_walk().is_some() {
            let walked = game.moves().iter().rev().take_while(|step| !step.is_push()).count();
            let verdict = self.verdict(&before, walked, here).filter(|&it| it != Verdict::Best);
            assert_eq!(coach.cost_of_walk().map(Verdict::Wastes), verdict);
        }
        for (push, cost) in coach.costs().into_iter().filter(|(_, it)| has_heard || it.is_some()) {
            let (spent, after) = (here.steps_for(push).unwrap().len(), here.after(push).unwrap());
            assert_eq!(cost, self.verdict(here, spent, &after).or(Some(Verdict::Fatal)));
        }
        if has_heard {
            assert_eq!(coach.moves_par(), self.fewest(game.start()).map(Par::Proven));
            assert_eq!(coach.par(), plain::fewest_pushes(game.start()).map(Par::Proven));
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Action {
    Step(Direction),
    FollowHint,
    Undo,
    /// To pushes and back.
    Switch,
}

fn any_play() -> impl Strategy<Value = Vec<Action>> {
    let others = prop::sample::select(&[Action::FollowHint, Action::Undo, Action::Switch][..]);
    prop::collection::vec(prop_oneof![2 => any_direction().prop_map(Action::Step), 1 => others], 12)
}

fn check_play(start: &Position, mut workspace: Workspace, actions: &[Action]) {
    let (mut game, mut coach) = (Game::new(start.clone()), Coach::new(start, None));
    let mut judge = Judge::default();
    for &action in actions {
        match action {
            Action::Step(direction) if !game.is_won() => _ = game.step(direction),
            Action::FollowHint => _ = coach.hint().map(|hint| game.push(hint.step.first_push())),
            Action::Step(_) | Action::Undo => _ = game.undo(),
            Action::Switch => {
                coach.count_in(Metric::Pushes);
                coach.follow(&game);
            }
        }
        coach.count_in(Metric::Moves);
        if let Some(job) = coach.follow(&game) {
            judge.check(&coach, &game, false);
            workspace.study(job, &Cancel::new(), &mut |reply| {
                assert!(coach.hear(reply));
                judge.check(&coach, &game, false);
            });
        }
        judge.check(&coach, &game, true);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn the_coach_says_what_the_plain_search_says(
        start in solvable_in(5, 4, 1..=2),
        actions in any_play(),
        has_table: bool,
        puts_table_first: bool,
    ) {
        let workspace = if has_table { Workspace::new(start.board()) } else { without_table(&start) };
        let owed = if puts_table_first { PATIENCE } else { Duration::ZERO };
        check_play(&start, Workspace { owed, ..workspace }, &actions);
    }
}

#[test]
fn a_walk_changes_the_count_and_the_hint_with_no_job() {
    let start = drawn(".$--@-$.");
    let (mut game, mut coach) = (Game::new(start.clone()), Coach::new(&start, None));
    coach.count_in(Metric::Moves);
    coach.settle(&game);
    let advice = |coach: &Coach| (coach.count().unwrap(), coach.plan().unwrap()[0].direction);
    assert_eq!(advice(&coach), (Count::Exact(7), Direction::Right));
    game.play([Direction::Left, Direction::Left]);
    assert!(coach.follow(&game).is_none());
    assert_eq!(advice(&coach), (Count::Exact(6), Direction::Left));
}
