//! The end of a chapter, a pack or the course: the stars won, and what to play next.

use std::ops::Range;

use ratatui::layout::{Constraint, Position as Cell, Rect};
use ratatui::text::Line;

use crate::game::Stars;
use crate::generator::{Difficulty, Style};
use crate::library::Chapter;
use crate::picture::Ink;
use crate::rules::Direction::{Down, Up};
use crate::session::{Address, NewLevel, PackEntry, Session, Tally};
use crate::tui::board::stars;
use crate::tui::context::Context;
use crate::tui::keys::{Action, Scope};
use crate::tui::mouse::Gesture;
use crate::tui::screen::{Next, Screen};
use crate::tui::widgets::footer::{CLOSE, HELP, Offer};
use crate::tui::widgets::list::{List, above, write_row};
use crate::tui::widgets::page::{Page, pad};
use crate::tui::widgets::regions::split_top;
use crate::words::counted;

const COLUMN_WIDTH: u16 = 32;
const WIDTH: u16 = 2 * COLUMN_WIDTH + 4;
/// The heading, the total, and a free line.
const HEADING_LINES: u16 = 3;

pub struct Ending {
    pack: usize,
    levels: Range<usize>,
    /// It is `None` at the end of a whole pack.
    chapter: Option<Chapter>,
    /// They are empty until the stars are counted.
    choices: Vec<(String, Choice)>,
    list: List,
    is_counting: bool,
}

#[derive(Clone, Copy)]
enum Choice {
    Level(Address),
    Daily,
    Endless,
    Action(Action),
}

/// From the top down. The large stars, the lesson and the results are empty where there is no room for them.
struct Layout {
    stars: Rect,
    heading: Rect,
    lesson: Rect,
    results: Rect,
    choices: Rect,
}

impl Ending {
    /// The ending of these `levels` of the open pack.
    pub fn open(levels: Range<usize>, session: &mut Session) -> Box<Self> {
        session.recount();
        let chapter = session.play.chapter().filter(|chapter| chapter.levels == levels);
        let (pack, list) = (session.play.address.pack, List::at(0));
        Box::new(Self { pack, levels, chapter, choices: Vec::new(), list, is_counting: false })
    }

    /// The way on comes first, and then what is left to win here.
    fn choices(&self, tallies: &[Tally], session: &Session) -> Vec<(String, Choice)> {
        let (packs, pack) = (&session.packs, self.pack);
        let first = |levels: &Range<usize>, is_wanted: fn(&Tally) -> bool| {
            levels
                .clone()
                .find(|&level| is_wanted(&tallies[level]))
                .map(|level| Address { pack, level })
        };
        let is_unsolved = |it: &Tally| !it.is_complete();
        let last = Address { pack, level: self.levels.end - 1 };
        let onward = packs.after(last).find(|&it| packs.id(it).is_some()).map(|next| {
            let pack = &packs[next.pack].pack;
            match pack.chapter_of(next.level) {
                Some(it) => {
                    let start = first(&it.levels, is_unsolved).unwrap_or(next);
                    (format!("Chapter {}: {}", it.number, it.name), Choice::Level(start))
                }
                None => (format!("The next pack: {}", pack.title), Choice::Level(next)),
            }
        });
        let named = |verb: &str, address| {
            (format!("{verb} \"{}\"", packs.level(address).title), Choice::Level(address))
        };
        let unsolved = first(&self.levels, is_unsolved).map(|it| named("Solve", it));
        let below_three = first(&self.levels, |it| it.is_complete() && it.stars < it.most_stars);
        let is_end = onward.is_none();
        let choices = [
            onward,
            unsolved,
            below_three.map(|it| named("Go for three stars on", it)),
            is_end.then(|| ("Today's level".into(), Choice::Daily)),
            is_end.then(|| ("An endless run of new levels".into(), Choice::Endless)),
            Some(("Practise your mistakes".into(), Choice::Action(Action::Practice))),
            Some(("All levels".into(), Choice::Action(Action::Browse))),
        ];
        choices.into_iter().flatten().collect()
    }

    /// A name and a tally for each chapter of the course, or else for each level.
    fn results(&self, entry: &PackEntry) -> impl ExactSizeIterator<Item = (String, Tally)> {
        let chapters = if self.chapter.is_some() { Vec::new() } else { entry.pack.chapters() };
        let tallies = entry.tallies().unwrap_or_default();
        let count = if chapters.is_empty() { self.levels.len() } else { chapters.len() };
        (0..count.min(tallies.len())).map(move |index| match chapters.get(index) {
            Some(it) => (it.name.to_owned(), Tally::sum(&tallies[it.levels.clone()])),
            None => {
                let level = self.levels.start + index;
                (entry.pack.levels[level].title.clone(), tallies[level])
            }
        })
    }

    fn layout(&self, cx: &Context) -> Layout {
        let body = cx.regions().body.centered_horizontally(Constraint::Max(WIDTH));
        let choices = self.choices.len() as u16 + 1;
        let mut spare = body.height.saturating_sub(HEADING_LINES + choices);
        let mut take = |lines: usize| {
            let lines = u16::try_from(lines).ok().filter(|&it| it <= spare).unwrap_or(0);
            spare -= lines;
            lines
        };
        let results = self.results(&cx.session.packs[self.pack]).len().div_ceil(2) + 1;
        let results = take(if body.width == WIDTH { results } else { 0 });
        let lesson = take(if self.chapter.is_some() && body.width == WIDTH { 3 } else { 0 });
        let stars = take(if cx.look.ascii { 0 } else { usize::from(stars::HEIGHT) + 1 });
        let (stars, rest) = split_top(split_top(body, spare / 2).1, stars);
        let (heading, rest) = split_top(rest, HEADING_LINES);
        let (lesson, rest) = split_top(rest, lesson);
        let (results, rest) = split_top(rest, results);
        let choices = split_top(split_top(rest, choices).0, 1).1;
        Layout {
            stars: split_top(stars, stars::HEIGHT)
                .0
                .centered_horizontally(Constraint::Length(stars::WIDTH)),
            heading,
            lesson,
            results,
            choices: choices.centered_horizontally(Constraint::Max(46)),
        }
    }

