//! The coach against the plain search, and the analyst's manners.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rustc_hash::FxHashMap;

use super::study::Workspace;
use super::*;
use crate::explain::DeadEnd;
use crate::explain::dead_end::tests::can_be_solved;
use crate::rules::random::solvable_position;
use crate::rules::{Direction, Square, drawn};
use crate::solver::plain::fewest_pushes;
use crate::solver::{Cancel, TableState};

const ROOM: &str = "------\n@$--.-\n------\n-$-.--\n------";

/// The plain search, with its answers remembered.
#[derive(Default)]
struct Judge(FxHashMap<Position, Option<Pushes>>);

impl Judge {
    fn fewest(&mut self, position: &Position) -> Option<Pushes> {
        *self.0.entry(position.normalised()).or_insert_with(|| fewest_pushes(position))
    }

    fn verdict(&mut self, before: &Position, push: Push) -> Option<Verdict> {
        let needed = self.fewest(before)?.0;
        Some(match self.fewest(&before.after(push).unwrap()) {
            None => Verdict::Fatal,
            Some(Pushes(left)) if left + 1 == needed => Verdict::Best,
            Some(Pushes(left)) => Verdict::Wastes(left + 1 - needed),
        })
    }

    /// All that `coach` says must be true, however little of the analysis it has heard.
    fn check_nothing_is_wrong(&mut self, coach: &Coach, game: &Game) {
        let review = coach.review();
        let line: Vec<_> =
            (0..=game.pushes().0).map(|it| game.position_after(Pushes(it))).collect();
        assert_eq!(review.counts.len(), line.len());
        for (count, position) in review.counts.iter().zip(&line) {
            match self.fewest(position) {
                None => assert_eq!(count.most(), None),
                Some(Pushes(fewest)) => assert!(
                    count.least().is_some_and(|least| least <= fewest)
                        && count.most().is_none_or(|most| most >= fewest)
                ),
            }
        }
        for (Judged { push, verdict, .. }, before) in coach.verdicts().zip(&line) {
            assert!(verdict.is_none() || verdict == self.verdict(before, push));
        }
        for (push, cost) in coach.costs() {
            let truth = self.verdict(game.position(), push).unwrap_or(Verdict::Fatal);
            assert!(cost.is_none_or(|cost| cost == truth));
        }
        if let Some(plan) = coach.plan() {
            let solution = Solution::from_pushes(game.position(), plan).unwrap();
            assert_eq!(Some(solution.pushes().0), coach.count().unwrap().most());
        }
        if let Some(Par::Proven(par)) = coach.par() {
            assert_eq!(Some(par), self.fewest(game.start()));
        }
        if let Some(Rewind { pushes, sure: true }) = coach.rewind_point() {
            let last = line.iter().rposition(|position| self.fewest(position).is_some());
            assert_eq!(last, Some(pushes.0 as usize));
        }
        if let Some(DeadEnd { boxes, goals, .. }) = coach.dead_end() {
            assert!(boxes.iter().all(|&square| game.position().has_box(square)));
            assert!(!goals.is_empty() || !can_be_solved(game.position(), boxes));
        }
    }

    /// Together with the check above, this makes each answer equal to the plain search's.
    fn check_nothing_is_missing(&mut self, coach: &Coach, game: &Game) {
        let (review, dead) = (coach.review(), self.fewest(game.position()).is_none());
        assert!(review.counts.iter().all(|count| count.is_proven()));
        for (judged, before) in coach.verdicts().zip(&review.counts) {
            assert_eq!(judged.verdict.is_some(), *before != Count::Dead);
        }
        for Mistake { number, better, .. } in review.mistakes {
            assert!(!coach.better_than(number as usize - 1).unwrap().is_empty());
            let before = game.position_after(Pushes(number - 1));
            assert_eq!(self.verdict(&before, better.unwrap()), Some(Verdict::Best));
        }
        let priced = coach.costs().iter().filter(|(_, cost)| cost.is_some()).count();
        assert_eq!(priced, if game.is_won() { 0 } else { game.position().legal_pushes().len() });
        assert!(matches!(coach.par(), Some(Par::Proven(_))));
        assert_eq!(coach.rewind_point().map(|rewind| rewind.sure), dead.then_some(true));
        assert_eq!(coach.dead_end().is_some(), dead);
        assert_eq!(coach.clone().hint().is_some(), !dead && !game.is_won());
    }
}

