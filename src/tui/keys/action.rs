//! What keys, buttons and the wheel ask for.

use crate::rules::Direction;

/// What a key asks for. The screen that is open decides what that means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Direction),
    Run(Direction),
    Undo,
    UndoPush,
    Redo,
    First,
    Last,
    Restart,
    Hint,
    GentleHint,
    Explain,
    DeadSquares,
    AutoSolve,
    Faster,
    Slower,
    PushOn,
    PushBack,
    Costs,
    Rewind,
    Review,
    Bookmark,
    Lines,
    CoachMode,
    Metric,
    PreviousLevel,
    NextLevel,
    NextUnsolved,
    Browse,
    Search,
    Replay,
    Copy,
    Confirm,
    ZoomIn,
    ZoomOut,
    TurnView,
    MirrorView,
    Theme,
    Commands,
    Help,
    Cancel,
    Suspend,
    Quit,
    /// An action that one screen declares in its own folder, under the name that the settings use.
    Own(&'static str),
}

impl Action {
    /// Whether it means the same on every screen.
    pub fn is_global(self) -> bool {
        use Action::*;
        matches!(self, CoachMode | Metric | ZoomIn | ZoomOut | TurnView | MirrorView | Theme)
            || matches!(self, Commands | Help | Suspend | Quit)
    }
}
