//! The pixel art. Each sheet holds its sprites side by side, a letter a pixel.

use crate::tui::look::Ink;

/// In the order of the sheets' columns, but for the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    Box,
    BoxHome,
    BoxMarked,
    BoxBlamed,
    Goal,
    PlayerDown,
    PlayerUp,
    PlayerRight,
    /// Points right.
    Arrow,
    /// Where a box will end up.
    Ghost,
    /// Where a box could go.
    Dot,
    /// The arrow, cut out of a square.
    BoxWithArrow,
}

const SHEET_4: [&str; 4] = [
    "lllw iiif mmmm rRRr .... .cc. .cc. .ccC .m.. m..m ....",
    "lkko ifte moom RrrR .gg. .ss. .hh. .ss. .mm. .... .m..",
    "lkko itfe moom RrrR .gg. ujju ujju .jju .mm. .... ..m.",
    "wooo feee mmmm rRRr .... .jj. .jj. .jj. .m.. m..m ....",
];

const SHEET_6: [&str; 6] = [
    "lllllw iiiiif mmmmmm rrrrrr ...... .cccc. .cccc. .ccc.. .m.... mm..mm ......",
    "lkkkwo ifffte mkkkkm rRrrRr ..gg.. CCCCCC .cccc. .ccCCC .mm... m....m ......",
    "lkkwko ifftte mkwwkm rrRRrr .g..g. .ssss. .hhhh. .hsys. .mmm.. ...... ..mm..",
    "lkwkko itttfe mkwwkm rrRRrr .g..g. uujjuu uujjuu .juuus .mmm.. ...... ..mm..",
    "lwkkko iftffe mkkkkm rRrrRr ..gg.. sjjjjs sjjjjs .jjj.. .mm... m....m ......",
    "wooooo feeeee mmmmmm rrrrrr ...... .j..j. .j..j. .j.jj. .m.... mm..mm ......",
];

const SHEET_8: [&str; 8] = [
    ".llllll. .iiiiii. mmmmmmmm .rrrrrr. ........ ..cccc.. ..cccc.. ..cccc.. ........ mm.mm.mm ........",
    "lwwwwwwo iffffffe mkkkkkkm rRrrrrRr ........ .CCCCCC. .cccccc. ..ccCCCC ....m... m......m ........",
    "lwkkklwo ifffftfe mkwwwlkm rrRrrRrr ...gg... .syssys. .hhhhhh. ..hssys. ....mm.. ........ ........",
    "lwkklkwo ifffttfe mkwwlwkm rrrRRrrr ..g..g.. ..ssss.. ..hhhh.. ..hsss.. .mmmmmm. m......m ...mm...",
    "lwklkkwo iftttffe mkwlwwkm rrrRRrrr ..g..g.. .ujuuju. .ujuuju. ..juuuus .mmmmmm. m......m ...mm...",
    "lwlkkkwo ifftfffe mklwwwkm rrRrrRrr ...gg... .sjjjjs. .sjjjjs. ..jjjj.. ....mm.. ........ ........",
    "lwwwwwwo iffffffe mkkkkkkm rRrrrrRr ........ ..jjjj.. ..jjjj.. ..jjjj.. ....m... m......m ........",
    ".oooooo. .eeeeee. mmmmmmmm .rrrrrr. ........ ..h..h.. ..h..h.. ..h..hh. ........ mm.mm.mm ........",
];

