//! `sokoban picture`, judged by the pixels of its files.

use std::fs::File;
use std::io::BufReader;

use super::*;

const WALL: [u8; 3] = [0x6a, 0x75, 0x96];
const GOAL: [u8; 3] = [0x5f, 0xd7, 0xb0];
const WOOD: [u8; 3] = [0xd9, 0x9a, 0x4e];
const HOME: [u8; 3] = [0x35, 0xac, 0x80];
const CAP: [u8; 3] = [0xef, 0x5b, 0x62];

#[derive(Clone, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn png(path: PathBuf) -> Self {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// The signs of a row, each told by a colour that only its sprite has.
    fn row(&self, row: usize, side: usize) -> String {
        let sign = |column: usize| {
            let line =
                |y: usize| &self.pixels[(row * side + y) * self.width + column * side..][..side];
            let has = |colour| (0..side).any(|y| line(y).contains(&colour));
            let signs = [(WALL, '#'), (CAP, '@'), (HOME, '*'), (WOOD, '$'), (GOAL, '.')];
            signs.into_iter().find(|&(colour, _)| has(colour)).map_or(' ', |(_, sign)| sign)
        };
        (0..self.width / side).map(sign).collect()
    }
}

/// What a viewer shows after each frame, with the frame's width and delay.
fn frames(path: PathBuf) -> Vec<(Image, u16, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let (width, height) = (usize::from(decoder.width()), usize::from(decoder.height()));
    let mut shown = Image { width, pixels: vec![[0; 3]; width * height] };
    let lay = |frame: gif::Frame| {
        for (index, &[red, green, blue, _]) in frame.buffer.as_chunks().0.iter().enumerate() {
            let (y, x) = (index / usize::from(frame.width), index % usize::from(frame.width));
            let at = (y + usize::from(frame.top)) * width + x + usize::from(frame.left);
            shown.pixels[at] = [red, green, blue];
        }
        (shown.clone(), frame.width, frame.delay)
    };
    decoder.into_iter().map(Result::unwrap).map(lay).collect()
}

#[test]
fn a_png_shows_each_square_of_any_position() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(CORRIDOR, "picture - --output start.png").code, 0);
    let start = Image::png(sandbox.path("start.png"));
    assert_eq!([start.row(0, 36), start.row(1, 36)], ["#######", "#@ $ .#"]);

    sandbox.pipe(CORRIDOR, "picture - --after rR --scale 1 --output later.PNG");
    assert_eq!(Image::png(sandbox.path("later.PNG")).row(1, 12), "#  @$.#");

    sandbox.pipe(CORRIDOR, "picture - --theme light --output light.png");
    let light = Image::png(sandbox.path("light.png"));
    assert!(light.pixels.contains(&[0x8e, 0x9b, 0xb5]) && !light.pixels.contains(&WALL));
}

#[test]
fn a_gif_has_a_small_frame_for_each_move_and_pauses_at_the_end() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(CORRIDOR, "picture - --solution --scale 2 --output all.gif").code, 0);
    let frames = frames(sandbox.path("all.gif"));
    let seen =
        Vec::from_iter(frames.iter().map(|(image, width, _)| (image.row(1, 24), width / 24)));
    let expected = [("#@ $ .#", 7), ("# @$ .#", 2), ("#  @$.#", 3), ("#   @*#", 3)];
    assert_eq!(seen, expected.map(|(row, squares)| (row.to_owned(), squares)));
    assert!(frames[3].2 >= 10 * frames[2].2);

    sandbox.pipe(CORRIDOR, "picture - --after rRR --scale 2 --output end.png");
    // A GIF has 256 colours, so a blend along an edge may take a near one.
    let end = Image::png(sandbox.path("end.png")).pixels;
    let mut channels = end.as_flattened().iter().zip(frames[3].0.pixels.as_flattened());
    assert!(channels.all(|(meant, shown)| meant.abs_diff(*shown) <= 24));
}

