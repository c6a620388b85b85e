//! The menu bar. The window has an action of the same name for each item, which its compiler checks.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MenuItem {
    OpenBrief,
    NewDraft,
    Sources,
    BriefPages,
    Changed,
    Fix,
    Query,
    OpenFolder,
    OpenFile,
    OpenSample,
    StarterTable,
    Export,
    SaveImage,
    SaveAllImages,
    Verify,
    CloseMatter,
    Settings,
    Undo,
    CopyImage,
    CopyBareImage,
    Find,
    NeedsAttention,
    BriefOrder,
    BySource,
    ToggleList,
    ZoomIn,
    ZoomOut,
    FitWidth,
    GoToPage,
    BackToHighlight,
    AboutMatter,
    AcceptAll,
    PinWords,
    Box,
    Citator,
    SupplyImage,
    AuditLinks,
    MoveReview,
    Shortcuts,
    About,
}

pub enum Line {
    /// With its label and accelerator.
    Item(MenuItem, &'static str, Option<&'static str>),
    Rule,
    Recent,
    /// Cut, Copy, Paste and Select All, which a Mac's text fields cannot do without.
    Clipboard,
    Quit,
}

use Line::{Item, Rule};
use MenuItem::*;

pub const MENUS: &[(&str, &[Line])] = &[
    (
        "&File",
        &[
            Item(OpenBrief, "Check a Brief…", Some("CmdOrCtrl+B")),
            Item(OpenFolder, "Open a Cite-check Folder…", Some("CmdOrCtrl+O")),
            Item(OpenFile, "Open a File or Evidence Table…", Some("CmdOrCtrl+Shift+O")),
            Item(NewDraft, "Open a New Draft…", Some("CmdOrCtrl+D")),
            Line::Recent,
            Item(OpenSample, "Open the Sample Matter", None),
            Item(StarterTable, "Save a Starter Table…", None),
            Rule,
            Item(Export, "Export…", Some("CmdOrCtrl+E")),
            Item(SaveImage, "Save Image with Caption…", Some("CmdOrCtrl+S")),
            Item(SaveAllImages, "Save All Images…", None),
            Item(Verify, "Verify an Export…", None),
            Rule,
            Item(Settings, "Settings…", Some("CmdOrCtrl+,")),
            Item(CloseMatter, "Close Matter", Some("CmdOrCtrl+W")),
            Line::Quit,
        ],
    ),
    (
        "&Edit",
        &[
            // No accelerator, since in a text field the key undoes typing.
            Item(Undo, "Undo Last Entry", None),
            Rule,
            Line::Clipboard,
            Rule,
            Item(CopyImage, "Copy Image with Caption", None),
            Item(CopyBareImage, "Copy Image Alone", None),
            Item(Find, "Find in Source…", Some("CmdOrCtrl+F")),
        ],
    ),
    (
        "&View",
        &[
            Item(NeedsAttention, "Needs Attention", Some("CmdOrCtrl+1")),
            Item(BriefOrder, "All Citations", Some("CmdOrCtrl+2")),
            Item(BySource, "By Source", Some("CmdOrCtrl+3")),
            Item(Changed, "Changed", Some("CmdOrCtrl+4")),
            Item(BriefPages, "The Brief’s Pages", None),
            Item(ToggleList, "Hide or Show the List", None),
            Rule,
            Item(ZoomIn, "Zoom In", Some("CmdOrCtrl+=")),
            Item(ZoomOut, "Zoom Out", Some("CmdOrCtrl+-")),
            Item(FitWidth, "Fit Text or Page to Width", Some("CmdOrCtrl+0")),
            Item(GoToPage, "Go to Page…", None),
            Item(BackToHighlight, "Back to the Highlight", None),
        ],
    ),
    (
        "&Review",
        &[
            Item(AboutMatter, "What Was and Was Not Checked", None),
            Item(Sources, "Sources…", None),
            Item(Citator, "Still Good Law?…", None),
            Rule,
            Item(Fix, "Enter a Fix…", None),
            Item(Query, "Raise a Query…", None),
            Item(AcceptAll, "Accept All Typographic Matches…", None),
            Item(PinWords, "Highlight by Giving the Words…", None),
            Item(Box, "Box a Table or Figure", None),
            Item(SupplyImage, "Add an Image of Your Own…", None),
            Rule,
            Item(AuditLinks, "Check the Links…", None),
            Item(MoveReview, "Keep the Review Elsewhere…", None),
        ],
    ),
    ("&Help", &[Item(Shortcuts, "Keyboard Shortcuts", Some("F1")), Item(About, "About Citelight", None)]),
];
