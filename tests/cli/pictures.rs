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
    let desk = Desk::new();
    assert_eq!(desk.pipe(CORRIDOR, "picture - --output start.png").code, 0);
    let start = Image::png(desk.path("start.png"));
    assert_eq!([start.row(0, 36), start.row(1, 36)], ["#######", "#@ $ .#"]);

    desk.pipe(CORRIDOR, "picture - --after rR --scale 1 --output later.PNG");
    assert_eq!(Image::png(desk.path("later.PNG")).row(1, 12), "#  @$.#");

    desk.pipe(CORRIDOR, "picture - --theme light --output light.png");
    let light = Image::png(desk.path("light.png"));
    assert!(light.pixels.contains(&[0x8e, 0x9b, 0xb5]) && !light.pixels.contains(&WALL));
}

#[test]
fn a_gif_has_a_small_frame_for_each_move_and_pauses_at_the_end() {
    let desk = Desk::new();
    assert_eq!(desk.pipe(CORRIDOR, "picture - --solution --scale 2 --output all.gif").code, 0);
    let frames = frames(desk.path("all.gif"));
    let seen =
        Vec::from_iter(frames.iter().map(|(image, width, _)| (image.row(1, 24), width / 24)));
    let expected = [("#@ $ .#", 7), ("# @$ .#", 2), ("#  @$.#", 3), ("#   @*#", 3)];
    assert_eq!(seen, expected.map(|(row, squares)| (row.to_owned(), squares)));
    assert!(frames[3].2 >= 10 * frames[2].2);

    desk.pipe(CORRIDOR, "picture - --after rRR --scale 2 --output end.png");
    assert!(frames[3].0 == Image::png(desk.path("end.png")));
}

#[test]
fn no_file_is_written_without_a_picture_to_put_in_it() {
    let desk = Desk::new();
    desk.pipe(warehouse(), "picture - --solution --scale 10 -o a.gif")
        .assert_refused("limit of 4096");
    desk.pipe(CORRIDOR, "picture - --solution -o a.png").assert_refused("must end in .gif");
    desk.pipe(CORRIDOR, "picture - -o a.jpg").assert_refused(".png or .gif");
    desk.pipe(CORRIDOR, "picture - --after u -o a.png").assert_refused("--after: move 1");
    desk.pipe(CORRIDOR, "picture - -o none/a.png").assert_refused("cannot write none/a.png");
    desk.pipe(INVALID, "picture - -o a.png").assert_refused("no boxes");
    assert_eq!(desk.pipe(UNSOLVABLE, "picture - --solution -o a.gif").code, 1);
    assert_eq!(desk.pipe(warehouse(), "picture - --solution --node-limit 1 -o a.gif").code, 3);
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}
