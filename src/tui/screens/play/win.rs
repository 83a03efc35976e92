//! The card of a won level: its stars, how it went, and what would earn more.

use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

use super::panel;
use crate::coach::Par;
use crate::game::{Manner, Stars};
use crate::picture::Ink;
use crate::rules::Metric;
use crate::session::{Copied, NewLevel, Play, Win};
use crate::tui::board::stars;
use crate::tui::context::Context;
use crate::tui::keys::Action;
use crate::tui::widgets::figure::Figure;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::regions::split_top;
use crate::words;

const IDEA_LINES: usize = 3;

/// It takes the place of the panel, so that the finished board stays in view.
pub fn draw(win: Win, area: Rect, cx: &Context, page: &mut Page) {
    let play = &cx.session.play;
    let mut lines = vec![title(play, win, 13, page), Line::default()];
    lines.extend(figures(play, page).map(|figure| figure.line(area.width, page)));
    lines.push(Line::default());
    lines.extend(win.new_best.then(|| page.strong("A new best!", Ink::Gold).into()));
    lines.extend(page.paragraph(&remark(win, cx), area.width, Ink::Text));
    // The card is placed without the idea, which comes a moment later and must not move it.
    let height = lines.len() + IDEA_LINES;
    if let Some(idea) = play.coach.ideas().first().filter(|idea| idea.surprises) {
        lines.push(Line::default());
        lines.extend(page.paragraph(
            &format!("The idea: {}.", idea.motif.name()),
            area.width,
            Ink::Gold,
        ));
    }

    let has_room = usize::from(area.height) >= height + usize::from(stars::HEIGHT);
    let large = earned(play, win).filter(|_| has_room && !page.look.ascii);
    let above = if large.is_some() { stars::HEIGHT } else { 0 };
    let card = area.centered_vertically(Constraint::Length(height as u16 + above));
    let (top, rest) = split_top(card, above);
    large.into_iter().for_each(|earned| stars::draw(earned, top, page));
    page.write_lines(rest, lines);
}

/// The word for the win, and its stars from `column` on.
pub fn title(play: &Play, win: Win, column: usize, page: &Page) -> Line<'static> {
    let word = if win.watched { "Watched" } else { "Solved" };
    let mut title = Line::from(page.strong(word, Ink::Accent));
    if let Some(earned) = earned(play, win) {
        title.push_span(" ".repeat(column.saturating_sub(word.len()).max(1)));
        title.extend(page.stars(earned));
    }
    title
}

pub fn earned(play: &Play, win: Win) -> Option<Stars> {
    let (pushes, par) = (play.game().pushes(), play.coach.par().and_then(Par::proven));
    play.has_stars().then(|| Stars::earned(pushes, par, win.manner))
}

/// What the coach counts comes first, with its par.
fn figures(play: &Play, page: &Page) -> impl Iterator<Item = Figure> {
    let (game, made) = (play.game(), play.game().moves().len() as u32);
    let pushes = Figure::new("Pushes", game.pushes(), page);
    let moves = Figure::new("Moves", made, page);
    let [counted, other] = match (play.coach.metric(), play.coach.moves_par()) {
        (Metric::Moves, _) => [moves, pushes],
        (Metric::Pushes, Some(Par::Proven(fewest))) if fewest < made => {
            [pushes, moves.noted([page.text(format!("min. {fewest}"), Ink::Muted)])]
        }
        (Metric::Pushes, _) => [pushes, moves],
    };
    let (taken_back, streak) = (panel::taken_back(play, page), panel::streak(play, page));
    [Some(counted), panel::par(play, page), Some(other), taken_back, streak].into_iter().flatten()
}

/// How the win compares with par, and how to earn the next star.
pub fn remark(win: Win, cx: &Context) -> String {
    let (play, restart) = (&cx.session.play, cx.keymap.label(Action::Restart));
    if win.watched {
        return format!("Now it is your turn: {restart} starts it afresh.");
    }
    let (game, metric) = (play.game(), play.coach.metric());
    let (made, par) = match metric {
        Metric::Pushes => (game.pushes().0, play.coach.par().map(|par| par.map(|pushes| pushes.0))),
        Metric::Moves => (game.moves().len() as u32, play.coach.moves_par()),
    };
    let over = |par: u32| words::in_metric(made - par, metric);
    let result = match par {
        None => return "Everything is back in its place.".into(),
        Some(Par::Proven(par)) if made > par => format!("{} over par", over(par)),
        Some(Par::BestKnown(par)) if made > par => {
            format!("{} more than the best known", over(par))
        }
        Some(Par::BestKnown(_)) => "As short as the best known".into(),
        Some(Par::Proven(_)) if win.manner == Manner::Clean => {
            format!("Perfect: it cannot be done in fewer {}", metric.name())
        }
        Some(Par::Proven(_)) => "Par".into(),
    };
    let taken_back = words::counted(game.taken_back().count(), "push");
    match win.manner {
        Manner::Clean => format!("{result}."),
        Manner::Guessed => {
            format!(
                "You found the way! {result}, with {taken_back} taken back. {restart} starts a clean try."
            )
        }
        Manner::Helped if play.has_stars() && play.summary.own.is_none() => {
            format!("{result}, with help. Do it alone for more stars.")
        }
        Manner::Helped => format!("{result}, with help."),
    }
}

/// A line about the win of a daily level that tells nothing of its board, not even its par.
pub fn line_to_share(play: &Play) -> Option<Copied> {
    let (daily, win) = (play.daily?, play.win?);
    let Stars(earned) = earned(play, win)?;
    let stars = "★".repeat(earned.into()) + &"☆".repeat(3 - usize::from(earned));
    let over = play.coach.par().and_then(Par::proven).map(|par| play.game().pushes().0 - par.0);
    let facts = [
        over.map(|over| if over == 0 { "par".into() } else { format!("par +{over}") }),
        (win.manner == Manner::Helped)
            .then(|| if win.watched { "watched" } else { "with help" }.into()),
        (daily.streak > 1).then(|| format!("{} days in a row", daily.streak)),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
    let text = format!("Sokoban Daily {} {stars} {facts}", NewLevel::Daily(daily.day).title());
    Some(Copied { text: text.trim_end().to_owned(), what: "a line to share".into() })
}
