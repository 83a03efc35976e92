//! The pixel art. Each sheet holds its sprites side by side, a letter a pixel.

use super::palette::Ink;

/// In the order of the sheets' columns.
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
    BoxWithArrow,
    /// Where a box will end up.
    Ghost,
    BoxOther,
    GoalMarked,
    /// Where a box could go.
    Dot,
}

const SHEET_4: [&str; 4] = [
    "lllw iiif mmmm RrRC .... .cc. .cc. .ccC .m.. mymm m..m xxxx .xx. ....",
    "lkko ifte moom rRrC .gg. .ss. .hh. .ss. .mm. myym .... xyxx xggx .m..",
    "lkko itfe moom RrRC .gg. ujju ujju .jju .mm. myym .... xxyx xggx ..m.",
    "wooo feee mmmm CCCC .... .jj. .jj. .jj. .m.. mymm m..m xxxx .xx. ....",
];

const SHEET_6: [&str; 6] = [
    "lllllw iiiiif mmmmmm rrrrrC ...... .cccc. .cccc. .ccc.. .m.... mmmmmm mm..mm xxxxxx .xxxx. ......",
    "lkkkwo ifffte mkkkkm rRrRrC ..gg.. CCCCCC .cccc. .ccCCC .mm... mmymmm m....m xyyyyx x....x ......",
    "lkkwko ifftte mkwwkm rrRrrC .g..g. .ssss. .hhhh. .hsys. .mmm.. mmyymm ...... xxxxxx x.gg.x ..mm..",
    "lkwkko itttfe mkwwkm rRrRrC .g..g. uujjuu uujjuu .juuus .mmm.. mmyymm ...... xxxxxx x.gg.x ..mm..",
    "lwkkko iftffe mkkkkm rrrrrC ..gg.. sjjjjs sjjjjs .jjj.. .mm... mmymmm m....m xyyyyx x....x ......",
    "wooooo feeeee mmmmmm CCCCCC ...... .j..j. .j..j. .j.jj. .m.... mmmmmm mm..mm xxxxxx .xxxx. ......",
];

const SHEET_8: [&str; 8] = [
    ".llllll. .iiiiii. mmmmmmmm .rrrrrr. ........ ..cccc.. ..cccc.. ..cccc.. ........ mmmmmmmm mm.mm.mm .xxxxxx. ..xxxx.. ........",
    "lwwwwwwo iffffffe mkkkkkkm rrrrrrrC ........ .CCCCCC. .cccccc. ..ccCCCC ....m... mmmmymmm m......m xxxxxxxx .x....x. ........",
    "lwkkklwo ifffftfe mkwwwlkm rrRrrRrC ...gg... .syssys. .hhhhhh. ..hssys. ....mm.. mmmmyymm ........ xyyyyyyx x..gg..x ........",
    "lwkklkwo ifffttfe mkwwlwkm rrrRRrrC ..g..g.. ..ssss.. ..hhhh.. ..hsss.. .mmmmmm. myyyyyym m......m xxxxxxxx x.g..g.x ...mm...",
    "lwklkkwo iftttffe mkwlwwkm rrrRRrrC ..g..g.. .ujuuju. .ujuuju. ..juuuus .mmmmmm. myyyyyym m......m xxxxxxxx x.g..g.x ...mm...",
    "lwlkkkwo ifftfffe mklwwwkm rrRrrRrC ...gg... .sjjjjs. .sjjjjs. ..jjjj.. ....mm.. mmmmyymm ........ xyyyyyyx x..gg..x ........",
    "lwwwwwwo iffffffe mkkkkkkm rrrrrrrC ........ ..jjjj.. ..jjjj.. ..jjjj.. ....m... mmmmymmm m......m xxxxxxxx .x....x. ........",
    ".oooooo. .eeeeee. mmmmmmmm .CCCCCC. ........ ..h..h.. ..h..h.. ..h..hh. ........ mmmmmmmm mm.mm.mm .xxxxxx. ..xxxx.. ........",
];

