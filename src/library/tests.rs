//! Saving what the editor has made, and getting back what it had not saved.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;
use crate::draft::{Contents, Item, Outline, OutlineStep, Sign, Sketch};
use crate::formats::{Collection, Level, ReviseError, StoredGame, parse_moves};
use crate::rules::{Square, drawn};

const SHORT: &str = "#####\n#@$.#\n#####\n";
const LONG: &str = "#######\n#@$ . #\n#######\n";
/// This is [`LONG`] after [`wall_up`].
const WALLED: &str = "#######\n#@$ .##\n#######\n";

struct Fixture {
    library: Library,
    path: PathBuf,
    _folder: TempDir,
}

impl Fixture {
    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("levels.sok");
        fs::write(&path, bytes).unwrap();
        Self { library: Library::new(&Home::at(folder.path())), path, _folder: folder }
    }

    /// The bytes of the file once `change` is saved.
    fn saved(&self, change: impl FnOnce(&mut Outline)) -> Result<Vec<u8>, SaveError> {
        let document = Document::open(&self.path);
        let mut outline = document.saved.clone();
        change(&mut outline);
        document.save(&outline).map(|_| fs::read(&self.path).unwrap())
    }

    fn saved_text(&self, change: impl FnOnce(&mut Outline)) -> String {
        String::from_utf8(self.saved(change).unwrap()).unwrap()
    }
}

fn edit(outline: &mut Outline, index: usize, change: impl FnOnce(&mut Contents)) {
    let level = &mut outline.items[index].level;
    let mut contents = Contents::of(level).unwrap();
    change(&mut contents);
    *level = Arc::new(contents.level(level));
}

fn wall(column: u16) -> impl Fn(&mut Contents) {
    let square = Square::new(Sketch::ORIGIN.row + 1, Sketch::ORIGIN.column + column);
    move |contents| contents.sketch.draw(square, Sign::Wall)
}

fn wall_up(outline: &mut Outline) {
    edit(outline, 1, wall(5));
}

fn titles(outline: &Outline) -> Vec<&str> {
    outline.items.iter().map(|item| &*item.level.title).collect()
}

fn named(title: &str) -> Item {
    Item::new(Level::new(title, &drawn(SHORT)))
}

#[test]
fn a_new_board_changes_no_other_byte_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| [b"; \xd0\xa1\xb2\xd6\xbf\xe2\n\n; caf\xe9\n", text.as_bytes()].concat(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let text = |board| {
        format!("{SHORT}\n;  Über  \n{board}:: hidden\n\nMine\n2R\n\n\n; 倉庫\n5#|#pb.#|5#")
    };
    for encode in encodings {
        assert_eq!(
            Fixture::with(encode(&text(LONG))).saved(wall_up).unwrap(),
            encode(&text(WALLED))
        );
    }
}

#[test]
fn text_is_never_written_in_an_encoding_that_was_guessed() {
    let latin = [b"; caf\xe9\n", SHORT.as_bytes(), b"\n; Hall\n", LONG.as_bytes()].concat();
    let file = Fixture::with(&latin);
    let retitle = |index, title: &'static str| {
        file.saved(|outline| edit(outline, index, |it| it.words.title = title.into()))
    };
    assert!(matches!(retitle(1, "Küche"), Err(SaveError::Revise(ReviseError::Encoding))));
    assert_eq!(fs::read(&file.path).unwrap(), latin);
    assert!(retitle(1, "Kitchen").unwrap().starts_with(b"; caf\xe9\n"));

    let unmarked =
        Vec::from_iter(format!("{SHORT}\n{LONG}").encode_utf16().flat_map(u16::to_le_bytes));
    let saved = Fixture::with(unmarked).saved(wall_up);
    assert!(matches!(saved, Err(SaveError::Revise(ReviseError::Encoding))));
}

#[test]
fn levels_move_with_their_notes_and_games() {
    let first = format!("; One\n{SHORT}Nice.\n\nSolution\nR\nDate: today\n");
    let second = format!("; Two\n{LONG}Author: Bo");
    let file = Fixture::with(format!(
        "Title: Old\n:: hidden\nFree to copy.\nAuthor: Ann\n\n{first}\n{second}"
    ));
    let text = file.saved_text(|outline| {
        outline.take(OutlineStep::Move(outline.items[0].key, 1));
        outline.take(OutlineStep::Name { title: Some("New".into()), author: Some("Cy".into()) });
    });
    assert_eq!(
        text,
        format!("Collection: New\nAuthor: Cy\n\n:: hidden\nFree to copy.\n\n{second}\n\n{first}\n")
    );
    let levels = Collection::read("", text.as_bytes()).unwrap().levels;
    assert_eq!([0, 1].map(|index| levels[index].author.as_deref()), [Some("Bo"), Some("Cy")]);
}

