//! Exporting and verifying. The destination is chosen here, and the window only sees its name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use matter::review::CleanImage;
use matter::{Accepted, Existing, ExportFormat, ExportOptions, Images, Matter, Pages};
use model::counted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::status::{Status, Tone};
use crate::tasks::Task;
use crate::welcome::shown;
use crate::{Desk, Failure, Open, Pick, Resource, Result, Show, lock};

/// Leaves room for a suffix within the 255 bytes of a file name, in any script.
const LONGEST_NAME: usize = 180;
const PLAIN_PREVIEW: &str =
    r#"<!doctype html><html lang="en" style="background: #fff; color: #1c2330"><pre style="white-space: pre-wrap">"#;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ExportKind {
    Report,
    Table,
    Images,
    Template,
    Marked,
    Fixes,
    Signoff,
    Binder,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportWishes {
    kind: ExportKind,
    /// The authorities whose images may go. None until the lawyer changes what the review says.
    permitted: Option<Vec<String>>,
    loose_images: bool,
    advice: bool,
    /// A binder has only each first page and the cited ones.
    #[serde(default)]
    cited_pages: bool,
    /// Export though the handoff is invalid.
    insist: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ExportPlan {
    permissions: Vec<Permission>,
    /// Exporting will add entries to the review, which must be signed.
    changes_permissions: bool,
    /// Supplied images that have no authority to give permission for.
    loose_images: usize,
    leaves: Vec<String>,
    stays: Vec<String>,
    cautions: Vec<String>,
    invalid: bool,
    destination: String,
    /// Why this matter has no such export.
    unavailable: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Permission {
    source_id: String,
    name: String,
    citations: usize,
    granted: bool,
}

#[derive(Serialize, TS)]
pub struct Exported {
    place: String,
    message: String,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum VerifyWhat {
    Last,
    Report,
    Images,
}

#[derive(Serialize, TS)]
pub struct Verified {
    status: Status,
    differences: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Outbox {
    /// Picked in a dialog, and good for one export.
    chosen: HashMap<ExportKind, (PathBuf, Existing)>,
    last: Option<(ExportKind, PathBuf)>,
    pub preview: Option<Resource>,
}

impl ExportKind {
    /// None for the folder of images.
    fn format(self) -> Option<ExportFormat> {
        match self {
            Self::Report => Some(ExportFormat::Html),
            Self::Table => Some(ExportFormat::Table),
            Self::Template => Some(ExportFormat::Template),
            Self::Marked => Some(ExportFormat::Marked),
            Self::Fixes => Some(ExportFormat::Fixes),
            Self::Signoff => Some(ExportFormat::Signoff),
            Self::Binder => Some(ExportFormat::Binder),
            Self::Images => None,
        }
    }

    fn needs_permissions(self) -> bool {
        self.format().is_some_and(ExportFormat::shows_pages)
    }
}

impl Desk {
    /// False if it was stopped. The plan's cautions are whole only after it; an export does it for itself.
    pub(crate) fn look_for_hidden(&self) -> Result<bool> {
        let matter = self.matter()?;
        match self.watched(Task::Plan, |watch| matter.look_for_hidden(watch)) {
            Ok(()) => Ok(true),
            Err(matter::Error::Cancelled) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn plan_export(&self, wishes: ExportWishes) -> Result<ExportPlan> {
        let open = self.current()?;
        let matter = &open.matter;
        self.refresh(matter)?;
        let mut plan = matter.export_plan(&self.options(&wishes));
        if wishes.kind == ExportKind::Images {
            let lines = |lines: &[&str]| lines.iter().map(|line| (*line).to_owned()).collect();
            plan.leaves = lines(&[
                "Every excerpt’s and pin’s image, and those that you supplied",
                "The capture records, with the words found and reviewers’ names",
            ]);
            plan.stays = lines(&["Verdicts and notes", "The brief’s text", "The authorities’ files"]);
            plan.invalid = false;
            // They tell of what is withheld, and nothing is withheld from this folder.
            plan.cautions.clear();
        }
        if !wishes.kind.needs_permissions() {
            plan.authorities.clear();
        }
        if wishes.kind != ExportKind::Report {
            plan.loose_images = 0;
        }
        let permission = |it: matter::PlannedAuthority| Permission {
            source_id: it.source_id,
            name: it.name,
            citations: it.citations,
            granted: it.permitted,
        };
        Ok(ExportPlan {
            changes_permissions: plan.authorities.iter().any(|it| it.permitted != matter.permits(&it.source_id)),
            permissions: plan.authorities.into_iter().map(permission).collect(),
            loose_images: plan.loose_images,
            leaves: plan.leaves,
            stays: plan.stays,
            cautions: [cautions(matter, wishes.kind), plan.cautions].concat(),
            invalid: plan.invalid,
            destination: shown(&self.destination(&open, wishes.kind).0),
            unavailable: wishes
                .kind
                .format()
                .and_then(|it| matter.export_extension(it).err())
                .map(|why| why.to_string()),
        })
    }

    pub(crate) fn choose_destination(&self, kind: ExportKind) -> Result<()> {
        let open = self.current()?;
        let (suggested, _) = self.destination(&open, kind);
        let chosen = match kind {
            ExportKind::Images => self
                .host
                .pick("Put the folder of images in", Pick::Folder)
                .map(|folder| (unused(&folder.join(suggested.file_name().unwrap_or_default())), Existing::Keep)),
            _ => self.save_as("Save the export as", &suggested),
        };
        lock(&open.outbox).chosen.extend(chosen.map(|place| (kind, place)));
        Ok(())
    }

    /// Gives a number for the preview's address.
    pub(crate) fn preview(&self, wishes: ExportWishes) -> Result<u32> {
        let open = self.current()?;
        let text = self.watched(Task::Export, |watch| open.matter.export_preview(&self.options(&wishes), watch))?;
        // A web view gives plain text the dark theme's white ink, on the frame's white paper.
        let page = match wishes.kind {
            ExportKind::Table => format!("{PLAIN_PREVIEW}{}", ammonia::clean_text(&text)),
            _ => text,
        };
        lock(&open.outbox).preview =
            Some(Resource { media_type: "text/html; charset=utf-8", bytes: page.into_bytes() });
        Ok(self.serial())
    }

    pub(crate) fn export(&self, wishes: ExportWishes) -> Result<Exported> {
        let open = self.current()?;
        let (matter, options, (path, existing)) =
            (&open.matter, self.options(&wishes), self.destination(&open, wishes.kind));
        let mut message = self.watched(Task::Export, |watch| match wishes.kind {
            ExportKind::Images => matter
                .capture_to(&path, Existing::Keep, Accepted::default(), watch)
                .map(|it| format!("{}, with their capture records.", counted(it.images, "image", "images"))),
            _ => matter.export(&path, existing, &options, watch).map(|summary| summary.message),
        })?;
        // Only now, so that an export that failed or was stopped grants nothing to a later one.
        if let Err(error) = self.keep_permissions(matter, &wishes) {
            message += &format!(" Your permissions were not kept for next time: {error}");
        }
        let (place, mut outbox) = (shown(&path), lock(&open.outbox));
        outbox.chosen.remove(&wishes.kind);
        outbox.last = Some((wishes.kind, path));
        Ok(Exported { place, message })
    }

    fn keep_permissions(&self, matter: &Matter, wishes: &ExportWishes) -> Result<(), matter::Error> {
        if !wishes.kind.needs_permissions() {
            return Ok(());
        }
        let planned = matter.export_plan(&self.options(wishes)).authorities;
        let changed = planned.iter().filter(|it| it.permitted != matter.permits(&it.source_id));
        let changed: Vec<_> = changed.map(|it| (it.source_id.as_str(), it.permitted)).collect();
        if changed.is_empty() { Ok(()) } else { matter.permit(&changed, &self.reviewer()).map(drop) }
    }

    pub(crate) fn show_export(&self, reveal: bool) -> Result<()> {
        let (_, path) = lock(&self.current()?.outbox).last.clone().ok_or(Failure::Gone("export"))?;
        self.host.show(if reveal { Show::InFolder(&path) } else { Show::File(&path) })
    }

    pub(crate) fn can_verify_last(&self) -> Result<bool> {
        Ok(matches!(lock(&self.current()?.outbox).last, Some((ExportKind::Report | ExportKind::Images, _))))
    }

    pub(crate) fn verify(&self, what: VerifyWhat) -> Result<Option<Verified>> {
        let open = self.current()?;
        let path = match what {
            VerifyWhat::Last => lock(&open.outbox).last.clone().map(|(_, path)| path),
            VerifyWhat::Report => self
                .host
                .pick("Choose the client report", Pick::File { kind: "Client reports", extensions: &["html", "htm"] }),
            VerifyWhat::Images => self.host.pick("Choose the folder of images", Pick::Folder),
        };
        let Some(path) = path else { return Ok(None) };
        let found = self.watched(Task::Verify, |watch| open.matter.verify(&path, watch))?;
        let tone = if found.differences.is_empty() { Tone::Good } else { Tone::Alarm };
        let differences = found.differences.iter().map(|it| format!("{}: {}", it.place, it.what)).collect();
        Ok(Some(Verified { status: Status::new(found.message, tone).because(found.notes.join(" ")), differences }))
    }

    fn options(&self, wishes: &ExportWishes) -> ExportOptions {
        ExportOptions {
            format: wishes.kind.format().unwrap_or_default(),
            images: wishes.permitted.clone().map_or(Images::Review, Images::Only),
            loose_images: wishes.loose_images,
            pages: if wishes.cited_pages { Pages::Cited } else { Pages::All },
            advice: wishes.advice,
            allow_invalid: wishes.insist,
            firm: Some(self.settings.get().preferences.firm).filter(|firm| !firm.trim().is_empty()),
            logo: self.logo().and_then(|bytes| {
                CleanImage::new(&bytes).inspect_err(|error| tracing::warn!(%error, "the firm's logo was left out")).ok()
            }),
            ..ExportOptions::default()
        }
    }

    /// Only a file that the lawyer picked, and so was asked about, is ever replaced.
    fn destination(&self, open: &Open, kind: ExportKind) -> (PathBuf, Existing) {
        if let Some(chosen) = lock(&open.outbox).chosen.get(&kind) {
            return chosen.clone();
        }
        let name = open.matter.contents().name();
        let path = match kind.format() {
            // Not even the template's file name may say what matter it came from.
            Some(format @ ExportFormat::Template) => self.suggest(format.label(), format.extension()),
            Some(format) => {
                // The plan says why, where there can be no such export.
                let extension = open.matter.export_extension(format).unwrap_or(format.extension());
                self.suggest(&format!("{} – {name}", format.label()), extension)
            }
            None => self.suggest(&format!("Images – {name}"), ""),
        };
        (path, Existing::Keep)
    }

    /// An unused path in the documents folder.
    pub(crate) fn suggest(&self, name: &str, extension: &str) -> PathBuf {
        unused(&self.home.documents.join(file_name(name)).with_extension(extension))
    }
}

fn cautions(matter: &Matter, kind: ExportKind) -> Vec<String> {
    let unscrubbed = "For your own files, not for a client: it ignores permissions, and its records may hold local paths or repeat hidden words";
    let mut cautions = match kind {
        ExportKind::Report | ExportKind::Table => matter.missing_verdicts(),
        _ => Vec::new(),
    };
    cautions.extend(unaccepted(matter, kind));
    cautions.extend((kind == ExportKind::Images).then(|| unscrubbed.to_owned()));
    cautions
}

/// What the matches that still await acceptance will cost this export.
fn unaccepted(matter: &Matter, kind: ExportKind) -> Option<String> {
    let (one, many) = match kind {
        ExportKind::Report | ExportKind::Images => {
            ("match is not accepted, so has no image", "matches are not accepted, so have no image")
        }
        ExportKind::Binder => {
            ("match is not accepted, so is not highlighted", "matches are not accepted, so are not highlighted")
        }
        _ => return None,
    };
    let count = matter.contents().citations().filter(|it| matter.assess(it).assessment.awaits_acceptance()).count();
    (count > 0).then(|| counted(count, one, many))
}

/// A name from a handoff, made safe for any file system. It has no dot, so an extension can follow.
fn file_name(name: &str) -> String {
    let safe = |letter: char| letter.is_alphanumeric() || " -–,()’'§&".contains(letter);
    let words: String =
        name.chars().filter(|letter| *letter != '.').map(|letter| if safe(letter) { letter } else { ' ' }).collect();
    let name = words.split_whitespace().collect::<Vec<_>>().join(" ");
    name.get(..name.floor_char_boundary(LONGEST_NAME)).unwrap_or_default().trim_end().to_owned()
}

/// `path`, numbered if it is taken.
pub(crate) fn unused(path: &Path) -> PathBuf {
    let (stem, extension) = (path.file_stem().unwrap_or_default().display(), path.extension().unwrap_or_default());
    let numbered =
        (2..u16::MAX).map(|number| path.with_file_name(format!("{stem} {number}")).with_added_extension(extension));
    let mut paths = std::iter::once(path.to_owned()).chain(numbered);
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| path.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_matters_name_cannot_steer_a_path() {
        let check = |name, expected| assert_eq!(super::file_name(name), expected);
        check("Ames v. Bell (9th Cir.)", "Ames v Bell (9th Cir)");
        check("../../.profile", "profile");
        check("C:\\Clients\\a\n\u{202e}b", "C Clients a b");
        assert_eq!(super::file_name(&"é".repeat(500)).len(), super::LONGEST_NAME);
    }
}
