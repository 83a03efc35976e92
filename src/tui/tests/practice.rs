//! Practice, from the mistake in play to the end of a sitting.

use super::*;
use crate::store::CoachMode;

/// In `Room`, after one push: pushing back is costly, and pushing down is plainly fatal.
const COSTLY: &str = "l k l l j h";
const FATAL: &str = "l k l j";

fn room() -> Simulation {
    game_of(LEVELS.split_once("Comment: Turn in time.").unwrap().1, 80, 24)
}

fn let_days_pass(game: &mut Simulation, days: u64) {
    game.app.cx.session.clock.today += days;
}

#[test]
fn with_no_mistakes_and_no_solved_level_it_says_what_practice_is() {
    game()
        .play("D")
        .shows("Nothing to practise yet")
        .shows("then press D.")
        .play("esc")
        .shows("Bend");
}

#[test]
fn an_undone_mistake_comes_back_after_ever_more_days() {
    let mut game = room();
    game.play(COSTLY).play("u D").shows("1 / 1").shows("Room").shows("You once went wrong here.");
    game.play("l").shows("That is a best push. You meet this position again tomorrow.");
    game.play("x").shows("Why").shows("1 / 1").shows("Here you once pushed this box !! left,");
    game.play("esc enter");
    game.shows("You found 1 of 1 at the first try.").shows("More is due tomorrow.");
    game.play("enter").shows("Nothing is due").play("esc");
    assert_eq!(game.moves(), "Rurrd");
    assert!(!is_helped(&game));

    let_days_pass(&mut game, 1);
    game.play("D l").shows("again in 3 days.").play("esc");
    let_days_pass(&mut game, 2);
    game.play("D").shows("Your next position comes back tomorrow.");
}

#[test]
fn a_miss_gets_its_reason_and_another_try_but_stays_a_miss() {
    let mut game = room();
    game.play(COSTLY)
        .play("D k l j")
        .shows("can only slide along the bottom wall,")
        .shows("try again");
    game.play("u k l l j h").shows("That push costs 2 pushes more than the best.");
    game.play("u l").shows("again next time.").play("enter");
    game.shows("You found 0 of 1").play("enter").shows("Your turn");
}

#[test]
fn the_answer_is_a_miss_and_is_help_for_a_try_of_the_same_level() {
    let mut game = room();
    game.play(COSTLY).play("D space").shows("Answer").play("enter").shows("You found 0 of 1");
    assert!(is_helped(&game));
}

#[test]
fn a_slip_is_dropped_once_it_is_answered() {
    let mut game = room();
    game.play(FATAL)
        .play("u D l")
        .shows("That is a best push.")
        .hides("this position again")
        .play("esc");
    let_days_pass(&mut game, 1000);
    game.play("D").shows("Nothing to practise yet");
}

#[test]
fn a_mistake_counts_with_the_coach_off_and_when_it_is_undone_before_its_verdict() {
    let settings = Settings { coach: CoachMode::Off, ..Settings::default() };
    let mut game = Simulation::with_settings("#------#\n#@$--.-#\n#------#", 80, 24, settings);
    game.press(COSTLY);
    game.press("u");
    game.settle().play("D").shows("Your turn");
}

#[test]
fn pasted_moves_are_not_the_players_mistakes() {
    let mut game = room();
    game.paste("RurrdL");
    assert_eq!(game.settle().moves(), "RurrdL");
    game.play("D").shows("Nothing to practise yet");
}

#[test]
fn with_none_due_it_takes_a_position_of_a_solved_level() {
    let mut game = room();
    game.play("l l l esc D").shows("Few pushes survive here.");
    game.play("l").shows("That is a best push.").play("enter enter").shows("Nothing to practise");
}

#[test]
fn the_coach_of_the_open_level_goes_on_after_practice() {
    let mut game = room();
    game.play(COSTLY);
    game.press("k h h j l D");
    game.finish_tasks();
    game.press("esc");
    game.settle();
    assert!(game.app.cx.session.play.coach.count().unwrap().is_proven());
}
