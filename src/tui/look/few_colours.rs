//! The inks on terminals that lack true colour.

use ratatui::style::Color::{
    self, Black, Blue, Cyan, Gray, Green, LightBlue, LightCyan, LightGreen, LightMagenta, LightRed,
    LightYellow, Magenta, Red, White, Yellow,
};

use crate::picture::Ink;

/// One ink: in 256 colours for the dark, light and high-contrast themes, where the nearest would
/// often change the hue; and in 16 colours on black and on white.
pub struct Substitute(pub Ink, pub [u8; 3], pub [Color; 2]);

/// In the order of [`Ink`]. The 16 colours avoid dark grey, which many palettes make invisible.
#[rustfmt::skip]
pub const SUBSTITUTES: [Substitute; Ink::COUNT] = [
    Substitute(Ink::Paper,      [233, 231,  16], [Black, White]),
    Substitute(Ink::Card,       [234, 255,  16], [Black, White]),
    Substitute(Ink::Selection,  [237, 252,  19], [Black, White]),
    Substitute(Ink::Text,       [254, 235, 231], [White, Black]),
    Substitute(Ink::Muted,      [246, 242, 252], [Gray, Black]),
    Substitute(Ink::Rule,       [239, 249, 247], [Blue, Blue]),
    Substitute(Ink::Accent,     [ 79,  29,  51], [LightCyan, Blue]),
    Substitute(Ink::Gold,       [221, 130, 226], [LightYellow, Magenta]),
    Substitute(Ink::Star,       [220, 214, 226], [LightYellow, Yellow]),
    Substitute(Ink::Costly,     [215, 166, 214], [Yellow, Magenta]),
    Substitute(Ink::Danger,     [203, 160, 203], [LightRed, Red]),
    Substitute(Ink::Floor,      [235, 255,  16], [Black, White]),
    Substitute(Ink::FloorCheck, [236, 254, 233], [Black, White]),
    Substitute(Ink::Shadow,     [234, 251,  16], [Black, White]),
    Substitute(Ink::Grout,      [234, 251,  16], [Black, White]),
    Substitute(Ink::WallRim,    [146, 153, 255], [LightBlue, LightBlue]),
    Substitute(Ink::Wall,       [103, 110, 250], [Blue, Blue]),
    Substitute(Ink::WallJoint,  [ 60,  67, 248], [LightBlue, LightBlue]),
    Substitute(Ink::WallFront,  [ 60,  67, 244], [Blue, Blue]),
    Substitute(Ink::WallFoot,   [239,  60, 241], [Blue, Blue]),
    Substitute(Ink::Goal,       [ 79,  30,  51], [LightCyan, Green]),
    Substitute(Ink::WoodLight,  [222, 222, 222], [LightYellow, Yellow]),
    Substitute(Ink::Wood,       [179, 179, 214], [Yellow, Yellow]),
    Substitute(Ink::WoodDark,   [130, 130, 172], [Yellow, Yellow]),
    Substitute(Ink::WoodInset,  [ 94,  94,  16], [Black, Black]),
    Substitute(Ink::HomeLight,  [121,  79, 120], [LightGreen, Green]),
    Substitute(Ink::Home,       [ 36,  35,  40], [Green, Green]),
    Substitute(Ink::HomeDark,   [ 29,  29,  34], [Green, Green]),
    Substitute(Ink::Tick,       [231, 231,  16], [Black, Black]),
    Substitute(Ink::Mark,       [227,  93, 207], [LightMagenta, Magenta]),
    Substitute(Ink::Other,      [177,  31, 147], [LightBlue, Cyan]),
    Substitute(Ink::Blame,      [203, 167, 196], [LightRed, Red]),
    Substitute(Ink::BlameDark,  [ 52,  52,  16], [Black, Black]),
    Substitute(Ink::Cap,        [203, 160, 203], [LightRed, Red]),
    Substitute(Ink::Peak,       [124, 124, 196], [Red, Red]),
    Substitute(Ink::Skin,       [223, 216, 223], [White, Yellow]),
    Substitute(Ink::Eye,        [234, 234,  16], [Black, Black]),
    Substitute(Ink::Hair,       [ 94,  94, 130], [Yellow, Black]),
    Substitute(Ink::Shirt,      [255, 238, 231], [White, Black]),
    Substitute(Ink::Sleeve,     [255, 231, 231], [White, White]),
    Substitute(Ink::Overalls,   [ 75,  26,  75], [Cyan, Cyan]),
];

#[test]
fn substitutes_are_in_the_order_of_the_inks() {
    for (index, substitute) in SUBSTITUTES.iter().enumerate() {
        assert_eq!(substitute.0 as usize, index);
    }
}
