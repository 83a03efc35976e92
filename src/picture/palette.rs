//! The colours of each theme, by what they paint.

use crate::rules::Square;

/// A colour for each [`Ink`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    #[default]
    Dark,
    Light,
    HighContrast,
}

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Paper,
    Card,
    Selection,
    Text,
    Muted,
    Rule,
    Accent,
    Gold,
    Star,
    Costly,
    Danger,
    Floor,
    FloorCheck,
    Shadow,
    Grout,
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
    Other,
    Blame,
    BlameDark,
    Cap,
    Peak,
    Skin,
    Eye,
    Hair,
    Shirt,
    Sleeve,
    Overalls,
}

impl Ink {
    pub const COUNT: usize = Self::Overalls as usize + 1;

    /// The floor is chequered.
    pub fn of_floor(square: Square) -> Self {
        if (square.row ^ square.column) & 1 == 0 { Self::Floor } else { Self::FloorCheck }
    }

    /// Its red, green and blue in `theme`.
    pub fn rgb(self, theme: Theme) -> [u8; 3] {
        let [_, rgb @ ..] = SWATCHES[self as usize].1[theme as usize].to_be_bytes();
        rgb
    }

    /// Whether a pixel of this ink is lit when all there is is lit or unlit.
    pub fn shows_without_colour(self) -> bool {
        SWATCHES[self as usize].2
    }
}

/// Each ink, in order: in the dark, light and high-contrast themes, and whether it shows without colour.
#[rustfmt::skip]
const SWATCHES: [(Ink, [u32; 3], bool); Ink::COUNT] = [
    (Ink::Paper,      [0x14161d, 0xf7f4ec, 0x000000], false),
    (Ink::Card,       [0x1f232e, 0xebe6d9, 0x000000], false),
    (Ink::Selection,  [0x323a4e, 0xd9d2bf, 0x0000af], false),
    (Ink::Text,       [0xe6e9f0, 0x262a33, 0xffffff], true),
    (Ink::Muted,      [0x8d94a8, 0x666a75, 0xd0d0d0], true),
    (Ink::Rule,       [0x454c61, 0xb8b2a2, 0x9e9e9e], true),
    (Ink::Accent,     [0x5fd7b0, 0x00785f, 0x00ffff], true),
    (Ink::Gold,       [0xffd75f, 0xa86800, 0xffff00], true),
    (Ink::Star,       [0xffc93c, 0xf2ac1c, 0xffff00], true),
    (Ink::Costly,     [0xffa05f, 0xc04a00, 0xffaf00], true),
    (Ink::Danger,     [0xff6b73, 0xc4202f, 0xff5f5f], true),
    (Ink::Floor,      [0x262a35, 0xe8e1cf, 0x000000], false),
    (Ink::FloorCheck, [0x2b303c, 0xe1d9c4, 0x121212], false),
    (Ink::Shadow,     [0x1c1f28, 0xcbc2ab, 0x000000], false),
    (Ink::Grout,      [0x1e212b, 0xd2c9b1, 0x303030], false),
    (Ink::WallRim,    [0x8e99b8, 0xb0bbd0, 0xeeeeee], true),
    (Ink::Wall,       [0x6a7596, 0x8e9bb5, 0xbcbcbc], true),
    (Ink::WallJoint,  [0x5a6483, 0x7d89a4, 0xa8a8a8], true),
    (Ink::WallFront,  [0x454d68, 0x66718c, 0x808080], true),
    (Ink::WallFoot,   [0x363c52, 0x535d76, 0x626262], true),
    (Ink::Goal,       [0x5fd7b0, 0x0f9a7a, 0x00ffff], true),
    (Ink::WoodLight,  [0xf2c27e, 0xeab062, 0xffd787], true),
    (Ink::Wood,       [0xd99a4e, 0xcf8a38, 0xffaf00], true),
    (Ink::WoodDark,   [0xa96c30, 0x96591f, 0xd78700], true),
    (Ink::WoodInset,  [0x82501f, 0x7a4716, 0x000000], false),
    (Ink::HomeLight,  [0x86e6bd, 0x5fd0a0, 0x87ff87], true),
    (Ink::Home,       [0x35ac80, 0x23a070, 0x00d700], true),
    (Ink::HomeDark,   [0x1f7a5c, 0x146b4c, 0x00af00], true),
    (Ink::Tick,       [0xf4fff9, 0xffffff, 0x000000], false),
    (Ink::Mark,       [0xffe45f, 0x8a3ffc, 0xff5fff], true),
    (Ink::Other,      [0xc792ff, 0x0087af, 0xafafff], true),
    (Ink::Blame,      [0xf0565f, 0xe0434e, 0xff0000], true),
    (Ink::BlameDark,  [0x5f1620, 0x5f1018, 0x000000], false),
    (Ink::Cap,        [0xef5b62, 0xdc3b45, 0xff5f5f], true),
    (Ink::Peak,       [0xb83a48, 0xa02531, 0xff0000], true),
    (Ink::Skin,       [0xffd7b0, 0xe8a878, 0xffd7af], true),
    (Ink::Eye,        [0x2a1c1c, 0x2a1c1c, 0x000000], false),
    (Ink::Hair,       [0x94603c, 0x5f3a20, 0xaf5f00], true),
    (Ink::Shirt,      [0xeef1f8, 0x3a4256, 0xffffff], true),
    (Ink::Sleeve,     [0xeef1f8, 0xffffff, 0xffffff], true),
    (Ink::Overalls,   [0x4f9bff, 0x2a6fdb, 0x5fafff], true),
];

#[test]
fn swatches_are_in_the_order_of_the_inks() {
    for (index, swatch) in SWATCHES.iter().enumerate() {
        assert_eq!(swatch.0 as usize, index);
    }
}
