//! Real pixels. What each protocol sends is decoded as a terminal would, and held against the
//! picture that was meant.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use itertools::Itertools;

use super::*;
use crate::picture::{Painter, Rgb};
use crate::rules::Square;
use crate::tui::terminal::{PICTURE_CELL, Protocol};

const PROTOCOLS: [Protocol; 3] = [Protocol::Kitty, Protocol::Sixel, Protocol::Iterm2];
const ROOM: &str = "########\n#      #\n#@$  $.#\n#.     #\n########";
const SIZE: (u16, u16) = (44, 14);

/// A pixel's place on the screen, whose cells are 10 by 20.
type Pixels = Vec<((usize, usize), Rgb)>;

/// Text wipes out sixels and iTerm2's pictures, but kitty's stay until they are deleted.
struct Terminal {
    text: vt100::Parser,
    wipeable: BTreeMap<(usize, usize), Vec<Option<Rgb>>>,
    kitty: BTreeMap<u32, Pixels>,
    chunks: String,
}

impl Terminal {
    fn new() -> Self {
        let mut text = vt100::Parser::default();
        text.screen_mut().set_size(40.try_into().unwrap(), 100.try_into().unwrap());
        Self { text, wipeable: BTreeMap::new(), kitty: BTreeMap::new(), chunks: String::new() }
    }

    fn cursor(&self) -> (usize, usize) {
        let (line, column) = self.text.screen().cursor_position();
        (column.into(), line.into())
    }

    fn read(&mut self, bytes: &[u8]) {
        let mut keys = String::new();
        for piece in str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
            if let Some(command) = piece.strip_prefix("_G") {
                let (head, data) = command.split_once(';').unwrap_or((command, ""));
                assert!(data.len() <= 4096 && head.contains("q=2"));
                keys = format!("{keys},{head}");
                self.chunks += data;
                if !head.contains("m=1") {
                    self.obey_kitty(&std::mem::take(&mut keys));
                }
            } else if let Some(sixels) = piece.strip_prefix("P0;1q") {
                self.put(decode_sixel(sixels));
            } else if let Some(file) = piece.strip_prefix("]1337;File=inline=1;") {
                let (keys, data) = file.trim_end_matches('\x07').split_once(':').unwrap();
                self.put(decode_png(data, value(keys, "width"), value(keys, "height")));
            } else if piece == "[2J" {
                self.wipeable.clear();
            } else if piece != "\\" {
                let (sequence, text) = piece.split_at(piece.find(char::is_alphabetic).unwrap() + 1);
                self.text.process(format!("\x1b{sequence}").as_bytes());
                for sign in text.chars() {
                    self.wipeable.remove(&self.cursor());
                    self.text.process(sign.to_string().as_bytes());
                }
            }
        }
    }

    fn obey_kitty(&mut self, keys: &str) {
        let data = std::mem::take(&mut self.chunks);
        if keys.contains("d=A") {
            self.kitty.clear();
        } else if keys.contains("d=I") {
            self.kitty.remove(&(value(keys, "i") as u32));
        } else {
            let pixels = self.at_cursor(decode_png(&data, value(keys, "c"), value(keys, "r")));
            assert!(self.kitty.insert(value(keys, "i") as u32, pixels).is_none());
        }
    }

    fn at_cursor(&self, pixels: Pixels) -> Pixels {
        let (column, line) = self.cursor();
        pixels.into_iter().map(|((x, y), rgb)| ((x + 10 * column, y + 20 * line), rgb)).collect()
    }

    fn put(&mut self, pixels: Pixels) {
        for ((x, y), rgb) in self.at_cursor(pixels) {
            let cell = self.wipeable.entry((x / 10, y / 20)).or_insert_with(|| vec![None; 200]);
            cell[y % 20 * 10 + x % 10] = Some(rgb);
        }
    }

    /// Checks that it shows the pictures of `game` wherever no text hides them, and nothing else.
    fn assert_shows(&mut self, game: &Simulation) {
        let mut shown = self.wipeable.clone();
        for &((x, y), rgb) in self.kitty.values().flatten() {
            let cell = shown.entry((x / 10, y / 20)).or_insert_with(|| vec![None; 200]);
            assert_eq!(cell[y % 20 * 10 + x % 10].replace(rgb), None, "tiles overlap");
        }
        let frame = game.app.draw();
        for picture in frame.pictures {
            let meant =
                Painter::new(picture.theme, picture.backdrop).paint(&picture.scene, picture.window);
            for cell in
                picture.area.positions().filter(|&it| frame.text[it].symbol() == PICTURE_CELL)
            {
                let pixels = shown.remove(&(cell.x.into(), cell.y.into())).expect("a cell is bare");
                let corner = picture.cell.pixels(cell.x - picture.area.x, cell.y - picture.area.y);
                for (meant, shown) in meant.cut(corner, (10, 20)).pixels().zip(pixels) {
                    // A blend along an edge may have taken a near colour.
                    let is_near =
                        meant.iter().zip(shown.unwrap()).all(|(a, b)| a.abs_diff(b) <= 24);
                    assert!(is_near, "{shown:?} for {meant:?} at {cell}");
                }
            }
        }
        assert_eq!(shown.keys().next(), None, "a picture is left behind, or hides text");
    }
}

