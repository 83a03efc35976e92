//! The colours of each theme, by what they paint.

use ratatui::style::Color::{
    self, Black, Blue, Cyan, Gray, Green, LightBlue, LightCyan, LightGreen, LightMagenta, LightRed,
    LightYellow, Magenta, Red, White, Yellow,
};

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Card,
    Selection,
    Text,
    Muted,
    Rule,
    Accent,
    Gold,
    Costly,
    Danger,
    Floor,
    FloorCheck,
    Shadow,
    WallRim,
    Wall,
    WallJoint,
    WallFront,
    WallFoot,
    Goal,
    WoodLight,
    Wood,
    WoodDark,
    WoodInset,
    HomeLight,
    Home,
    HomeDark,
    Tick,
    Mark,
    Blame,
    BlameDark,
    Cap,
    Peak,
    Skin,
    Eye,
    Hair,
    Shirt,
    Overalls,
}

/// One ink: in the dark, light and high-contrast themes; the same in 256 colours, where the nearest
/// would often change the hue; whether it shows without colour; and in 16 colours on black and white.
pub struct Swatch(pub Ink, pub [u32; 3], pub [u8; 3], pub bool, pub [Color; 2]);

/// In the order of [`Ink`]. The 16 colours avoid dark grey, which many palettes make invisible.
#[rustfmt::skip]
pub const SWATCHES: [Swatch; 37] = [
    Swatch(Ink::Paper,      [0x14161d, 0xf7f4ec, 0x000000], [233, 231,  16], false, [Black, White]),
    Swatch(Ink::Card,       [0x1f232e, 0xebe6d9, 0x000000], [234, 255,  16], false, [Black, White]),
    Swatch(Ink::Selection,  [0x323a4e, 0xd9d2bf, 0x0000af], [237, 252,  19], false, [Black, White]),
    Swatch(Ink::Text,       [0xe6e9f0, 0x262a33, 0xffffff], [254, 235, 231], true,  [White, Black]),
    Swatch(Ink::Muted,      [0x8d94a8, 0x666a75, 0xd0d0d0], [246, 242, 252], true,  [Gray, Black]),
    Swatch(Ink::Rule,       [0x454c61, 0xb8b2a2, 0x9e9e9e], [239, 249, 247], true,  [Blue, Blue]),
    Swatch(Ink::Accent,     [0x5fd7b0, 0x00785f, 0x00ffff], [ 79,  29,  51], true,  [LightCyan, Blue]),
    Swatch(Ink::Gold,       [0xffd75f, 0xa86800, 0xffff00], [221, 130, 226], true,  [LightYellow, Magenta]),
    Swatch(Ink::Costly,     [0xffa05f, 0xc04a00, 0xffaf00], [215, 166, 214], true,  [Yellow, Magenta]),
    Swatch(Ink::Danger,     [0xff6b73, 0xc4202f, 0xff5f5f], [203, 160, 203], true,  [LightRed, Red]),
    Swatch(Ink::Floor,      [0x262a35, 0xe8e1cf, 0x000000], [235, 255,  16], false, [Black, White]),
    Swatch(Ink::FloorCheck, [0x2b303c, 0xe1d9c4, 0x121212], [236, 254, 233], false, [Black, White]),
    Swatch(Ink::Shadow,     [0x1c1f28, 0xcbc2ab, 0x000000], [234, 251,  16], false, [Black, White]),
    Swatch(Ink::WallRim,    [0x8e99b8, 0xb0bbd0, 0xeeeeee], [146, 153, 255], true,  [LightBlue, LightBlue]),
    Swatch(Ink::Wall,       [0x6a7596, 0x8e9bb5, 0xbcbcbc], [103, 110, 250], true,  [Blue, Blue]),
    Swatch(Ink::WallJoint,  [0x5a6483, 0x7d89a4, 0xa8a8a8], [ 60,  67, 248], true,  [LightBlue, LightBlue]),
    Swatch(Ink::WallFront,  [0x454d68, 0x66718c, 0x808080], [ 60,  67, 244], true,  [Blue, Blue]),
    Swatch(Ink::WallFoot,   [0x363c52, 0x535d76, 0x626262], [239,  60, 241], true,  [Blue, Blue]),
    Swatch(Ink::Goal,       [0x5fd7b0, 0x0f9a7a, 0x00ffff], [ 79,  30,  51], true,  [LightCyan, Green]),
    Swatch(Ink::WoodLight,  [0xf2c27e, 0xeab062, 0xffd787], [222, 222, 222], true,  [LightYellow, Yellow]),
    Swatch(Ink::Wood,       [0xd99a4e, 0xcf8a38, 0xffaf00], [179, 179, 214], true,  [Yellow, Yellow]),
    Swatch(Ink::WoodDark,   [0xa96c30, 0x96591f, 0xd78700], [130, 130, 172], true,  [Yellow, Yellow]),
    Swatch(Ink::WoodInset,  [0x82501f, 0x7a4716, 0x000000], [ 94,  94,  16], false, [Black, Black]),
    Swatch(Ink::HomeLight,  [0x86e6bd, 0x5fd0a0, 0x87ff87], [121,  79, 120], true,  [LightGreen, Green]),
    Swatch(Ink::Home,       [0x35ac80, 0x23a070, 0x00d700], [ 36,  35,  40], true,  [Green, Green]),
    Swatch(Ink::HomeDark,   [0x1f7a5c, 0x146b4c, 0x00af00], [ 29,  29,  34], true,  [Green, Green]),
    Swatch(Ink::Tick,       [0xf4fff9, 0xffffff, 0x000000], [231, 231,  16], false, [Black, Black]),
    Swatch(Ink::Mark,       [0xffe45f, 0x8a3ffc, 0xff5fff], [227,  93, 207], true,  [LightMagenta, Magenta]),
    Swatch(Ink::Blame,      [0xf0565f, 0xe0434e, 0xff0000], [203, 167, 196], true,  [LightRed, Red]),
    Swatch(Ink::BlameDark,  [0x5f1620, 0x5f1018, 0x000000], [ 52,  52,  16], false, [Black, Black]),
    Swatch(Ink::Cap,        [0xef5b62, 0xdc3b45, 0xff5f5f], [203, 160, 203], true,  [LightRed, Red]),
    Swatch(Ink::Peak,       [0xb83a48, 0xa02531, 0xff0000], [124, 124, 196], true,  [Red, Red]),
    Swatch(Ink::Skin,       [0xffd7b0, 0xe8a878, 0xffd7af], [223, 216, 223], true,  [White, Yellow]),
    Swatch(Ink::Eye,        [0x2a1c1c, 0x2a1c1c, 0x000000], [234, 234,  16], false, [Black, Black]),
    Swatch(Ink::Hair,       [0x94603c, 0x5f3a20, 0xaf5f00], [ 94,  94, 130], true,  [Yellow, Black]),
    Swatch(Ink::Shirt,      [0xeef1f8, 0x3a4256, 0xffffff], [255, 238, 231], true,  [White, Black]),
    Swatch(Ink::Overalls,   [0x4f9bff, 0x2a6fdb, 0x5fafff], [ 75,  26,  75], true,  [Cyan, Cyan]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swatches_are_in_the_order_of_the_inks() {
        for (index, swatch) in SWATCHES.iter().enumerate() {
            assert_eq!(swatch.0 as usize, index);
        }
    }
}
