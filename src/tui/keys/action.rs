//! What keys, buttons and the wheel ask for.

use crate::rules::Direction;

/// What a key asks for. The screen that is open decides what that means. The actions that only one
/// screen has are an enum of their own.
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
    SendBox,
    Hint,
    GentleHint,
    Explain,
    Plan,
    DeadSquares,
    AutoSolve,
    Faster,
    Slower,
    PushOn,
    PushBack,
    Costs,
    Rewind,
    Review,
    Practice,
    Bookmark,
    Lines,
    Solutions,
    Reverse,
    Edit,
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
    InBrowser(BrowserAction),
    InEditor(EditorAction),
    InLines(LinesAction),
    InReverse(ReverseAction),
    InSolutions(SolutionsAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserAction {
    Filter,
    Sort,
    SortBack,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorAction {
    Save,
    Select,
    Erase,
    Paste,
    Turn,
    Mirror,
    Describe,
    TidyWalls,
    ShowDead,
    ShowUnused,
    Harden,
    Collection,
    AddLevel,
    CopyLevel,
    DeleteLevel,
    NameCollection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinesAction {
    Name,
    Delete,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReverseAction {
    Jump,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionsAction {
    Name,
    Shorten,
    Delete,
}

impl Action {
    /// Whether it means the same on every screen.
    pub fn is_global(self) -> bool {
        use Action::*;
        matches!(self, CoachMode | Metric | ZoomIn | ZoomOut | TurnView | MirrorView | Theme)
            || matches!(self, Commands | Help | Suspend | Quit)
    }
}