#[test]
fn no_file_is_written_without_a_picture_to_put_in_it() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe(warehouse(), "picture - --solution --scale 10 -o a.gif")
        .assert_refused("limit of 4096");
    sandbox.pipe(CORRIDOR, "picture - --solution -o a.png").assert_refused("must end in .gif");
    sandbox.pipe(CORRIDOR, "picture - -o a.jpg").assert_refused(".png or .gif");
    sandbox.pipe(CORRIDOR, "picture - --after u -o a.png").assert_refused("--after: move 1");
    sandbox.pipe(CORRIDOR, "picture - -o none/a.png").assert_refused("cannot write none/a.png");
    sandbox.pipe(INVALID, "picture - -o a.png").assert_refused("no boxes");
    assert_eq!(sandbox.pipe(UNSOLVABLE, "picture - --solution -o a.gif").code, 1);
    assert_eq!(sandbox.pipe(warehouse(), "picture - --solution --node-limit 1 -o a.gif").code, 3);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}

#[test]
fn a_picture_replaces_a_picture_but_never_levels() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("levels.png"), CORRIDOR).unwrap();
    sandbox.pipe(CORRIDOR, "picture - -o levels.png").assert_refused("would overwrite the levels");
    assert_eq!(fs::read_to_string(sandbox.path("levels.png")).unwrap(), CORRIDOR);

    sandbox.pipe(CORRIDOR, "picture - -o a.png");
    fs::hard_link(sandbox.path("a.png"), sandbox.path("old.png")).unwrap();
    assert_eq!(sandbox.pipe(CORRIDOR, "picture - --scale 1 -o a.png").code, 0);
    // The old file was never written to, so no failure could have torn it.
    assert_eq!(["old.png", "a.png"].map(|name| Image::png(sandbox.path(name)).width), [252, 84]);
}

#[test]
fn any_legal_moves_are_animated() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe(CORRIDOR, "picture - --after r --moves Rl -o a.gif").code, 0);
    let seen = Vec::from_iter(frames(sandbox.path("a.gif")).iter().map(|frame| frame.0.row(1, 36)));
    assert_eq!(seen, ["# @$ .#", "#  @$.#", "# @ $.#"]);
    sandbox.pipe(CORRIDOR, "picture - --moves ru -o b.gif").assert_refused("--moves: move 2");
    sandbox.pipe(CORRIDOR, "picture - --moves r -o b.png").assert_refused("must end in .gif");
}

#[test]
fn a_sheet_has_a_card_for_every_level_with_its_title_and_par() {
    let sandbox = Sandbox::new();
    let sheet = |first: &str, flags: &str| {
        let levels = format!("{first}\n\n#####\n#@$$.#\n#####\n\n#####\n#$@.#\n#####\n");
        assert_eq!(
            sandbox.pipe(levels, &format!("picture - --sheet --scale 2 {flags} -o a.png")).code,
            0
        );
        Image::png(sandbox.path("a.png"))
    };
    let room = "######\n#    #\n#@$$ #\n# . .#\n#    #\n######";
    let plain = sheet(room, "");
    let has_wall = |(column, row): (usize, usize)| {
        let lines = plain.pixels.chunks(plain.width).skip(72 + 268 * row).take(240);
        lines.into_iter().any(|line| line[10 + 240 * column..][..240].contains(&WALL))
    };
    assert_eq!([(0, 0), (1, 0), (0, 1), (1, 1)].map(has_wall), [true, false, true, false]);
    assert!(plain == sheet(room, ""));
    assert!(plain != sheet(&format!("{room}\nTitle: Hall"), ""));
    assert!(plain != sheet(room, "--node-limit 1"), "a par that is not proven reads otherwise");
    sandbox.pipe(CORRIDOR, "picture - --sheet -o a.gif").assert_refused("must end in .png");
    sandbox.pipe("#@$.#\n\n".repeat(2000), "picture - --sheet -o b.png").assert_refused("too many");
}
