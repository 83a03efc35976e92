//! The editor's screen.

use crossterm::event::{MouseButton, MouseEventKind};

use super::*;
use crate::rules::Square;

/// The editor on a copy of `Room`.
fn editor() -> Simulation {
    let mut game = game();
    game.play("] E");
    game
}

impl Simulation {
    fn draft(&self) -> String {
        let editor = self.app.cx.session.editing.editor.as_ref().unwrap();
        editor.position.as_ref().unwrap().to_string()
    }

    /// Drags through squares of the sheet, which has a margin of one round the level.
    fn drag(&mut self, button: MouseButton, squares: &[(u16, u16)]) -> &mut Self {
        let cell = |&(row, column)| self.board().cell_of(Square::new(row, column), 0, 0).unwrap();
        let cells = Vec::from_iter(squares.iter().map(cell));
        let last = cells[cells.len() - 1];
        self.mouse(MouseEventKind::Down(button), cells[0].x, cells[0].y);
        cells.iter().for_each(|cell| self.mouse(MouseEventKind::Drag(button), cell.x, cell.y));
        self.mouse(MouseEventKind::Up(button), last.x, last.y);
        self.settle()
    }
}

#[test]
fn each_change_gets_its_par_or_its_reason() {
    let mut game = editor();
    game.shows("Par 3").play("right space").shows("It needs 1 more box.");
    game.play("up left $").shows("No solution").hides("Par 3");
    assert!(game.screen().contains("corner"), "{}", game.screen());
    game.play("u u").shows("Par 3").play("up space").shows("Leak");
}

#[test]
fn the_mouse_draws_a_stroke_that_one_undo_takes_back() {
    let mut game = editor();
    let before = game.draft();
    game.drag(MouseButton::Left, &[(2, 3), (2, 6)]);
    assert_eq!(game.draft().lines().nth(1), Some("# #### #"));
    game.drag(MouseButton::Right, &[(2, 4)]).drag(MouseButton::Left, &[(2, 5)]);
    assert_eq!(game.draft().lines().nth(1), Some("# #  # #"));
    assert_eq!(game.play("u u u").draft(), before);
    game.drag(MouseButton::Left, &[(1, 9)]);
    assert_eq!(game.draft().lines().next(), Some("#########"));
}

#[test]
fn the_mouse_selects_and_moves() {
    let mut game = editor();
    game.play("v").drag(MouseButton::Left, &[(3, 2), (3, 3)]);
    game.drag(MouseButton::Left, &[(3, 3), (3, 4)]).play("enter").shows("Par 2");
    assert_eq!(game.draft().lines().nth(2), Some("# @$ . #"));
}

#[test]
fn the_hardest_start_is_offered_as_an_edit() {
    let mut game = editor();
    game.play("g").shows("Par 3").shows("No start needs more pushes.");
    game.play("right space right $").shows("Par 2");
    game.play("g").shows("the hardest start there is, with par 3.").play("u").shows("Par 2");
}

#[test]
fn unused_parts_are_counted() {
    editor().play("x").shows("leaves 13 squares unused.");
}

#[test]
fn a_pasted_level_replaces_the_draft_and_a_part_floats() {
    let mut game = editor();
    game.paste("#####\n#@$.#\n#####\nTitle: Short");
    game.settle().shows("Par 1").shows("Short").play("u").shows("Par 3");
    game.paste("$.\r\n");
    game.play("up right enter").shows("2 boxes, 2 goals");
}

#[test]
fn quitting_a_trial_asks_about_the_draft_and_closing_goes_back_to_the_level() {
    let mut game = editor();
    game.play("up # enter").shows("Draft").shows("Esc editor");
    game.play("q").shows("Save your changes first?").play("esc esc n").shows("Room");
    assert!(game.app.cx.session.editing.editor.is_none() && !game.app.cx.session.play.is_draft);
}

#[test]
fn a_trial_has_no_stars_to_lose_and_no_next_level() {
    let mut game = editor();
    game.play("enter").shows("Space hint").hides("stars").play("space").shows("Push right:");
    game.play("o").shows("Par, with help.").hides("stars").hides("★");
    game.shows("Enter editor").hides("hint").play("enter").shows("Editor: unsaved");
    game.play("esc n").shows("Space hint: costs stars");
}

#[test]
fn the_editor_opens_only_from_play() {
    game().play("tab j E").hides("Editor").shows("Packs");
    editor().play("enter l v enter").hides("Editor").shows("Review");
}

#[test]
fn help_and_commands_keep_the_editors_header() {
    editor().play("?").shows("new Room Help").shows("Type a sign:");
    editor().play(":").shows("new Room Commands");
}

#[test]
fn a_first_title_is_typed_into_an_empty_field() {
    let mut game = editor();
    game.play("n ctrl-u enter enter").shows("Enter done").play("enter").shows("Untitled");
    game.play("n O n e enter enter enter").shows("new One");
}

#[test]
fn up_goes_back_to_the_field_before() {
    editor().play("n enter up s enter enter enter").shows("new Rooms");
}

#[test]
fn levels_are_added_moved_and_deleted_and_each_keeps_its_own_undo() {
    let mut game = editor();
    game.play("up # L").shows("Collection").shows("1 level").play("x").shows("at least one level.");
    game.play("n").shows("2 Untitled").shows("Unfinished").paste("; Short\n#####\n#@$.#\n#####");
    game.play("L shift-up").shows("1 Short").shows("Par 1").shows("2 Room").shows("Par 3");
    game.play("down x").hides("Room").play("u").shows("2 Room").play("u").shows("1 Room");
    game.play("y t ctrl-u S e t enter B o enter").shows("Set  2 levels by Bo");
    let walled = game.play("esc ]").draft();
    assert_ne!(game.play("u").draft(), walled);
    game.play("]").shows("This is the last level.").play("[").shows("Par 1");
}

#[test]
fn a_level_that_is_there_already_is_pointed_out_however_it_lies() {
    let mut game = editor();
    game.hides("The same as").play("L d enter T F").shows("same as level 1 of this collection,");
    game.play("left #").shows("Par 3").hides("The same as");
    let pack = crate::library::Library::default().pack("first-steps").unwrap();
    game.paste(&pack.levels[1].to_string());
    game.play("F").shows("same as level 2 of The Course,");
}

#[test]
fn the_editor_counts_moves_when_the_game_does() {
    editor().play("up @ m").shows("Par 4 moves").play("m").shows("Par 3").hides("moves ");
}
