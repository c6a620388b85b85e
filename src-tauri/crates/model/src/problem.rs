//! What makes a handoff invalid.

use schemars::JsonSchema;
use serde::Serialize;

use crate::last_segment;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Problem {
    pub code: ProblemCode,
    /// Where it is, what is wrong and what to do, in plain words. It names a file by its last segment only.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ProblemCode {
    ManifestMissing,
    ManifestSchema,
    UnsafePath,
    DuplicateUnit,
    ResultsSchema,
    RunIdMismatch,
    Coverage,
    DuplicateUnitResult,
    UnknownUnitResult,
    MissingUnitResult,
    FileMissing,
    FileUnreadable,
    NotAFile,
    FileOutsideRoot,
    DuplicateSourceId,
    DuplicateSourceFile,
    TableRow,
}

impl ProblemCode {
    /// Whether nothing in the handoff can be trusted, rather than one file or row.
    pub fn spoils_every_item(self) -> bool {
        use ProblemCode::*;
        !matches!(
            self,
            FileMissing
                | FileUnreadable
                | NotAFile
                | FileOutsideRoot
                | DuplicateSourceId
                | DuplicateSourceFile
                | TableRow
        )
    }

    /// The cure, where the code alone decides it. A file's or a row's fault comes with its own.
    fn cure(self) -> &'static str {
        use ProblemCode::*;
        match self {
            ManifestMissing => " Put the manifest back in the run's folder, or name it when opening the run.",
            ManifestSchema | DuplicateUnit => " Correct the manifest, or run the cite-check again.",
            RunIdMismatch => " Use the manifest and results of one and the same run.",
            ResultsSchema | Coverage | DuplicateUnitResult | UnknownUnitResult | MissingUnitResult => {
                " Run the cite-check again, and let it finish."
            }
            DuplicateSourceId | DuplicateSourceFile => " List each authority once, under an ID of its own.",
            UnsafePath | FileMissing | FileUnreadable | NotAFile | FileOutsideRoot | TableRow => "",
        }
    }
}

impl Problem {
    pub fn new(code: ProblemCode, place: &str, fault: &str) -> Self {
        Self { code, message: format!("{place}: {fault}{}", code.cure()) }
    }
}

/// An untrusted value, short enough for a message and with no folders in it.
pub fn quoted(value: &str) -> String {
    const LONGEST: usize = 130;
    let value = last_segment(value);
    let shown: String = value.chars().take(LONGEST).collect();
    format!("\"{shown}{}\"", if shown.len() < value.len() { "…" } else { "" })
}
