//! Arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use matter::{Accepted, Choice, CitedAuthority, Engine, Error, Existing, Matter, MovedReviews, Options, Settings};

use crate::{progress, terminal};

#[derive(Args)]
pub struct RunArgs {
    /// A brief; a cite-check's folder, manifest or results file; or an evidence table (.csv or .xlsx)
    run: PathBuf,
    #[command(flatten)]
    files: RunFiles,
}

#[derive(Args, Clone, Default)]
pub struct RunFiles {
    /// A folder of a brief's authorities. It may be repeated, and the review remembers it [default: the brief's own]
    #[arg(long, value_name = "DIR", help_heading = "The run")]
    authorities: Vec<PathBuf>,
    /// The review file [default: where the window moved it, or citelight-review.sqlite in the run's folder]
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    review: Option<PathBuf>,
    /// The manifest, where more than one file could be it
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    manifest: Option<PathBuf>,
    /// The cite-check's results, where more than one file could be them
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    report: Option<PathBuf>,
    /// The OCR program, for scans [default: tesseract on the PATH]
    #[arg(long, value_name = "FILE", help_heading = "The run")]
    tesseract: Option<PathBuf>,
}

impl RunArgs {
    pub fn open(self) -> Result<Matter, Error> {
        self.files.open(&self.run)
    }

    /// For another draft of the same matter, which has its own review.
    pub fn tools(&self) -> RunFiles {
        RunFiles { tesseract: self.files.tesseract.clone(), ..RunFiles::default() }
    }
}

impl RunFiles {
    pub fn open(self, run: &Path) -> Result<Matter, Error> {
        let choice = Choice { manifest: self.manifest, report: self.report };
        let options =
            Options { choice, review: self.review, moved: MovedReviews::of_user(), authorities: self.authorities };
        let engine = Engine::new(Settings { tesseract: self.tesseract, ..Settings::default() });
        let matter = progress::watch(|watch| Matter::open_watched(run, &options, engine, watch, &|_| ()))?;
        // A named review that is not there may be a slip, and only a deliberate entry makes it.
        if !options.authorities.is_empty()
            && matter.lost_review().is_none()
            && let Err(error) = matter.remember_folders(&options.authorities, "Citelight")
        {
            terminal::note(format!("Warning: --authorities will not be remembered. {error}"));
        }
        Ok(matter)
    }

    pub fn with_review(self, review: Option<PathBuf>) -> Self {
        Self { review, ..self }
    }
}

#[derive(Args)]
pub struct OutputArgs {
    /// Where to write
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// Replace an existing output
    #[arg(long)]
    force: bool,
}

impl OutputArgs {
    pub fn existing(&self) -> Existing {
        Existing::replace_if(self.force)
    }
}

#[derive(Args)]
pub struct AcceptArgs {
    /// Accept these kinds of match this time, beside those that the review has accepted
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    accept: Vec<Kind>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// The same words, but for the style of quotation marks, dashes or ellipses, or a footnote call
    Typographic,
    /// The same words, in text recognised from a scan
    Ocr,
}

impl AcceptArgs {
    pub fn accepted(&self) -> Accepted {
        Accepted { typographic: self.accept.contains(&Kind::Typographic), ocr: self.accept.contains(&Kind::Ocr) }
    }
}

#[derive(Args)]
pub struct EntryArgs {
    /// The citation, as `check` lists it. `citator` and `add-source` also take an authority's ID from `cites --json`
    pub evidence_id: String,
    /// The reviewer's name
    #[arg(long, value_name = "NAME")]
    pub by: String,
}

impl EntryArgs {
    /// That of the citation, or the one with this ID in `cites --json`.
    pub fn authority<'a>(&self, matter: &'a Matter) -> Result<&'a CitedAuthority, Error> {
        match matter.citation(&self.evidence_id) {
            Ok(citation) => matter.authority_of(citation),
            Err(_) => matter.cited_authority(&self.evidence_id),
        }
    }
}
