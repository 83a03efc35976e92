//! What stands on a square. Each drawing keeps within its square.

use super::marks;
use super::pen::{Pen, Point, Tint};
use crate::picture::palette::Ink;
use crate::picture::scene::Figure;
use crate::rules::Direction::{self, Down, Left, Right, Up};

/// The line round each part of the player.
const LINE: Ink = Ink::Eye;

/// All that decides how a figure looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub figure: Figure,
    pub is_on_goal: bool,
    pub pose: Pose,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// How far the legs are apart, from -2 to 2.
    pub stride: i8,
    pub arms: Arms,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Arms {
    #[default]
    Swinging,
    Pushing,
    Cheering,
}

pub fn draw(Sprite { figure, is_on_goal, pose }: Sprite, pen: &mut Pen) {
    let mut marked_box = |ink: Ink, emblem: &dyn Fn(&mut Pen)| {
        crate_of(pen, ink, ink.lit(-0.68));
        emblem(pen);
        if is_on_goal {
            home_badge(pen.pointing(Right));
        }
    };
    match figure {
        Figure::BoxMarked => marked_box(Ink::Mark, &|pen| {
            let diamond = [(50., 27.), (66., 43.), (50., 59.), (34., 43.)];
            pen.line(&diamond).close().fill_edged(Ink::Mark.lit(0.5), Ink::Mark.lit(0.5));
        }),
        Figure::BoxOther => marked_box(Ink::Other, &|pen| {
            pen.disc((50., 43.), 14.).stroke(8., Ink::Other.lit(0.6));
        }),
        Figure::BoxBlamed => marked_box(Ink::Blame, &|pen| {
            pen.line(&[(37., 30.), (63., 56.)]).line(&[(63., 30.), (37., 56.)]);
            pen.stroke(10., Ink::Blame.lit(0.8));
        }),
        Figure::BoxWithArrow(direction, ink) => marked_box(ink, &|pen| {
            let (x, y) = match direction {
                Left | Right => (50., 43.),
                Up => (57., 50.),
                Down => (43., 50.),
            };
            marks::arrow(pen.pointing(direction), (x, y), 0.72).fill(ink.lit(0.5));
        }),
        Figure::Box => wooden_box(pen),
        Figure::BoxHome => {
            crate_of(pen, Ink::Home, Ink::HomeDark.into());
            let width = pen.at_least(1.5, 10.);
            pen.line(&[(35., 47.), (46., 58.), (66., 34.)]).stroke(width, Ink::HomeDark.lit(-0.3));
            pen.line(&[(35., 44.), (46., 55.), (66., 31.)]).stroke(width, Ink::Home.lit(0.93));
        }
        Figure::Player(facing) => player(pen, facing, pose),
        Figure::GoalMarked => marks::marked_goal(pen),
        Figure::Arrow(direction) => {
            marks::arrow(pen.pointing(direction), (50., 50.), 1.).fill_edged(Ink::Mark, Ink::Floor);
        }
        Figure::Ghost => marks::ghost(pen),
        Figure::Dot => pen.disc((51., 51.), 10.).fill_edged(Ink::Mark, Ink::Floor),
    }
}

/// A box with a frame in `ink` round a sunken `panel`, and a front below.
fn crate_of(pen: &mut Pen, ink: Ink, panel: Tint) {
    let line = pen.whole(2.);
    let inside =
        |[left, top, right, bottom]: [f32; 4]| [left + line, top + line, right - line, bottom];
    pen.rect([10., 14., 100., 100.], 14.).fill(Ink::Eye.faded(0.3));
    pen.rect([5., 3., 95., 96.], 11.).fill(ink.lit(-0.68));
    pen.rect(inside([5., 3., 95., 96. - line]), 9.).fill(ink.lit(-0.38));
    if pen.is_large() {
        for x in [22., 78. - line] {
            pen.rect([x, 80., x + line, 96. - line], 0.);
        }
        pen.fill(ink.lit(-0.55));
    }
    pen.rect(inside([5., 3., 95., 81.]), 9.).fill(ink.lit(0.4));
    pen.rect(inside([5., 3. + line, 95., 81.]), 9.).fill(ink);
    pen.rect([21., 18., 79., 68. + line], 4.).fill(ink.lit(0.3));
    pen.rect([21., 18., 79., 68.], 4.).fill(panel);
    pen.rect([21., 18., 79., 23.], 3.).fill(Ink::Eye.faded(0.3));
    if pen.is_large() {
        for nail in [(14., 13.), (86., 13.), (14., 73.), (86., 73.)] {
            pen.disc(nail, 2.4);
        }
        pen.fill(ink.lit(-0.5));
    }
}