#[test]
fn a_new_game_is_added_and_one_that_fits_no_more_is_set_aside() {
    let file = Fixture::with(format!("{LONG}\nSolution\n2R"));
    let text = file.saved_text(|outline| {
        let moves = drawn(LONG).play(parse_moves("rlrr").unwrap()).unwrap();
        Arc::make_mut(&mut outline.items[0].level).games.push(StoredGame::new("Solution", &moves));
    });
    assert_eq!(text, format!("{LONG}\nSolution\n2R\n\nSolution\nRlrR\n\n"));
    let text = file.saved_text(|outline| edit(outline, 0, wall(3)));
    assert!(text.ends_with("#######\n\n:: Solution\n:: 2R\n\n:: Solution\n:: RlrR\n\n"), "{text}");
}

#[test]
fn a_change_that_would_rename_other_levels_is_refused() {
    let file = Fixture::with(format!("{SHORT}; One\n\n{LONG}; Two\n"));
    let saved = file.saved(|outline| outline.items.push(named("Three")));
    assert!(matches!(saved, Err(SaveError::Revise(ReviseError::Layout))));
}

#[test]
fn an_archive_that_does_not_compress_is_not_overwritten_with_text() {
    let file = Fixture::with("");
    let mut zip = ZipWriter::new(fs::File::create(&file.path).unwrap());
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file("hall.xsb", stored).unwrap();
    write!(zip, "; Hall\n\n{SHORT}").unwrap();
    zip.finish().unwrap();
    let document = Document::of(&file.path, &file.library.open(&file.path).unwrap().packs[0]);
    assert!(matches!(document.save(&document.saved), Err(SaveError::Revise(ReviseError::Format))));
}

#[test]
fn a_recovery_file_follows_its_level_and_replaces_no_other() {
    for (now, expected) in [
        (format!("; New\n{SHORT}\n; A\n{SHORT}\n; B\n{LONG}"), &["New", "A", "Edited"][..]),
        (format!("; A\n{SHORT}\n; B\n{WALLED}"), &["A", "B", "Edited"]),
    ] {
        let file = Fixture::with(format!("; A\n{SHORT}\n; B\n{LONG}"));
        let document = Document::open(&file.path);
        let mut outline = document.saved.clone();
        edit(&mut outline, 1, |it| it.words.title = "Edited".into());
        file.library.recovery(&document).0.write(&document, &outline).unwrap();
        fs::write(&file.path, now).unwrap();
        let (_, left) = file.library.recovery(&Document::open(&file.path));
        assert_eq!(titles(&left.unwrap()), expected);
    }
}

#[test]
fn two_editors_on_new_levels_keep_their_own_recovery_files_and_both_save() {
    let library = &Fixture::with("");
    let library = &library.library;
    let editors = ["One", "Two"].map(|title| {
        let document = library.own_pack();
        let (recovery, left) = library.recovery(&document);
        assert_eq!(left, None);
        let outline = Outline { items: vec![named(title)], ..document.saved.clone() };
        recovery.write(&document, &outline).unwrap();
        (document, outline, recovery)
    });
    let editors = editors.map(|(document, outline, _)| (document, outline));
    let left = [(); 2].map(|()| library.recovery(&library.own_pack()));
    let mut found = left.each_ref().map(|(_, outline)| titles(outline.as_ref().unwrap()));
    found.sort();
    assert_eq!(found, [["One"], ["Two"]]);
    for (document, outline) in editors {
        document.save(&outline).unwrap();
    }
    assert_eq!(titles(&library.own_pack().saved), ["One", "Two"]);
    assert_eq!(library.pack(OWN_PACK).unwrap().title, "My levels");
}

#[test]
fn a_draft_of_the_last_release_comes_back_as_a_new_level() {
    let file = Fixture::with("");
    let drafts = file.path.with_file_name("drafts");
    fs::create_dir(&drafts).unwrap();
    fs::write(drafts.join("level-0123456789abcdef.sok"), format!("; Old\n{SHORT}Title: Old\n"))
        .unwrap();
    assert_eq!(titles(&file.library.recovery(&file.library.own_pack()).1.unwrap()), ["Old"]);
}
