//! What the readers promise of any input at all, as checks that panic. Property tests and fuzz
//! targets share them.

use std::io::{self, Cursor, Read};

use super::archive::{Member, each_in_tar, each_in_zip};
use super::drawing::Drawing;
use super::games::StoredGame;
use super::level::{Collection, Level};
use super::moves::parse_moves;
use super::read::moves_in;
use super::revise::{Revised, Revision};
use super::run_length;
use super::write::portable_title;
use crate::rules::{Position, Setup, Square};

/// A test gains nothing by expanding more.
const MOST_EXPANDED: u64 = 100_000;

/// Any bytes give an error or a collection, whose text is printable and reads back the same, and
/// in which a level can be changed.
pub fn check_any_file(bytes: &[u8]) {
    let mut read = |_: &str, member: io::Result<Member>| {
        _ = member.and_then(|it| io::copy(&mut it.content.take(MOST_EXPANDED), &mut io::sink()));
        true
    };
    _ = each_in_zip(Cursor::new(bytes), &mut read);
    _ = each_in_tar(bytes, &mut read);
    let first = match Collection::read("file", bytes) {
        Ok(collection) if collection.expanded_length() <= MOST_EXPANDED => collection,
        _ => return,
    };
    let text = first.to_string();
    let second = Collection::read("file", text.as_bytes()).expect("what is written reads back");
    let header = |it: &Collection| (it.title.clone(), it.author.clone(), it.notes.clone());
    assert_eq!(header(&first), header(&second), "{text}");
    assert_eq!(first.levels.len(), second.levels.len(), "{text}");
    for (before, after) in first.levels.iter().zip(&second.levels) {
        check_same_level(before, after, &text);
    }
    assert!(!text.contains(|sign: char| sign.is_control() && sign != '\n'), "{text:?}");
    check_revision(bytes);
}

/// A level gets a new board, one is added and the first is moved to the end. The file is refused,
/// or has each board in its place.
fn check_revision(bytes: &[u8]) {
    let Ok(Collection { title, author, levels: mut wanted, .. }) = Collection::read_own("", bytes)
    else {
        return;
    };
    let mut new = Level::of_signs("######\n#@$ .#\n######");
    new.title = "New".into();
    let index = bytes.len() % wanted.len();
    check_pieces(&wanted[index]);
    wanted[index].drawing = new.drawing.clone();
    let mut levels =
        Vec::from_iter((0..wanted.len()).map(Revised::Unchanged).chain([Revised::Added(&new)]));
    levels[index] = Revised::Changed(index, &wanted[index]);
    levels.rotate_left(1);
    let revision = Revision { title: title.as_deref(), author: author.as_deref(), levels };
    if let Ok((bytes, _)) = revision.apply(bytes) {
        let board = |level: &Level| level.drawing.setup().ok();
        let mut boards = Vec::from_iter(wanted.iter().chain([&new]).map(board));
        boards.rotate_left(1);
        let again = Collection::read("file", &bytes).expect("a revision reads back");
        assert_eq!(
            Vec::from_iter(again.levels.iter().map(board)),
            boards,
            "{}",
            bytes.escape_ascii()
        );
    }
}

/// What the editor takes from a level, valid or not, loses no piece when it is a level again.
fn check_pieces(level: &Level) {
    let counts = |it: Setup| [it.walls, it.goals, it.boxes, it.players].map(|pieces| pieces.len());
    if let Some((setup, _)) = level.unchecked() {
        let again = Drawing::unfinished(&setup).setup().ok();
        assert_eq!(again.map(counts), Some(counts(setup)));
    }
}

fn check_same_level(before: &Level, after: &Level, text: &str) {
    let game = |game: &StoredGame| (portable_title(game), game.text.clone(), game.notes.clone());
    let games = |level: &Level| level.all_games().map(game).collect::<Vec<_>>();
    let facts = |level: &Level| (level.title.clone(), level.author.clone(), games(level));
    assert_eq!(facts(before), facts(after), "{text}");
    match (before.position(), after.position()) {
        (Ok(start), Ok(again)) => {
            assert_eq!(before.notes, after.notes, "{text}");
            assert!(start == again || is_walled_copy(&start, &again), "{text}");
        }
        (Err(error), Err(_)) => {
            assert!(after.notes.starts_with(&before.notes), "{text}");
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
        }
        (start, again) => panic!("{start:?} came back as {again:?} from {text}"),
    }
}

fn is_walled_copy(start: &Position, again: &Position) -> bool {
    let shifted = |square: Square| Square::new(square.row + 1, square.column + 1);
    let inner = start.board();
    let outer = again.board();
    inner.squares().all(|square| {
        (inner.tile(square), start.has_box(square))
            == (outer.tile(shifted(square)), again.has_box(shifted(square)))
    }) && again.player() == shifted(start.player())
}

/// The measure of any run-length is the length of its expansion.
pub fn check_any_run_length(text: &str) {
    if let Ok(length @ ..=MOST_EXPANDED) = run_length::measure(text) {
        assert_eq!(run_length::expand(text).len() as u64, length);
    }
}

/// Any text gives an error, or moves that are the same when they are spelled out and read again:
/// forward or in reverse, typed, pasted or in a `.sol` file.
pub fn check_any_moves(text: &str) {
    let typed = StoredGame::from_text("", text);
    for game in [typed].iter().chain(&moves_in(text.as_bytes())) {
        check_forward(game);
        check_reverse(game);
    }
    for count in [1, 2] {
        let bare = Collection { levels: vec![Level::of_signs("@$."); count], ..Default::default() };
        let mut collection = bare.clone();
        assert_eq!(collection.add_solutions(text.as_bytes()).is_some(), collection != bare);
    }
}

fn check_forward(game: &StoredGame) {
    if let Ok(..=MOST_EXPANDED) = game.length {
        let steps = game.steps().expect("moves that have a measure can be read");
        let letters: String = steps.iter().map(|step| step.letter()).collect();
        assert!(game.current().is_none_or(|current| current <= steps.len()));
        assert_eq!(parse_moves(&letters), Ok(steps));
    }
}

fn check_reverse(game: &StoredGame) {
    if let Ok(..=MOST_EXPANDED) = game.reverse_length()
        && let Ok((line, played)) = game.reverse_line()
    {
        // A game cannot be left within its jump.
        let jump = line.iter().take_while(|step| !step.is_push()).count();
        let again = StoredGame::reverse("", &line, played).reverse_line();
        assert_eq!(again, Ok((line, played.max(jump))));
    }
}