fn wooden_box(pen: &mut Pen) {
    crate_of(pen, Ink::Wood, Ink::WoodDark.into());
    if pen.is_large() {
        for x in [35., 49.5, 64.] {
            let line = pen.whole(1.5);
            pen.rect([x, 18., x + line, 68.], 0.);
        }
        pen.fill(Ink::WoodDark.lit(-0.3));
    }
    let brace = |drop: f32| [(15., 71. + drop), (85., 13. + drop)];
    pen.rect([21., 18., 79., 68.], 3.).within(|pen| {
        pen.line(&brace(4.)).stroke(16., Ink::Eye.faded(0.35));
        pen.line(&brace(0.)).stroke(15., Ink::Wood.lit(0.35));
        pen.line(&brace(1.5)).stroke(12.5, Ink::Wood);
    });
}

/// Tells that a box in another colour is on a goal.
fn home_badge(pen: &mut Pen) {
    pen.disc((80., 19.), 16.).fill_edged(Ink::Home, Ink::HomeDark.lit(-0.5));
    pen.line(&[(72., 20.), (78., 26.), (88., 13.)]).stroke(5., Ink::Home.lit(0.93));
}

fn player(pen: &mut Pen, facing: Direction, pose: Pose) {
    pen.oval((52., 90.), 28., 8.).fill(Ink::Eye.faded(0.32));
    match facing {
        _ if pose.arms == Arms::Cheering => from_the_front_or_back(pen, Down, pose),
        Up | Down => from_the_front_or_back(pen, facing, pose),
        Left | Right => from_the_side(pen.pointing(facing), pose),
    }
}

fn from_the_front_or_back(pen: &mut Pen, facing: Direction, pose: Pose) {
    let stride = f32::from(pose.stride);
    // Each side is the other's mirror image, half a step later.
    let both_sides = |pen: &mut Pen, draw: &dyn Fn(&mut Pen, f32)| {
        draw(pen.pointing(Left), stride);
        draw(pen.pointing(Right), -stride);
    };
    let arms = |pen: &mut Pen| {
        both_sides(pen, &|pen, swing| {
            let hand = match (pose.arms, facing) {
                (Arms::Swinging, _) => (76., 75. + 2.5 * swing),
                (Arms::Pushing, Up) => (81., 22.),
                (Arms::Pushing, _) => (74., 89.),
                (Arms::Cheering, _) => (87., 35.),
            };
            arm(pen, (67., 61.), hand);
        });
    };
    both_sides(pen, &|pen, swing| {
        let foot = 88. - 3. * swing.max(0.);
        pen.rect([52., 72., 65., foot], 3.).fill_edged(Ink::Overalls.lit(-0.2), LINE);
        pen.rect([52., foot - 3., 69., foot + 6.], 6.).fill_edged(Ink::Hair.lit(-0.2), LINE);
    });
    let is_reaching_down = pose.arms == Arms::Pushing && facing == Down;
    if !is_reaching_down {
        arms(pen);
    }
    pen.rect([32., 52., 68., 80.], 11.).fill_edged(Ink::Sleeve, LINE);
    pen.rect([32., 69., 68., 80.], 7.).rect([39., 62., 61., 75.], 3.);
    pen.rect([38., 54., 44., 70.], 0.).rect([56., 54., 62., 70.], 0.).fill(Ink::Overalls);
    if is_reaching_down {
        arms(pen);
    }
    pen.disc((26., 41.), 5.).disc((74., 41.), 5.).fill_edged(Ink::Skin.lit(-0.08), LINE);
    let is_seen_from_behind = facing == Up;
    let head = if is_seen_from_behind { Ink::Hair } else { Ink::Skin };
    pen.rect([27., 16., 73., 58.], 22.).fill_edged(head, LINE);
    if is_seen_from_behind {
        pen.line(&[(25., 36.)]).bend((23., 6.), (50., 6.)).bend((77., 6.), (75., 36.));
        pen.bend((50., 44.), (25., 36.)).close().fill_edged(Ink::Cap, LINE);
        pen.line(&[(43., 39.)]).bend((50., 24.), (57., 39.)).close().fill(Ink::Hair);
        return shine(pen, 34.);
    }
    if pen.is_large() {
        pen.disc((42., 66.), 2.).disc((58., 66.), 2.).fill(Ink::Gold);
        pen.oval((34., 48.), 4.5, 3.).oval((66., 48.), 4.5, 3.).fill(Ink::Cap.faded(0.35));
        pen.line(&[(45., 49.)]);
        match pose.arms {
            Arms::Cheering => {
                pen.bend((50., 60.), (55., 49.)).close().fill_edged(Ink::Peak, Ink::Peak)
            }
            _ => pen.bend((50., 54.), (55., 49.)).stroke(2., LINE),
        }
    }
    eye(pen, (40., 41.5));
    eye(pen, (60., 41.5));
    pen.line(&[(26., 29.)]).bend((26., 5.), (50., 5.)).bend((74., 5.), (74., 29.));
    pen.close().fill_edged(Ink::Cap, LINE);
    pen.line(&[(23., 29.)]).bend((50., 17.), (77., 29.)).bend((50., 37.), (23., 29.));
    pen.close().fill_edged(Ink::Peak, LINE);
    shine(pen, 35.);
}