    fn draw_results(&self, entry: &PackEntry, area: Rect, page: &mut Page) {
        let Some(rows) = area.height.checked_sub(1).filter(|&rows| rows > 0) else { return };
        for (index, (name, tally)) in (0..).zip(self.results(entry)) {
            let figure = match tally.most_stars {
                0 => Vec::new(),
                3 => page.stars(Stars(tally.stars as u8)).to_vec(),
                most => vec![page.text(format!("{}/{most} ★", tally.stars), Ink::Gold)],
            };
            let room = usize::from(COLUMN_WIDTH) - Line::from(figure.clone()).width() - 1;
            let ink = if tally.is_complete() { Ink::Text } else { Ink::Muted };
            let x = area.x + index / rows * (WIDTH - COLUMN_WIDTH);
            let column = Rect { x, width: COLUMN_WIDTH, ..area };
            let name = page.text(pad(&name, room) + " ", ink);
            page.write(column, index % rows, [name].into_iter().chain(figure));
        }
    }
}

impl Screen for Ending {
    fn scope(&self) -> Scope {
        Scope::Ending
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Next {
        match (action, self.choices.get(self.list.cursor).map(|&(_, choice)| choice)) {
            (Action::Confirm, Some(Choice::Level(address))) => _ = cx.session.open(address),
            (Action::Confirm, Some(Choice::Daily)) => cx.session.open_daily(),
            (Action::Confirm, Some(Choice::Endless)) => {
                cx.session.open_new(NewLevel::Endless(Style::Rooms, Difficulty::Medium));
            }
            (Action::Confirm, Some(Choice::Action(action))) => return Next::CloseAndDo(action),
            (Action::Browse | Action::Practice, _) => return Next::CloseAndDo(action),
            (Action::Cancel, _) => {
                cx.session.play.awaited = None;
                return Next::Close;
            }
            _ if self.list.act(action, self.choices.len(), self.layout(cx).choices.height) => {}
            _ => return Next::Pass(action),
        }
        Next::Stay
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, cx: &mut Context) -> Option<Action> {
        self.list.point(gesture, cell, self.choices.len(), self.layout(cx).choices)
    }

    fn settle(&mut self, cx: &mut Context) {
        self.is_counting = cx.session.count_on(std::iter::once(self.pack));
        if self.choices.is_empty()
            && let Some(tallies) = cx.session.packs[self.pack].tallies()
        {
            self.choices = self.choices(tallies, &cx.session);
        }
        self.list.settle(self.choices.len(), self.layout(cx).choices.height);
    }

    fn needs_frame(&self) -> bool {
        self.is_counting
    }

    fn title(&self, _: &Context) -> &'static str {
        ""
    }

    fn draw_header(&self, _: &str, _: &Context, _: Rect, _: &mut Page) {}

    fn draw(&self, cx: &Context, page: &mut Page) {
        let (entry, layout) = (&cx.session.packs[self.pack], self.layout(cx));
        let Some(tallies) = entry.tallies() else { return };
        let total = Tally::sum(&tallies[self.levels.clone()]);
        let name = match &self.chapter {
            Some(chapter) => format!("Chapter {}: {}", chapter.number, chapter.name),
            None => entry.pack.title.clone(),
        };
        let (heading, solved) = match total.is_complete() {
            true => (format!("{name} is complete!"), String::new()),
            false => {
                let left = counted((total.levels - total.solved) as usize, "level");
                (format!("The end of {name}"), format!(", with {left} left to solve"))
            }
        };
        let won = page.strong(format!("{} of {} stars", total.stars, total.most_stars), Ink::Gold);
        let won = Line::from(vec![won, page.text(solved, Ink::Muted)]).centered();
        page.write_lines(
            layout.heading,
            [page.strong(heading, Ink::Accent).into_centered_line(), won],
        );
        let lit =
            (3 * total.stars + total.most_stars / 2).checked_div(total.most_stars).unwrap_or(3);
        stars::draw(Stars(lit.max(1) as u8), layout.stars, page);
        if let Some(chapter) = &self.chapter {
            let lines = page.paragraph(chapter.lesson, WIDTH, Ink::Muted);
            page.write_lines(layout.lesson, lines.into_iter().map(Line::centered));
        }
        self.draw_results(entry, layout.results, page);

        let list = layout.choices;
        page.write(above(list), 0, [page.text("  What next?", Ink::Muted)]);
        for (row, index) in (0..).zip(self.list.in_view(self.choices.len(), list.height)) {
            let text = page.text(self.choices[index].0.as_str(), Ink::Text);
            write_row(list, row, vec![text], (index == self.list.cursor).then_some(true), page);
        }
    }

    fn footer(&self, _: &Context) -> Vec<Offer> {
        let choose: Offer = (&[Action::Move(Up), Action::Move(Down)], "choose");
        vec![(&[Action::Confirm], "go"), choose, HELP, CLOSE]
    }
}