fn value(keys: &str, name: &str) -> usize {
    let mut pairs = keys.split([',', ';']).filter_map(|pair| pair.split_once('='));
    pairs.find(|pair| pair.0 == name).unwrap().1.parse().unwrap()
}

fn decode_png(data: &str, columns: usize, lines: usize) -> Pixels {
    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(BASE64_STANDARD.decode(data).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((info.width as usize, info.height as usize), (10 * columns, 20 * lines));
    let places = (0..20 * lines).flat_map(|y| (0..10 * columns).map(move |x| (x, y)));
    places.zip(bytes.as_chunks().0.iter().copied()).collect()
}

fn decode_sixel(sixels: &str) -> Pixels {
    let (mut pixels, mut palette) = (Pixels::new(), BTreeMap::new());
    let (mut x, mut top, mut colour, mut repeat, mut size) = (0, 0, [0; 3], 1, (0, 0));
    let mut signs = sixels.chars();
    while let Some(sign) = signs.next() {
        let digits =
            String::from_iter(signs.take_while_ref(|it| it.is_ascii_digit() || *it == ';'));
        let numbers = digits.split(';').filter_map(|it| it.parse::<usize>().ok()).collect_vec();
        match (sign, &numbers[..]) {
            ('"', &[1, 1, width, height]) => size = (width, height),
            ('#', &[number @ ..256, 2, red, green, blue]) => {
                palette.insert(number, [red, green, blue].map(|it| ((it * 255 + 50) / 100) as u8));
            }
            ('#', [number]) => colour = palette[number],
            ('!', &[count]) => repeat = count,
            ('$', []) => x = 0,
            ('-', []) => (x, top) = (0, top + 6),
            ('?'..='~', []) => {
                let rows = (0..6).filter(|bit| (sign as u8 - b'?') >> bit & 1 == 1);
                let places = rows.flat_map(|bit| (x..x + repeat).map(move |x| (x, top + bit)));
                pixels.extend(places.map(|place| (place, colour)));
                x += std::mem::replace(&mut repeat, 1);
            }
            other => panic!("{other:?} is no sixel"),
        }
    }
    assert!(pixels.iter().all(|&((x, y), _)| x < size.0 && y < size.1) && size.0 <= 1000);
    pixels
}

fn game_in(protocol: Protocol, settings: Settings) -> Simulation {
    let mut game = Simulation::with_settings(ROOM, SIZE.0, SIZE.1, settings);
    game.show_pictures(protocol);
    game
}

#[test]
fn each_protocol_shows_what_was_meant_and_leaves_nothing_behind() {
    for protocol in PROTOCOLS {
        let (mut game, mut terminal) = (game_in(protocol, Settings::default()), Terminal::new());
        let mut check = |game: &mut Simulation| {
            terminal.read(&game.draw());
            terminal.assert_shows(game);
            assert_eq!(game.draw(), b"", "nothing is sent while idle");
        };
        check(&mut game);
        // The first frame of a slide, a hint whose caption covers the board, and other screens.
        game.press("l");
        check(&mut game);
        for keys in ["space", "?", "esc", "t", "T", "i i l", "tab", "esc"] {
            game.play(keys);
            check(&mut game);
        }
        game.resize(30, 11);
        check(&mut game);
    }
}

#[test]
fn a_step_sends_only_the_squares_that_it_changes() {
    for protocol in PROTOCOLS {
        let mut game = game_in(protocol, Settings { animate: false, ..Settings::default() });
        game.play("").draw();
        let mut terminal = Terminal::new();
        terminal.read(&game.play("k").draw());
        let cells = terminal.wipeable.len() + terminal.kitty.values().flatten().count() / 200;
        assert!(
            (1..game.board().area.area() as usize / 4).contains(&cells),
            "{protocol:?}: {cells}"
        );
    }
}

#[test]
fn a_picture_fills_its_room_and_zooming_comes_back_to_that() {
    let mut game = game_in(Protocol::Sixel, Settings::default());
    let (filling, middle) = (game.board(), game.app.cx.regions().middle);
    assert!(filling.area.height + 1 >= middle.height || filling.area.width + 1 >= middle.width);
    assert!(game.play("I").board().zoom < filling.zoom);
    assert_eq!(game.play("i").board(), filling);
}

#[test]
fn ascii_and_no_colour_turn_pictures_off() {
    let plain = Settings { colours: Colours::None, ..Settings::default() };
    for settings in [plain, Settings { ascii: true, ..Settings::default() }] {
        assert!(game_in(Protocol::Kitty, settings).app.draw().pictures.is_empty());
    }
}

#[test]
fn sixteen_colours_are_sent_in_their_classic_codes() {
    let settings = Settings { colours: Colours::Ansi16, ..Settings::default() };
    let sent = String::from_utf8(Simulation::with_settings(ROOM, 80, 24, settings).draw()).unwrap();
    assert!(sent.contains("\x1b[44m") && sent.contains("\x1b[97m"));
    assert!(!sent.contains("[38;") && !sent.contains("[48;"));
}

#[test]
fn the_stars_of_a_win_are_a_picture_that_goes_with_its_card() {
    for protocol in PROTOCOLS {
        let mut game = Simulation::new("#####\n#   #\n#@$.#\n#   #\n#####", 80, 20);
        game.show_pictures(protocol);
        let mut terminal = Terminal::new();
        for (keys, pictures) in [("", 1), ("l", 2), ("u", 1)] {
            terminal.read(&game.play(keys).draw());
            terminal.assert_shows(&game);
            assert_eq!(game.app.draw().pictures.len(), pictures);
        }
    }
}

#[test]
fn an_animated_push_of_the_largest_squares_stays_within_60_kb() {
    for protocol in PROTOCOLS {
        let mut game = Simulation::new("######\n#@$ .#\n######", 140, 30);
        game.show_pictures(protocol);
        game.settle().draw();
        game.press("l");
        let mut frames = vec![game.draw().len()];
        while game.tick() {
            frames.push(game.draw().len());
        }
        frames.retain(|&bytes| bytes > 0);
        assert!(
            frames.len() > 2 && frames.iter().sum::<usize>() <= 60_000,
            "{protocol:?}: {frames:?}"
        );
    }
}

#[test]
fn a_route_numbers_its_turning_points_in_every_size_of_art() {
    let level = "#######\n#    ##\n#@$   #\n####  #\n####  ####\n###     .#\n###   ####\n#######";
    let mut game = game_of(level, 40, 15);
    let (board, frame) = (game.play("space").board(), game.frame());
    let number = |row| frame[board.cell_of(Square::new(row, 4), 1, 0).unwrap()].symbol();
    assert_eq!([2, 5].map(number), ["1", "2"], "{}", game.screen());

    let mut game = Simulation::new(level, 80, 24);
    game.show_pictures(Protocol::Sixel);
    let labels = game.play("space").app.draw().pictures.remove(0).scene.marks.labels;
    assert_eq!(labels.values().flatten().map(|label| label.0.trim()).collect_vec(), ["1", "2"]);
}
