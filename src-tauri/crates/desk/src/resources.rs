//! What the page protocol serves. Each address names things by ID, and none reaches the file system.

use image::ImageFormat;
use percent_encoding::percent_decode_str;

use crate::entries::supplied;
use crate::{Desk, lock};

/// Pixels to a point: the greatest zoom on the densest screen.
const FINEST: f32 = 12.0;
/// About 100 MB once decoded. A page that would be larger is drawn coarser and stretched.
const MOST_PIXELS: f32 = 25e6;

#[derive(Clone)]
pub struct Resource {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Resource {
    /// Whatever serves one sends these with it.
    pub const HEADERS: [(&str, &str); 3] = [
        ("X-Content-Type-Options", "nosniff"),
        // A preview may draw itself and nothing more.
        (
            "Content-Security-Policy",
            "sandbox; default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'",
        ),
        // No page of a source may rest in a cache on disk.
        ("Cache-Control", "no-store"),
    ];
}

impl Desk {
    /// `address` is the URL's path, whose segments are percent-encoded.
    pub fn resource(&self, address: &str) -> Option<Resource> {
        let decoded = address.split('/').skip(1).map(|segment| percent_decode_str(segment).decode_utf8().ok());
        let segments: Vec<_> = decoded.collect::<Option<_>>()?;
        let matter = |serial: &str| {
            self.current().ok().filter(|open| serial.parse() == Ok(open.serial)).map(|open| open.matter.clone())
        };

        let bytes = match segments.iter().map(AsRef::as_ref).collect::<Vec<&str>>()[..] {
            ["page", serial, source_id, page, scale] => {
                let (source, page) =
                    (matter(serial)?.source(source_id).inspect_err(logged).ok()?, page.parse::<u32>().ok()?);
                let size = source.pages().into_iter().nth(page.checked_sub(1)? as usize)?;
                let scale = scale.parse::<f32>().ok().filter(|scale| *scale > 0.0)?;
                source
                    .page_png(page, scale.min(FINEST).min((MOST_PIXELS / (size.width * size.height)).sqrt()))
                    .inspect_err(logged)
                    .ok()?
            }
            ["supplied", serial, id, entry] => {
                let matter = matter(serial)?;
                let image = supplied(&matter, matter.citation(id).ok()?, entry.parse().ok()?).ok()?;
                matter.supplied_image(&image.file).inspect_err(logged).ok()?
            }
            ["logo", _] => self.proposed_logo()?,
            ["preview", _] => return lock(&self.current().ok()?.outbox).preview.clone(),
            _ => return None,
        };
        let format =
            image::guess_format(&bytes).ok().filter(|it| matches!(it, ImageFormat::Png | ImageFormat::Jpeg))?;
        Some(Resource { media_type: format.to_mime_type(), bytes })
    }
}

/// The window says only that an image could not be drawn.
fn logged(error: &impl std::error::Error) {
    tracing::warn!(%error, "an image could not be served");
}