const SHEET_12: [&str; 12] = [
    "............ ............ mmmmmmmmmmmm ............ ............ ....cccc.... ....cccc.... ....cccc.... ............ mmmmmmmmmmmm ............ ............ ....xxxx.... ............",
    ".lllllllllw. .iiiiiiiiif. mkkkkkkkkkkm .rrrrrrrrrC. ............ ...cccccc... ...cccccc... ...cccccc... ............ mmmmmmmmmmmm .mm..mm..mm. .xxxxxxxxxx. ..xx....xx.. ............",
    ".lwwwwwwwwod .iffffffffed mkwwwwwwwwkm .rRrrrrrRrCd ............ ..CCCCCCCC.. ...cccccc... ...cccCCCCC. ......m..... mmmmmmymmmmm .m........m. .xxxxxxxxxxd .x........x. ............",
    ".lwkkkklwwod .ifffffftfed mkwkkkklwwkm .rrRrrrRrrCd ....gggg.... ...ssssss... ...hhhhhh... ...hhssss... ......mm.... mmmmmmyymmmm ............ .xyyyyyyyyxd .x..gggg..x. ............",
    ".lwkkklwwwod .ifffffttfed mkwkkklwwwkm .rrrRrRrrrCd ...g....g... ...syssys... ...hhhhhh... ...hsssyss.. ......mmm... mmmmmmyyymmm ............ .xxxxxxxxxxd x..g....g..x ............",
    ".lwkklwwkwod .iftffttffed mkwkklwwkwkm .rrrrRrrrrCd ...g.gg.g... ...ssssss... ....ssss.... ....sssss... ..mmmmmmmm.. mmyyyyyyyymm .m........m. .xxxxxxxxxxd x..g.gg.g..x .....mm.....",
    ".lwklwwkkwod .ifttttfffed mkwklwwkkwkm .rrrRrRrrrCd ...g.gg.g... ..uujuujuu.. ..uujuujuu.. ....uuuj.... ..mmmmmmmm.. mmyyyyyyyymm .m........m. .xxxxxxxxxxd x..g.gg.g..x .....mm.....",
    ".lwlwwkkkwod .iffttffffed mkwlwwkkkwkm .rrRrrrRrrCd ...g....g... .uuujjjjuuu. .uuujjjjuuu. ....juuuuss. ......mmm... mmmmmmyyymmm ............ .xxxxxxxxxxd x..g....g..x ............",
    ".lwwwkkkkwod .iffffffffed mkwwwkkkkwkm .rRrrrrrRrCd ....gggg.... .ss.jjjj.ss. .ss.jjjj.ss. ....jjjj.... ......mm.... mmmmmmyymmmm ............ .xyyyyyyyyxd .x..gggg..x. ............",
    ".lwwwwwwwwod .iffffffffed mkwwwwwwwwkm .rrrrrrrrrCd ............ ...jjjjjj... ...jjjjjj... ....jjjj.... ......m..... mmmmmmymmmmm .m........m. .xxxxxxxxxxd .x........x. ............",
    ".woooooooood .feeeeeeeeed mkkkkkkkkkkm .CCCCCCCCCCd ............ ...jj..jj... ...jj..jj... ...jj.jj.... ............ mmmmmmmmmmmm .mm..mm..mm. .xxxxxxxxxxd ..xx....xx.. ............",
    "..dddddddddd ..dddddddddd mmmmmmmmmmmm ..dddddddddd ............ ..hhh..hhh.. ...hh..hh... ...hhh.hhh.. ............ mmmmmmmmmmmm ............ ..dddddddddd ....xxxx.... ............",
];

impl Sprite {
    /// The ink at `x` and `y` of this sprite drawn `side` pixels wide; none where it is clear.
    pub fn pixel(self, side: usize, x: usize, y: usize) -> Option<Ink> {
        let row = match side {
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
            b'x' => Ink::Other,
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

    #[test]
    fn every_sprite_is_square() {
        for sheet in [&SHEET_4[..], &SHEET_6, &SHEET_8, &SHEET_12] {
            for row in sheet {
                let widths: Vec<usize> = row.split(' ').map(str::len).collect();
                assert_eq!(widths, [sheet.len(); Sprite::Dot as usize + 1], "{row}");
            }
        }
    }

    #[test]
    fn shapes_differ_without_colour() {
        use Sprite::*;
        let sprites = [
            Box,
            BoxHome,
            BoxMarked,
            BoxBlamed,
            Goal,
            PlayerDown,
            Arrow,
            BoxWithArrow,
            Ghost,
            BoxOther,
            GoalMarked,
            Dot,
        ];
        for side in [4, 6, 8, 12] {
            let shape = |sprite: Sprite| -> Vec<bool> {
                let pixels = (0..side * side).map(|at| sprite.pixel(side, at % side, at / side));
                pixels.map(|ink| ink.is_some_and(Ink::shows_without_colour)).collect()
            };
            assert_eq!(HashSet::from(sprites.map(shape)).len(), sprites.len(), "{side}");
        }
    }
}