/// The player faces right, and leans into a push.
fn from_the_side(pen: &mut Pen, pose: Pose) {
    let stride = f32::from(pose.stride);
    let is_pushing = pose.arms == Arms::Pushing;
    let lean = if is_pushing { 8. } else { 0. };
    let hand = |swing: f32, rise: f32| match is_pushing {
        true => (91., 65. - rise),
        false => (49. + 7. * swing, 76. - swing.abs()),
    };
    let leg = |pen: &mut Pen, step: f32, light: f32| {
        let foot = 49. + step;
        pen.line(&[(49. + lean / 2., 75.), (foot, 86.)]);
        pen.stroke_edged(13., Ink::Overalls.lit(light), LINE);
        pen.rect([foot - 7., 85., foot + 13., 94.], 6.).fill_edged(Ink::Hair.lit(light), LINE);
    };
    let apart = if pose.stride == 0 { 3. + lean } else { 7. * stride };
    arm(pen, (50. + lean, 60.), hand(stride, 7.));
    leg(pen, apart, -0.35);
    leg(pen, -apart, -0.15);
    let [left, right] = [35. + lean * 0.7, 64. + lean * 0.7];
    pen.rect([left, 52., right, 80.], 11.).fill_edged(Ink::Sleeve, LINE);
    pen.rect([left, 68., right, 80.], 7.).rect([right - 9., 58., right, 74.], 2.);
    pen.fill(Ink::Overalls);
    arm(pen, (48. + lean, 63.), hand(-stride, -2.));

    let x = |x: f32| x + lean;
    pen.rect([x(28.), 16., x(73.), 58.], 22.).disc((x(73.), 44.), 4.).fill_edged(Ink::Skin, LINE);
    pen.line(&[(x(47.), 28.), (x(28.), 28.)]).bend((x(26.), 52.), (x(38.), 54.));
    pen.bend((x(46.), 46.), (x(47.), 28.)).fill(Ink::Hair);
    pen.disc((x(44.), 43.), 4.5).fill(Ink::Skin.lit(-0.08));
    if pen.is_large() {
        pen.oval((x(56.), 49.), 4.5, 3.).fill(Ink::Cap.faded(0.35));
        pen.line(&[(x(63.), 51.)]).bend((x(65.), 53.), (x(68.), 52.)).stroke(2., LINE);
    }
    eye(pen, (x(62.), 41.));
    pen.rect([x(55.), 25., x(88.), 32.], 5.).fill_edged(Ink::Peak, LINE);
    pen.line(&[(x(26.), 32.)]).bend((x(25.), 6.), (x(49.), 6.)).bend((x(71.), 6.), (x(72.), 28.));
    pen.close().fill_edged(Ink::Cap, LINE);
    shine(pen, x(34.));
}

fn arm(pen: &mut Pen, shoulder: Point, hand: Point) {
    pen.line(&[shoulder, hand]).stroke_edged(9., Ink::Sleeve, LINE);
    pen.disc(hand, 5.5).fill_edged(Ink::Skin, LINE);
}

fn eye(pen: &mut Pen, (x, y): Point) {
    let width = pen.at_least(0.7, 3.2);
    pen.oval((x, y), width, 4.6).fill(Ink::Eye);
    if pen.is_large() {
        pen.disc((x - 0.8, y - 1.8), 1.3).fill(Ink::Eye.lit(1.));
    }
}

/// The light on the cap.
fn shine(pen: &mut Pen, left: f32) {
    pen.line(&[(left, 18.)])
        .bend((left + 3., 11.), (left + 12., 11.))
        .stroke(3.5, Ink::Cap.lit(0.45));
}
