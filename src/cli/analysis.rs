//! What `analyze` finds of a position, as JSON fields and as text.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::answer::{AnswerFields, Finding};
use crate::analysis::{Allowance, Analysis, Analyzer, Grade, Verdict};
use crate::rules::{Direction, Metric, Position, Push, Square};
use crate::solver::{Report, StopCause};
use crate::words::pushes;

/// The cost of each push of a position, and the grade of a play from there.
pub(super) struct Examined {
    position: Position,
    analysis: Analysis,
    grade: Option<Grade>,
}

impl Examined {
    /// `report` is that of `position`. The grade comes first, since it was asked for by name.
    pub fn new(
        analyzer: &mut Analyzer,
        position: Position,
        report: Report,
        play: Option<Vec<Direction>>,
        allowance: &mut Allowance,
    ) -> Self {
        let grade = play.map(|steps| analyzer.judge(&position, &report, steps, allowance));
        let analysis = analyzer.price(&position, report, allowance);
        Self { position, analysis, grade }
    }

    pub fn stopped_by(&self) -> Option<StopCause> {
        self.analysis.stopped_by.or(self.grade.and_then(|grade| grade.stopped_by))
    }

    /// The board with an arrow for each push, then the pushes from best to worst, then the grade.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let options = self.analysis.options.iter().sorted_by_key(|(_, verdict)| match verdict {
            Some(Verdict::Best) => 0,
            Some(Verdict::Wastes(cost)) => *cost,
            None => u32::MAX - 1,
            Some(Verdict::Fatal) => u32::MAX,
        });
        let options = Vec::from_iter(options.copied());
        // Where two pushes land on one square, the better is drawn.
        let landings = options.iter().map(|option| (option.0.to(), option)).into_group_map();
        let draw = |square| match (self.position.sign(square), landings.get(&square)) {
            ('#', _) => "###".to_owned(),
            (' ' | '.', Some(landing)) => arrow(landing[0]),
            (sign, _) => format!(" {sign} "),
        };
        let board = self.position.board();
        for row in 0..board.height() {
            let line = (0..board.width()).map(|column| draw(Square::new(row, column))).join("");
            writeln!(out, "  {}", line.trim_end())?;
        }
        for &(Push { from, direction }, verdict) in &options {
            let cost = match verdict {
                Some(Verdict::Wastes(cost)) => format!(", +{cost}"),
                _ => String::new(),
            };
            let way = direction.name();
            let verdict = verdict_name(verdict);
            writeln!(out, "  [{},{}] {way}: {verdict}{cost}", from.row, from.column)?;
        }
        match self.grade {
            Some(grade) => writeln!(out, "{}", describe_grade(grade)),
            None => Ok(()),
        }
    }
}

/// Three columns: the direction, and the extra pushes, `x` for fatal or `?`.
fn arrow(&(push, verdict): &(Push, Option<Verdict>)) -> String {
    let sign = ['<', '^', '>', 'v'][push.direction as usize];
    match verdict {
        Some(Verdict::Best) => format!(" {sign}0"),
        Some(Verdict::Wastes(cost @ ..100)) => format!("{:>3}", format!("{sign}{cost}")),
        Some(Verdict::Wastes(_)) => format!("{sign}++"),
        Some(Verdict::Fatal) => format!(" {sign}x"),
        None => format!(" {sign}?"),
    }
}

fn describe_grade(grade: Grade) -> String {
    let made = pushes(grade.pushes);
    let result = match grade.excess {
        _ if !grade.solved => format!("The moves make {made}, and do not solve it"),
        Some(excess) if excess.0 == 0 => format!("The moves solve it in {made}, which is par"),
        Some(excess) => format!("The moves solve it in {made}, {excess} over par"),
        None => format!("The moves solve it in {made}"),
    };
    let firsts = [
        (grade.first_illegal, "the first illegal one"),
        (grade.first_costly, "the first costly one"),
        (grade.first_fatal, "fatal"),
    ];
    let firsts = firsts.iter().filter_map(|&(number, what)| Some((number?, what))).sorted();
    let faults = firsts.map(|(number, what)| format!("; move {number} is {what}")).join("");
    format!("{result}{faults}.")
}

const fn verdict_name(verdict: Option<Verdict>) -> &'static str {
    match verdict {
        Some(Verdict::Best) => "best",
        Some(Verdict::Wastes(_)) => "costly",
        Some(Verdict::Fatal) => "fatal",
        None => "unknown",
    }
}

/// The fields of `solve`, and two more.
#[derive(Serialize)]
pub(super) struct AnalysisFields<'a> {
    #[serde(flatten)]
    answer: AnswerFields<'a>,
    options: Option<Vec<OptionFields>>,
    grade: Option<GradeFields>,
}

#[derive(Serialize)]
struct OptionFields {
    r#box: [u16; 2],
    direction: &'static str,
    verdict: &'static str,
    cost: Option<u32>,
}

#[derive(Serialize)]
struct GradeFields {
    solved: bool,
    pushes: u32,
    excess: Option<u32>,
    first_costly: Option<usize>,
    first_fatal: Option<usize>,
    first_illegal: Option<usize>,
}

impl<'a> AnalysisFields<'a> {
    /// An invalid level is not `examined`.
    pub fn new(finding: &'a Finding, examined: Option<&Examined>) -> Self {
        let option = |&(push, verdict): &(Push, Option<Verdict>)| OptionFields {
            r#box: [push.from.row, push.from.column],
            direction: push.direction.name(),
            verdict: verdict_name(verdict),
            cost: match verdict {
                Some(Verdict::Best) => Some(0),
                Some(Verdict::Wastes(cost)) => Some(cost),
                Some(Verdict::Fatal) | None => None,
            },
        };
        let grade = |grade: Grade| GradeFields {
            solved: grade.solved,
            pushes: grade.pushes.0,
            excess: grade.excess.map(|excess| excess.0),
            first_costly: grade.first_costly,
            first_fatal: grade.first_fatal,
            first_illegal: grade.first_illegal,
        };
        Self {
            answer: finding.fields(Metric::Pushes, examined.and_then(Examined::stopped_by)),
            options: examined.map(|it| it.analysis.options.iter().map(option).collect()),
            grade: examined.and_then(|it| it.grade).map(grade),
        }
    }
}