#[derive(Clone, Debug)]
enum Action {
    AnyPush(Index),
    FollowHint,
    Undo,
    Redo,
    Rewind,
    Restart,
}

fn any_action() -> impl Strategy<Value = Action> {
    prop_oneof![
        5 => any::<Index>().prop_map(Action::AnyPush),
        3 => Just(Action::FollowHint),
        3 => prop::sample::select(&[Action::Undo, Action::Redo, Action::Rewind, Action::Restart][..]),
    ]
}

fn act(action: &Action, game: &mut Game, coach: &mut Coach) {
    let pushes = game.position().legal_pushes();
    match action {
        Action::AnyPush(_) if pushes.is_empty() || game.is_won() => {}
        Action::AnyPush(index) => _ = game.push(*index.get(&pushes)),
        Action::FollowHint => _ = coach.hint().map(|hint| game.push(hint.step.first_push())),
        Action::Undo => _ = game.undo_push(),
        Action::Redo => _ = game.redo_push(),
        Action::Rewind => _ = coach.rewind_point().map(|rewind| game.rewind_to(rewind.pushes)),
        Action::Restart => _ = game.restart(),
    }
}

/// Each action, and whether the player moves on before the analyst has begun.
fn any_play() -> impl Strategy<Value = Vec<(Action, bool)>> {
    prop::collection::vec((any_action(), prop::bool::weighted(0.3)), 1..16)
}

fn check_play(start: &Position, mut workspace: Workspace, actions: &[(Action, bool)]) {
    let (mut game, mut coach) = (Game::new(start.clone()), Coach::new(start, None));
    let mut judge = Judge::default();
    for (action, hurried) in actions {
        act(action, &mut game, &mut coach);
        let job = coach.follow(&game);
        judge.check_nothing_is_wrong(&coach, &game);
        if let Some(job) = job.filter(|_| !hurried) {
            workspace.study(job, &Cancel::new(), &mut |reply| {
                assert!(coach.hear(reply));
                judge.check_nothing_is_wrong(&coach, &game);
            });
            judge.check_nothing_is_missing(&coach, &game);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::with_cases(96)
    })]

    #[test]
    fn with_the_table_the_coach_says_what_the_plain_search_says(
        start in solvable_position(),
        actions in any_play(),
    ) {
        check_play(&start, Workspace::new(start.board()), &actions);
    }

    #[test]
    fn without_the_table_it_says_the_same(start in solvable_position(), actions in any_play()) {
        check_play(&start, without_table(&start), &actions);
    }
}

pub(super) fn without_table(start: &Position) -> Workspace {
    Workspace {
        table: TableState::TooLarge,
        moves_table: TableState::TooLarge,
        ..Workspace::new(start.board())
    }
}

/// Has `workspace` do `job`, and returns the coach's count and activity after each reply.
fn overhear(
    workspace: &mut Workspace,
    job: Job,
    coach: &mut Coach,
) -> Vec<(Option<Count>, Activity)> {
    let mut heard = Vec::new();
    workspace.study(job, &Cancel::new(), &mut |reply| {
        assert!(coach.hear(reply));
        heard.push((coach.count(), coach.activity()));
    });
    heard
}

fn play(game: &mut Game, letters: &str) {
    for direction in letters.chars().filter_map(Direction::from_letter) {
        game.step(direction).unwrap();
    }
}

impl Coach {
    /// Follows `game` and does all the analysis on this thread.
    pub(super) fn settle(&mut self, game: &Game) {
        if let Some(job) = self.follow(game).or_else(|| self.ask()) {
            overhear(&mut Workspace::new(game.start().board()), job, self);
        }
    }
}

/// A game after `letters`, and a coach that has heard all about it.
fn settled(picture: &str, letters: &str) -> (Game, Coach) {
    let (mut game, mut coach) = (Game::new(drawn(picture)), Coach::new(&drawn(picture), None));
    play(&mut game, letters);
    coach.settle(&game);
    (game, coach)
}

fn exactly(pushes: u32) -> Option<Count> {
    Some(Count::Exact(pushes))
}