const SHEET_12: [&str; 12] = [
    "............ ............ mmmmmmmmmmmm ............ ............ ....cccc.... ....cccc.... ....cccc.... ............ ............ ............",
    ".lllllllllw. .iiiiiiiiif. mkkkkkkkkkkm .rrrrrrrrrr. ............ ...cccccc... ...cccccc... ...cccccc... ............ .mm..mm..mm. ............",
    ".lwwwwwwwwod .iffffffffed mkwwwwwwwwkm .rrrrrrrrrrd ............ ..CCCCCCCC.. ...cccccc... ...cccCCCCC. ......m..... .m........m. ............",
    ".lwkkkklwwod .ifffffftfed mkwkkkklwwkm .rrRRrrRRrrd ....gggg.... ...ssssss... ...hhhhhh... ...hhssss... ......mm.... ............ ............",
    ".lwkkklwwwod .ifffffttfed mkwkkklwwwkm .rrRRRRRRrrd ...g....g... ...syssys... ...hhhhhh... ...hsssyss.. ......mmm... ............ ............",
    ".lwkklwwkwod .iftffttffed mkwkklwwkwkm .rrrRRRRrrrd ...g.gg.g... ...ssssss... ....ssss.... ....sssss... ..mmmmmmmm.. .m........m. .....mm.....",
    ".lwklwwkkwod .ifttttfffed mkwklwwkkwkm .rrrRRRRrrrd ...g.gg.g... ..uujuujuu.. ..uujuujuu.. ....uuuj.... ..mmmmmmmm.. .m........m. .....mm.....",
    ".lwlwwkkkwod .iffttffffed mkwlwwkkkwkm .rrRRRRRRrrd ...g....g... .uuujjjjuuu. .uuujjjjuuu. ....juuuuss. ......mmm... ............ ............",
    ".lwwwkkkkwod .iffffffffed mkwwwkkkkwkm .rrRRrrRRrrd ....gggg.... .ss.jjjj.ss. .ss.jjjj.ss. ....jjjj.... ......mm.... ............ ............",
    ".lwwwwwwwwod .iffffffffed mkwwwwwwwwkm .rrrrrrrrrrd ............ ...jjjjjj... ...jjjjjj... ....jjjj.... ......m..... .m........m. ............",
    ".woooooooood .feeeeeeeeed mkkkkkkkkkkm .rrrrrrrrrrd ............ ...jj..jj... ...jj..jj... ...jj.jj.... ............ .mm..mm..mm. ............",
    "..dddddddddd ..dddddddddd mmmmmmmmmmmm ..dddddddddd ............ ..hhh..hhh.. ...hh..hh... ...hhh.hhh.. ............ ............ ............",
];

/// A pixel a square, for a map of a large level.
const SHEET_1: [&str; 1] = ["w f m r g c c c m m m"];

impl Sprite {
    /// The ink at `x` and `y` of this sprite drawn `side` pixels wide; none where it is clear.
    pub fn pixel(self, side: usize, x: usize, y: usize) -> Option<Ink> {
        if self == Self::BoxWithArrow {
            let cut_out = side > 1 && Self::Arrow.pixel(side, x, y).is_some();
            return Some(if cut_out { Ink::WoodInset } else { Ink::Mark });
        }
        let row = match side {
            1 => SHEET_1[y],
            4 => SHEET_4[y],
            6 => SHEET_6[y],
            8 => SHEET_8[y],
            _ => SHEET_12[y],
        };
        Some(match row.as_bytes()[self as usize * (side + 1) + x] {
            b'l' => Ink::WoodLight,
            b'w' => Ink::Wood,
            b'o' => Ink::WoodDark,
            b'k' => Ink::WoodInset,
            b'i' => Ink::HomeLight,
            b'f' => Ink::Home,
            b'e' => Ink::HomeDark,
            b't' => Ink::Tick,
            b'm' => Ink::Mark,
            b'r' => Ink::Blame,
            b'R' => Ink::BlameDark,
            b'g' => Ink::Goal,
            b'c' => Ink::Cap,
            b'C' => Ink::Peak,
            b's' => Ink::Skin,
            b'y' => Ink::Eye,
            b'h' => Ink::Hair,
            b'u' => Ink::Shirt,
            b'j' => Ink::Overalls,
            b'd' => Ink::Shadow,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::tui::look::Look;

    #[test]
    fn every_sprite_is_square() {
        for sheet in [&SHEET_1[..], &SHEET_4, &SHEET_6, &SHEET_8, &SHEET_12] {
            for row in sheet {
                let widths: Vec<usize> = row.split(' ').map(str::len).collect();
                assert_eq!(widths, [sheet.len(); Sprite::Dot as usize + 1], "{row}");
            }
        }
    }

    #[test]
    fn shapes_differ_without_colour() {
        use Sprite::*;
        let sprites = [Box, BoxHome, BoxMarked, BoxBlamed, Goal, PlayerDown, Arrow, Ghost, Dot];
        for side in [4, 6, 8, 12] {
            let shape = |sprite: Sprite| -> Vec<bool> {
                let pixels = (0..side * side).map(|at| sprite.pixel(side, at % side, at / side));
                pixels.map(|ink| ink.is_some_and(Look::shows_without_colour)).collect()
            };
            assert_eq!(HashSet::from(sprites.map(shape)).len(), sprites.len(), "{side}");
        }
    }
}
