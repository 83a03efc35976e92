//! The pixel art. Each sheet holds its sprites side by side, a letter a pixel.
//!
//! A new sprite needs only a column in the largest sheet. A sheet that ends before it scales that down.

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
    /// Where a box will end up.
    Ghost,
    BoxOther,
    GoalMarked,
    /// Where a box could go.
    Dot,
}

const SHEET_4: [&str; 4] = [
    "lllw iiif mmmm RrRC .... .cc. .cc. .ccC .m.. m..m xxxx .xx. ....",
    "lkko ifte moom rRrC .gg. .ss. .hh. .ss. .mm. .... xkwx xggx .m..",
    "lkko itfe moom RrRC .gg. ujju ujju .jju .mm. .... xwkx xggx ..m.",
    "wooo feee mmmm CCCC .... .jj. .jj. .jj. .m.. m..m xxxx .xx. ....",
];

const SHEET_6: [&str; 6] = [
    "lllllw iiiiif mmmmmm rrrrrC ...... .cccc. .cccc. .ccc.. ...m.. mm..mm xxxxxx .xxxx. ......",
    "lkkkwo ifffte mkkkkm rRrRrC ..gg.. CCCCCC .cccc. .ccCCC ...mm. m....m xkwwkx xxxxxx ......",
    "lkkwko ifftte mkwwkm rrRrrC .g..g. .ssss. .hhhh. .hsys. mmmmmm ...... xxxxxx xxggxx ..mm..",
    "lkwkko itttfe mkwwkm rRrRrC .g..g. uujjuu uujjuu .juuus mmmmmm ...... xxxxxx xxggxx ..mm..",
    "lwkkko iftffe mkkkkm rrrrrC ..gg.. sjjjjs sjjjjs .jjj.. ...mm. m....m xkwwkx xxxxxx ......",
    "wooooo feeeee mmmmmm CCCCCC ...... .j..j. .j..j. .j.jj. ...m.. mm..mm xxxxxx .xxxx. ......",
];

const SHEET_8: [&str; 8] = [
    ".llllll. .iiiiii. mmmmmmmm .rrrrrr. ........ ..cccc.. ..cccc.. ..cccc.. ........ mm.mm.mm xxxxxxxx ..xxxx..",
    "lwwwwwwo iffffffe mkkkkkkm rrrrrrrC ........ .CCCCCC. .cccccc. ..ccCCCC ....m... m......m xkkkkkkx .x....x.",
    "lwkkklwo ifffftfe mkwwwlkm rrRrrRrC ...gg... .syssys. .hhhhhh. ..hssys. ....mm.. ........ xxxxxxxx x..gg..x",
    "lwkklkwo ifffttfe mkwwlwkm rrrRRrrC ..g..g.. ..ssss.. ..hhhh.. ..hsss.. .mmmmmm. m......m xxxxxxxx x.g..g.x",
    "lwklkkwo iftttffe mkwlwwkm rrrRRrrC ..g..g.. .ujuuju. .ujuuju. ..juuuus .mmmmmm. m......m xkwwwlkx x.g..g.x",
    "lwlkkkwo ifftfffe mklwwwkm rrRrrRrC ...gg... .sjjjjs. .sjjjjs. ..jjjj.. ....mm.. ........ xkwwlwkx x..gg..x",
    "lwwwwwwo iffffffe mkkkkkkm rrrrrrrC ........ ..jjjj.. ..jjjj.. ..jjjj.. ....m... m......m xkkkkkkx .x....x.",
    ".oooooo. .eeeeee. mmmmmmmm .CCCCCC. ........ ..h..h.. ..h..h.. ..h..hh. ........ mm.mm.mm xxxxxxxx ..xxxx..",
];

