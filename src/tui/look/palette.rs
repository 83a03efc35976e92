//! The colours of each theme, by what they paint.

use ratatui::style::Color::{
    self, Black, Blue, Cyan, Gray, Green, LightBlue, LightCyan, LightGreen, LightRed, LightYellow,
    Magenta, Red, White, Yellow,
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

/// One ink in every theme: dark, light and high contrast; then in 16 colours on black and on
/// white; then whether it shows where there is no colour.
pub struct Swatch(pub Ink, pub [u32; 3], pub [Color; 2], pub bool);

/// In the order of [`Ink`]. The 16 colours avoid dark grey, which many palettes make invisible.
#[rustfmt::skip]
pub const SWATCHES: [Swatch; 37] = [
    Swatch(Ink::Paper,      [0x14161d, 0xf7f4ec, 0x000000], [Black, White],        false),
    Swatch(Ink::Card,       [0x1f232e, 0xebe6d9, 0x000000], [Black, White],        false),
    Swatch(Ink::Selection,  [0x323a4e, 0xd9d2bf, 0x0000af], [Black, White],        false),
    Swatch(Ink::Text,       [0xe6e9f0, 0x262a33, 0xffffff], [White, Black],        true),
    Swatch(Ink::Muted,      [0x8d94a8, 0x666a75, 0xd0d0d0], [Gray, Black],         true),
    Swatch(Ink::Rule,       [0x454c61, 0xb8b2a2, 0x9e9e9e], [Blue, Blue],          true),
    Swatch(Ink::Accent,     [0x5fd7b0, 0x00785f, 0x00ffff], [LightCyan, Blue],     true),
    Swatch(Ink::Gold,       [0xffd75f, 0xa86800, 0xffff00], [LightYellow, Magenta], true),
    Swatch(Ink::Costly,     [0xffa05f, 0xc04a00, 0xffaf00], [Yellow, Magenta],     true),
    Swatch(Ink::Danger,     [0xff6b73, 0xc4202f, 0xff5f5f], [LightRed, Red],       true),
    Swatch(Ink::Floor,      [0x262a35, 0xe8e1cf, 0x000000], [Black, White],        false),
    Swatch(Ink::FloorCheck, [0x2b303c, 0xe1d9c4, 0x121212], [Black, White],        false),
    Swatch(Ink::Shadow,     [0x1c1f28, 0xcbc2ab, 0x000000], [Black, White],        false),
    Swatch(Ink::WallRim,    [0x8e99b8, 0xb0bbd0, 0xeeeeee], [LightBlue, LightBlue], true),
    Swatch(Ink::Wall,       [0x6a7596, 0x8e9bb5, 0xbcbcbc], [Blue, Blue],          true),
    Swatch(Ink::WallJoint,  [0x5a6483, 0x7d89a4, 0xa8a8a8], [Blue, Blue],          true),
    Swatch(Ink::WallFront,  [0x454d68, 0x66718c, 0x808080], [Blue, Blue],          true),
    Swatch(Ink::WallFoot,   [0x363c52, 0x535d76, 0x626262], [Blue, Blue],          true),
    Swatch(Ink::Goal,       [0x5fd7b0, 0x0f9a7a, 0x00ffff], [LightCyan, Green],    true),
    Swatch(Ink::WoodLight,  [0xf2c27e, 0xeab062, 0xffd787], [LightYellow, Yellow], true),
    Swatch(Ink::Wood,       [0xd99a4e, 0xcf8a38, 0xffaf00], [Yellow, Yellow],      true),
    Swatch(Ink::WoodDark,   [0xa96c30, 0x96591f, 0xd78700], [Yellow, Yellow],      true),
    Swatch(Ink::WoodInset,  [0x82501f, 0x7a4716, 0x000000], [Black, Black],        false),
    Swatch(Ink::HomeLight,  [0x86e6bd, 0x5fd0a0, 0x87ff87], [LightGreen, Green],   true),
    Swatch(Ink::Home,       [0x35ac80, 0x23a070, 0x00d700], [Green, Green],        true),
    Swatch(Ink::HomeDark,   [0x1f7a5c, 0x146b4c, 0x00af00], [Green, Green],        true),
    Swatch(Ink::Tick,       [0xf4fff9, 0xffffff, 0x000000], [Black, Black],        false),
    Swatch(Ink::Mark,       [0xffe45f, 0x8a3ffc, 0xff5fff], [Magenta, Magenta],    true),
    Swatch(Ink::Blame,      [0xf0565f, 0xe0434e, 0xff0000], [LightRed, Red],       true),
    Swatch(Ink::BlameDark,  [0x5f1620, 0x5f1018, 0x000000], [Black, Black],        false),
    Swatch(Ink::Cap,        [0xef5b62, 0xdc3b45, 0xff5f5f], [LightRed, Red],       true),
    Swatch(Ink::Peak,       [0xb83a48, 0xa02531, 0xff0000], [Red, Red],            true),
    Swatch(Ink::Skin,       [0xffd7b0, 0xe8a878, 0xffd7af], [White, Yellow],       true),
    Swatch(Ink::Eye,        [0x2a1c1c, 0x2a1c1c, 0x000000], [Black, Black],        false),
    Swatch(Ink::Hair,       [0x94603c, 0x5f3a20, 0xaf5f00], [Yellow, Black],       true),
    Swatch(Ink::Shirt,      [0xeef1f8, 0x3a4256, 0xffffff], [White, Black],        true),
    Swatch(Ink::Overalls,   [0x4f9bff, 0x2a6fdb, 0x5fafff], [Cyan, Cyan],          true),
];

/// The nearest of the 240 colours that all 256-colour terminals agree on.
pub fn nearest_indexed(rgb: u32) -> Color {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let channels = |index: u8| match index {
        232.. => [8 + 10 * (index - 232); 3],
        _ => [36, 6, 1].map(|place| LEVELS[usize::from((index - 16) / place % 6)]),
    };
    let [_, wanted @ ..] = rgb.to_be_bytes();
    let distance = |&index: &u8| -> u32 {
        let gaps = channels(index).into_iter().zip(wanted).map(|(a, b)| u32::from(a.abs_diff(b)));
        gaps.map(|gap| gap * gap).sum()
    };
    Color::Indexed((16..=255).min_by_key(distance).unwrap_or(16))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swatches_are_in_the_order_of_the_inks() {
        for (index, swatch) in SWATCHES.iter().enumerate() {
            assert_eq!(swatch.0 as usize, index);
        }
    }

    #[test]
    fn a_colour_of_the_cube_or_the_grey_ramp_is_found_exactly() {
        assert_eq!(nearest_indexed(0xffaf00), Color::Indexed(214));
        assert_eq!(nearest_indexed(0x121212), Color::Indexed(233));
    }
}
