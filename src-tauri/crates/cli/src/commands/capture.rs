use crate::args::{AcceptArgs, OutputArgs, RunArgs};
use crate::terminal::{self, count, plain};
use crate::{Exit, progress};

const EXAMPLES: &str = "\
Examples:
  citelight capture my-run --out captures
  citelight capture my-run --out captures --force --accept typographic,ocr";

/// Draw each excerpt, highlighted on its page, into a folder with captures.json
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    accept: AcceptArgs,
}

pub fn run(Args { run, output, accept }: Args) -> anyhow::Result<Exit> {
    let matter = run.open()?;
    let summary =
        progress::interruptible(|watch| matter.capture_to(&output.out, output.existing(), accept.accepted(), watch))?;
    terminal::print(|out| {
        let (citations, images) = (count(matter.run().items().len(), "citation"), count(summary.images, "image"));
        writeln!(out, "Captured {} of {citations}: {images} in {}", summary.captured, plain(output.out.display()))?;
        if !summary.uncaptured.is_empty() {
            writeln!(out, "Without an image (captures.json gives each reason):")?;
        }
        summary
            .uncaptured
            .iter()
            .try_for_each(|(outcome, number)| writeln!(out, "{number:>6}  {}", outcome.label()))?;
        summary
            .misplaced
            .iter()
            .try_for_each(|id| writeln!(out, "Found, but not where its locator says: {}", plain(id)))
    })?;
    terminal::note_problems(&matter);
    Ok(Exit::passed(matter.run().is_valid()))
}
