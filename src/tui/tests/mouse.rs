//! Clicks and the wheel.

use crossterm::event::MouseButton::{Left, Right};
use crossterm::event::MouseEventKind::{self, Down, ScrollDown, ScrollUp, Up};

use super::*;
use crate::rules::Square;

impl Simulation {
    fn at_square(&mut self, kind: MouseEventKind, row: u16, column: u16) -> &mut Self {
        let cell = self.board().cell_of(Square::new(row, column), 1, 0).unwrap();
        self.mouse(kind, cell.x, cell.y);
        self.settle()
    }

    pub(super) fn click(&mut self, row: u16, column: u16) -> &mut Self {
        self.at_square(Down(Left), row, column).at_square(Up(Left), row, column)
    }

    pub(super) fn click_on(&mut self, text: &str) -> &mut Self {
        let cell = self.find(text);
        self.mouse(Down(Left), cell.x, cell.y);
        self.settle()
    }
}

#[test]
fn a_click_walks_and_a_right_click_takes_the_whole_walk_back() {
    let mut game = game();
    game.click(1, 4).shows("Boxes are in the way.");
    assert_eq!(game.play("]").click(1, 6).moves().len(), 6);
    assert_eq!(game.at_square(Down(Right), 1, 1).moves(), "");
}

#[test]
fn two_clicks_or_a_drag_push_a_box_in_the_fewest_pushes() {
    let mut game = game();
    assert_eq!(game.click(2, 2).click(4, 4).shows("Solved ★★★").moves(), "RRurDD");
    assert_eq!(game.play("u").moves(), "");
    assert_eq!(game.at_square(Down(Left), 2, 2).at_square(Up(Left), 2, 4).moves(), "RR");
}

#[test]
fn a_chosen_box_shows_every_square_that_it_can_reach() {
    let mut game = game();
    let screen = game.play("] ] I I I").click(1, 4).screen();
    assert!(screen.contains("@v    !!····(·"), "{screen}");
    assert_eq!(game.click(1, 2).shows("The box cannot get there.").moves(), "");
}

#[test]
fn the_wheel_goes_through_the_history() {
    let mut game = game();
    assert_eq!(game.play("l l").at_square(ScrollUp, 1, 4).moves(), "R");
    assert_eq!(game.at_square(ScrollDown, 1, 4).moves(), "RR");
}

#[test]
fn the_footer_and_the_lists_can_be_clicked() {
    let mut game = game();
    game.click_on("Tab levels").click_on("Endless").shows("Easy rooms");
    game.click_on("  levels").click_on("3 Corridor").shows("9x3, 1 box");
    game.click_on("3 Corridor").shows("3 / 3 Corridor").shows("Pushes left 3");
    game.play("[ l k l l j h h v")
        .shows("Push 2 costs")
        .click_on("push 3")
        .shows("Push 3 is fatal.");
}
