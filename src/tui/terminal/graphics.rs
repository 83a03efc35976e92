//! The three ways to send a picture to a terminal. Each shows it at the cursor.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use ratatui::layout::Size;

use crate::picture::{Image, Indexed};

/// A way to send pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// PNGs that the terminal keeps, each under an id.
    Kitty,
    /// Bands of six rows, in at most 256 colours.
    Sixel,
    /// PNGs that take the place of text.
    Iterm2,
}

/// Text does not wipe out kitty's pictures, so they are deleted by name, or all at once.
pub const DELETE_ALL_KITTY: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";

pub fn delete_kitty(id: u32, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

/// `q=2` forbids an answer, and `C=1` keeps the cursor still. The picture lies over text, as it is
/// never sent where there is any: laid under text, it garbles the screen of kitty 0.26.
pub fn kitty(image: &Image, cells: Size, id: u32, out: &mut Vec<u8>) -> io::Result<()> {
    const CHUNK: usize = 4096;
    let data = encoded_png(image)?.1;
    let mut keys = format!("a=T,f=100,i={id},c={},r={},C=1,", cells.width, cells.height);
    for start in (0..data.len()).step_by(CHUNK) {
        let end = data.len().min(start + CHUNK);
        let more = u8::from(end < data.len());
        write!(out, "\x1b_G{keys}q=2,m={more};{}\x1b\\", &data[start..end])?;
        keys.clear();
    }
    Ok(())
}

pub fn iterm2(image: &Image, Size { width, height }: Size, out: &mut Vec<u8>) -> io::Result<()> {
    let (bytes, data) = encoded_png(image)?;
    write!(out, "\x1b]1337;File=inline=1;size={bytes};width={width};height={height};")?;
    write!(out, "preserveAspectRatio=0:{data}\x07")
}

/// The length of the PNG, and its text.
fn encoded_png(image: &Image) -> io::Result<(usize, String)> {
    let mut png = Vec::new();
    image.indexed().write_png(&mut png)?;
    Ok((png.len(), BASE64_STANDARD.encode(png)))
}

/// A sixel is a column of six pixels. Each band of them is sent once for each of its colours.
pub fn sixel(image: &Image, out: &mut Vec<u8>) -> io::Result<()> {
    let Indexed { palette, pixels, width, height } = image.indexed();
    // The 1 leaves alone the rows of the last band that lie below the picture.
    write!(out, "\x1bP0;1q\"1;1;{width};{height}")?;
    for (number, colour) in palette.iter().enumerate() {
        let [red, green, blue] = colour.map(|channel| (u32::from(channel) * 100 + 127) / 255);
        write!(out, "#{number};2;{red};{green};{blue}")?;
    }
    let width = width as usize;
    let mut layers = vec![Vec::<u8>::new(); palette.len()];
    for (index, band) in pixels.chunks(6 * width).enumerate() {
        for (bit, row) in band.chunks(width).enumerate() {
            for (x, &colour) in row.iter().enumerate() {
                let layer = &mut layers[usize::from(colour)];
                if layer.len() <= x {
                    layer.resize(x + 1, 0);
                }
                layer[x] |= 1 << bit;
            }
        }
        if index > 0 {
            out.push(b'-');
        }
        let mut unpainted = vec![(1 << (band.len() / width)) - 1; width];
        for (number, layer) in layers.iter_mut().enumerate().filter(|it| !it.1.is_empty()) {
            write!(out, "#{number}")?;
            write_layer(layer, &mut unpainted, out)?;
            layer.clear();
        }
    }
    write!(out, "\x1b\\")
}

/// Sends the sixels of one colour, and returns to the start of the band. A run may go on over the
/// pixels that are still `unpainted`, as a later colour will cover them.
fn write_layer(layer: &[u8], unpainted: &mut [u8], out: &mut Vec<u8>) -> io::Result<()> {
    let mut start = 0;
    while start < layer.len() {
        let (mut needed, mut allowed, mut end) = (0, u8::MAX, start);
        while end < layer.len() && (needed | layer[end]) & !(allowed & unpainted[end]) == 0 {
            needed |= layer[end];
            allowed &= unpainted[end];
            unpainted[end] &= !layer[end];
            end += 1;
        }
        let sign = b'?' + needed;
        match end - start {
            length @ ..=3 => out.resize(out.len() + length, sign),
            length => write!(out, "!{length}{}", char::from(sign))?,
        }
        start = end;
    }
    write!(out, "$")
}