const SHEET_12: [&str; 12] = [
    "............ ............ mmmmmmmmmmmm ............ ............ ....cccc.... ....cccc.... ....cccc.... ............ ............ xxxxxxxxxxxx ....xxxx.... ............",
    ".lllllllllw. .iiiiiiiiif. mkkkkkkkkkkm .rrrrrrrrrC. ............ ...cccccc... ...cccccc... ...cccccc... ............ .mm..mm..mm. xkkkkkkkkkkx ..xx....xx.. ............",
    ".lwwwwwwwwod .iffffffffed mkwwwwwwwwkm .rRrrrrrRrCd ............ ..CCCCCCCC.. ...cccccc... ...cccCCCCC. ......m..... .m........m. xkwwwwwwwwkx .x........x. ............",
    ".lwkkkklwwod .ifffffftfed mkwkkkklwwkm .rrRrrrRrrCd ....gggg.... ...ssssss... ...hhhhhh... ...hhssss... ......mm.... ............ xkwkkkklwwkx .x..gggg..x. ............",
    ".lwkkklwwwod .ifffffttfed mkwkkklwwwkm .rrrRrRrrrCd ...g....g... ...syssys... ...hhhhhh... ...hsssyss.. ......mmm... ............ xxxxxxxxxxxx x..g....g..x ............",
    ".lwkklwwkwod .iftffttffed mkwkklwwkwkm .rrrrRrrrrCd ...g.gg.g... ...ssssss... ....ssss.... ....sssss... ..mmmmmmmm.. .m........m. xxxxxxxxxxxx x..g.gg.g..x .....mm.....",
    ".lwklwwkkwod .ifttttfffed mkwklwwkkwkm .rrrRrRrrrCd ...g.gg.g... ..uujuujuu.. ..uujuujuu.. ....uuuj.... ..mmmmmmmm.. .m........m. xkwklwwkkwkx x..g.gg.g..x .....mm.....",
    ".lwlwwkkkwod .iffttffffed mkwlwwkkkwkm .rrRrrrRrrCd ...g....g... .uuujjjjuuu. .uuujjjjuuu. ....juuuuss. ......mmm... ............ xkwlwwkkkwkx x..g....g..x ............",
    ".lwwwkkkkwod .iffffffffed mkwwwkkkkwkm .rRrrrrrRrCd ....gggg.... .ss.jjjj.ss. .ss.jjjj.ss. ....jjjj.... ......mm.... ............ xkwwwkkkkwkx .x..gggg..x. ............",
    ".lwwwwwwwwod .iffffffffed mkwwwwwwwwkm .rrrrrrrrrCd ............ ...jjjjjj... ...jjjjjj... ....jjjj.... ......m..... .m........m. xkwwwwwwwwkx .x........x. ............",
    ".woooooooood .feeeeeeeeed mkkkkkkkkkkm .CCCCCCCCCCd ............ ...jj..jj... ...jj..jj... ...jj.jj.... ............ .mm..mm..mm. xkkkkkkkkkkx ..xx....xx.. ............",
    "..dddddddddd ..dddddddddd mmmmmmmmmmmm ..dddddddddd ............ ..hhh..hhh.. ...hh..hh... ...hhh.hhh.. ............ ............ xxxxxxxxxxxx ....xxxx.... ............",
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
        let Some(letter) = row.as_bytes().get(self as usize * (side + 1) + x) else {
            let scaled = |along: usize| (2 * along + 1) * 6 / side;
            return self.pixel(12, scaled(x), scaled(y));
        };
        Some(match letter {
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
                assert!(row.split(' ').all(|sprite| sprite.len() == sheet.len()), "{row}");
                assert_eq!(row.len(), sheet[0].len(), "{row}");
            }
        }
        assert_eq!(SHEET_12[0].split(' ').count(), Sprite::Dot as usize + 1);
    }

    #[test]
    fn shapes_differ_without_colour() {
        use Sprite::*;
        let sprites = [
            Box, BoxHome, BoxMarked, BoxBlamed, Goal, PlayerDown, Arrow, Ghost, BoxOther,
            GoalMarked, Dot,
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