#[test]
fn walking_starts_no_job_and_known_positions_need_no_reply() {
    let (mut game, mut coach) = settled(ROOM, "");
    play(&mut game, "ud");
    assert!(coach.follow(&game).is_none() && coach.ask().is_none());
    for left in (0..5).rev() {
        game.push(coach.hint().unwrap().step.first_push());
        coach.follow(&game);
        assert_eq!(coach.count(), exactly(left));
    }
    game.undo_all();
    play(&mut game, "urD");
    coach.follow(&game);
    assert_eq!(coach.count(), exactly(6));
}

#[test]
fn a_count_is_never_left_over_from_the_position_before() {
    let (mut game, mut coach) = settled(ROOM, "");
    play(&mut game, "urDrdL");
    coach.follow(&game);
    assert!(matches!(coach.count(), Some(Count::AtLeast(_) | Count::Dead)));
    assert_eq!(coach.hint(), None);
}

#[test]
fn a_player_who_strays_is_led_back_to_the_plan_before_any_search() {
    let (won, _) = settled(ROOM, "RRRlllddRRRurrdL");
    let (mut game, mut coach) = (Game::new(drawn(ROOM)), Coach::new(&drawn(ROOM), None));
    coach.offer(&won.solution().unwrap());
    play(&mut game, "RurD");
    let job = coach.follow(&game).unwrap();
    assert_eq!(coach.plan(), None);
    let mut first_plan = None;
    without_table(game.start()).study(job, &Cancel::new(), &mut |reply| {
        coach.hear(reply);
        first_plan = first_plan.take().or(coach.plan());
    });
    // The offered plan wastes two pushes, which only the search finds out.
    assert_eq!((first_plan.unwrap().len(), coach.count()), (7, exactly(5)));
}

#[test]
fn the_hint_tells_where_the_box_ends_up() {
    let (_, mut coach) = settled("@$--.\n###-#\n###$#\n###.#", "");
    let push = Push { from: Square::new(0, 1), direction: Direction::Right };
    let Hint { step, total, .. } = coach.hint().unwrap();
    assert_eq!((step.first_push(), step.to), (push, Square::new(0, 4)));
    assert_eq!(coach.standing(total), Standing::Shortest);
}

#[test]
fn the_fatal_push_is_found_far_back() {
    let there_and_back = "RurrdLulld".repeat(15);
    let (_, coach) = settled(ROOM, &format!("{there_and_back}drDluu{there_and_back}"));
    assert_eq!(coach.rewind_point(), Some(Rewind { pushes: Pushes(30), sure: true }));
    assert_eq!(coach.dead_end().unwrap().boxes, [Square::new(4, 1)]);
}

#[test]
fn a_level_that_starts_solved_has_no_count_hint_or_par_until_a_push() {
    let (mut game, mut coach) = settled("@*--\n----", "");
    assert_eq!((coach.count(), coach.hint(), coach.par()), (None, None, None));
    assert_eq!((coach.costs(), coach.plan()), (vec![], None));
    play(&mut game, "R");
    coach.settle(&game);
    assert_eq!((coach.count(), coach.par()), (exactly(1), None));
    assert_eq!(coach.review().mistakes, []);
}

#[test]
fn an_unsolvable_level_has_nowhere_to_go_back_to() {
    let (_, coach) = settled(".@$--", "R");
    assert_eq!((coach.count(), coach.rewind_point(), coach.par()), (Some(Count::Dead), None, None));
    assert_eq!(coach.verdicts().next().unwrap().verdict, None);
}

#[test]
fn an_offered_solution_gives_a_hint_that_is_not_called_proven() {
    let (won, _) = settled(ROOM, "RRRlllddRR");
    let (mut game, mut coach) = (Game::new(drawn(ROOM)), Coach::new(&drawn(ROOM), None));
    coach.offer(&won.solution().unwrap());
    coach.follow(&game);
    assert_eq!(coach.count(), Some(Count::Between(1, 5)));
    assert_eq!(
        (coach.hint().map(|hint| coach.standing(hint.total)), coach.par()),
        (Some(Standing::BestKnown), Some(Par::BestKnown(Pushes(5))))
    );

    play(&mut game, "RldrD");
    coach.follow(&game);
    assert_eq!(coach.rewind_point(), Some(Rewind { pushes: Pushes(1), sure: false }));
}

