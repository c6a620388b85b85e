use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use matter::review::{CleanImage, MAX_IMAGE_BYTES};
use matter::{ExportFormat, ExportOptions, Images, Pages};

use crate::args::{AcceptArgs, OutputArgs, RunArgs};
use crate::terminal::{self, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight export my-run --out report.html --images all --firm NAME --logo logo.png
  citelight export my-run --out report.html --images iqbal,riley --advice
  citelight export my-run --out table.md --format table
  citelight export brief.docx --out marked.docx --format marked
  citelight export brief.docx --out binder.pdf --format binder --images all --pages cited";

/// Write a client report, a marked brief, a sign-off, a binder or another export
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, default_value = "html", ignore_case = true)]
    format: Format,
    /// Whose pages a report or a binder may show this time [default: those that the review permits]
    #[arg(long, value_name = "all|none|SOURCE_ID,…", value_delimiter = ',')]
    images: Vec<String>,
    /// How much of each authority a binder has [default: all]
    #[arg(long, ignore_case = true)]
    pages: Option<Extent>,
    #[command(flatten)]
    accept: AcceptArgs,
    /// Include the cite-check's recommended changes
    #[arg(long)]
    advice: bool,
    /// Export invalid cite-check results, under a banner that says so
    #[arg(long)]
    allow_invalid: bool,
    /// The firm's name, for the head of the export
    #[arg(long, value_name = "NAME")]
    firm: Option<String>,
    /// The firm's logo: a PNG or JPEG of up to 4 MiB
    #[arg(long, value_name = "FILE")]
    logo: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The client report
    Html,
    /// The report's layout, with nothing of the matter in it
    Template,
    /// The cite-check chart, in Markdown
    Table,
    /// For the drafter: a copy of a Word or PDF brief, with comments and tracked changes
    Marked,
    /// For the drafter: the same as a Word table
    Fixes,
    /// For the signing partner: a PDF page of what is open
    Signoff,
    /// One PDF of the authorities, highlighted, for argument or the file
    Binder,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Extent {
    /// Every page
    All,
    /// The first page and the cited ones
    Cited,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let Args { run, output, format, images, pages, accept, advice, allow_invalid, firm, logo } = args;
    let logo = logo.map(|path| read_logo(&path).with_context(|| format!("The logo {} cannot be used", path.display())));
    let options = ExportOptions {
        format: match format {
            Format::Html => ExportFormat::Html,
            Format::Template => ExportFormat::Template,
            Format::Table => ExportFormat::Table,
            Format::Marked => ExportFormat::Marked,
            Format::Fixes => ExportFormat::Fixes,
            Format::Signoff => ExportFormat::Signoff,
            Format::Binder => ExportFormat::Binder,
        },
        images: whose(&images),
        pages: if pages == Some(Extent::Cited) { Pages::Cited } else { Pages::All },
        logo: logo.transpose()?,
        accepted: accept.accepted(),
        loose_images: false,
        advice,
        allow_invalid,
        firm,
    };
    if pages.is_some() && options.format != ExportFormat::Binder {
        bail!("--pages is only for a binder. Add --format binder, or leave it out.");
    }
    let matter = run.open()?;
    if options.format != ExportFormat::Template {
        matter.require_review()?;
    }
    terminal::note_problems(&matter);
    let summary = progress::interruptible(|watch| matter.export(&output.out, output.existing(), &options, watch))?;
    terminal::print(|out| writeln!(out, "Wrote {}. {}", plain(output.out.display()), summary.message))?;
    summary.cautions.iter().for_each(terminal::note);
    if matches!(options.format, ExportFormat::Html | ExportFormat::Table) {
        matter.missing_verdicts().iter().for_each(|line| terminal::note(format!("{line}.")));
    }
    if summary.withheld > 0 && options.images == Images::Review {
        terminal::note("To include what was withheld, use --images all, or name the authorities.");
    }
    Ok(Exit::Done)
}

fn whose(images: &[String]) -> Images {
    match images {
        [] => Images::Review,
        [word] if word.eq_ignore_ascii_case("all") => Images::All,
        [word] if word.eq_ignore_ascii_case("none") => Images::None,
        ids => Images::Only(ids.iter().map(|id| id.trim().to_owned()).collect()),
    }
}

fn read_logo(path: &Path) -> anyhow::Result<CleanImage> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_IMAGE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(CleanImage::new(&bytes)?)
}