#[test]
fn a_remembered_par_is_shown_at_once_but_yields_to_proof() {
    let mut coach = Coach::new(&drawn(ROOM), Some(Pushes(3)));
    assert_eq!(coach.par(), Some(Par::Proven(Pushes(3))));
    coach.settle(&Game::new(drawn(ROOM)));
    assert_eq!(coach.par(), Some(Par::Proven(Pushes(5))));
}

#[test]
fn a_search_that_ran_out_of_patience_goes_on_when_asked() {
    let (game, mut coach) = (Game::new(drawn(ROOM)), Coach::new(&drawn(ROOM), None));
    let job = Job { patience: Duration::ZERO, ..coach.follow(&game).unwrap() };
    assert!(coach.ask().is_none(), "the job is still to run");
    let mut workspace = Workspace::new(game.start().board());
    overhear(&mut workspace, job, &mut coach);
    assert_eq!((coach.activity(), coach.hint()), (Activity::Resting, None));
    assert!(!coach.outlook().unwrap().fatal.is_empty());
    overhear(&mut workspace, coach.ask().unwrap(), &mut coach);
    assert_eq!(coach.count(), exactly(5));
}

#[test]
fn forgetting_the_side_lines_keeps_all_that_is_known_of_the_attempt() {
    let (game, mut coach) = settled(ROOM, "RurD");
    let (review, size) = (coach.review(), coach.tree.size());
    coach.forget();
    assert!(coach.tree.size() < size);
    assert_eq!(coach.review(), review);
    Judge::default().check_nothing_is_wrong(&coach, &game);
}

/// Hears replies until the analyst stops work on the coach's job.
fn listen(coach: &mut Coach, replies: &Receiver<Reply>) {
    while !matches!(coach.activity(), Activity::Resting | Activity::Failed) {
        coach.hear(replies.recv().unwrap());
    }
}

#[test]
fn the_newest_job_wins_and_stale_replies_are_dropped() {
    let (tell, replies) = mpsc::channel();
    let mut analyst = Analyst::spawn(move |reply| _ = tell.send(reply));
    let mut other = Coach::new(&drawn("@$."), None);
    analyst.submit(other.follow(&Game::new(drawn("@$."))).unwrap());
    let about_another_level = replies.recv().unwrap();

    let (mut game, mut coach) = (Game::new(drawn(ROOM)), Coach::new(&drawn(ROOM), None));
    for letters in ["", "R", "R"] {
        play(&mut game, letters);
        analyst.submit(coach.follow(&game).unwrap());
    }
    assert!(!coach.hear(about_another_level));
    listen(&mut coach, &replies);
    assert_eq!(coach.count(), exactly(3));
}

#[test]
fn a_panic_in_a_job_fails_that_job_alone() {
    let (tell, replies) = mpsc::channel();
    let first = AtomicBool::new(true);
    let mut analyst = Analyst::spawn(move |reply| {
        assert!(!first.swap(false, Ordering::Relaxed), "a deliberate panic in the middle of a job");
        _ = tell.send(reply);
    });
    let mut coach = Coach::new(&drawn(ROOM), None);
    analyst.submit(coach.follow(&Game::new(drawn(ROOM))).unwrap());
    listen(&mut coach, &replies);
    assert_eq!(coach.activity(), Activity::Failed);
    analyst.submit(coach.ask().unwrap());
    listen(&mut coach, &replies);
    assert_eq!(coach.count(), exactly(5));
}

#[test]
fn a_dead_end_is_told_before_its_reason() {
    let (mut game, mut coach) = (Game::new(drawn(ROOM)), Coach::new(&drawn(ROOM), None));
    play(&mut game, "drD");
    let (job, mut heard) = (coach.follow(&game).unwrap(), Vec::new());
    without_table(game.start()).study(job, &Cancel::new(), &mut |reply| {
        coach.hear(reply);
        heard.push((coach.count() == Some(Count::Dead), coach.dead_end().is_some()));
    });
    heard.retain(|&(is_dead, _)| is_dead);
    heard.dedup();
    assert_eq!(heard, [(true, false), (true, true)]);
}
