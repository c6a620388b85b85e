//! One citation's image with its caption, for a Word document.

use std::io::Cursor;

use ammonia::clean_text;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, ImageReader, Rgba, RgbaImage, imageops};
use matter::capture::Image;
use matter::{Accepted, Exhibit, Existing, Matter, Watch};

use crate::exports::unused;
use crate::status::Fact;
use crate::welcome::shown;
use crate::{Clip, Desk, Failure, Result};

/// Images are drawn at 216 dpi, and a word processor takes an HTML pixel for 1/96 inch.
const HTML_PIXELS: f32 = 96.0 / 216.0;
/// In pixels, between the pages of a passage that has to go as one image.
const GAP: u32 = 24;
/// In bytes. It leaves room for a number within the 255 of a file name.
const LONGEST_NAME: usize = 180;

struct Figure {
    png: Vec<u8>,
    caption: String,
    alt: String,
    cite: String,
}

impl Desk {
    pub(crate) fn capture_record(&self, id: String) -> Result<Vec<Fact>> {
        let facts = exhibit(&*self.matter()?, &id)?.facts().map_err(matter::Error::from)?;
        Ok(facts.into_iter().map(|(label, value)| Fact { label, value }).collect())
    }

    pub(crate) fn copy_image(&self, id: String, pin: Option<u32>, captioned: bool) -> Result<String> {
        let figures = figures(&*self.matter()?, &id, pin)?;
        if captioned {
            let html = figures.iter().map(html).collect::<Result<_>>()?;
            self.host.copy(Clip::Html { html, text: captions(&figures) })?;
            return Ok("Copied the image with its caption. Paste it into your document.".into());
        }
        let image = stacked(&figures)?;
        self.host.copy(Clip::Image { width: image.width(), height: image.height(), rgba: image.into_raw() })?;
        Ok("Copied the image.".into())
    }

    /// Nothing may be drawn on the image but the highlight, so its caption is a text file beside it.
    pub(crate) fn save_image(&self, id: String, pin: Option<u32>) -> Result<Option<String>> {
        let matter = self.matter()?;
        let figures = figures(&matter, &id, pin)?;
        let suggested = unused(&self.home.documents.join(file_name(figures.first().map_or("", |it| &it.cite))));
        let Some((path, existing)) = self.save_as("Save the image", &suggested) else {
            return Ok(None);
        };

        let mut png = Vec::new();
        match figures.as_slice() {
            [only] => png.extend(&only.png),
            _ => stacked(&figures)?.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).map_err(unreadable)?,
        }
        matter.write_file(&path, existing, |out| out.write_all(&png))?;
        let beside = unused(&path.with_extension("txt"));
        matter.write_file(&beside, Existing::Keep, |out| writeln!(out, "{}", captions(&figures)))?;
        Ok(Some(format!("Saved {}, with its caption in a text file beside it.", shown(&path))))
    }
}

fn exhibit(matter: &Matter, id: &str) -> Result<Exhibit> {
    Ok(matter.exhibit(matter.citation(id)?, Accepted::default(), &Watch::default())?)
}

/// The excerpt's images or a highlight's, one for each page.
fn figures(matter: &Matter, id: &str, pin: Option<u32>) -> Result<Vec<Figure>> {
    let Exhibit { capture, pins, .. } = exhibit(matter, id)?;
    let (images, pngs, reason) = match pin {
        None => (capture.record.images().to_vec(), capture.pngs, capture.finding.reason),
        Some(id) => {
            let pin = pins.into_iter().find(|pin| pin.record.id == id).ok_or(Failure::Gone("highlight"))?;
            (pin.record.images, pin.pngs, pin.record.reason)
        }
    };
    if pngs.is_empty() {
        return Err(Failure::Could { what: "draw the image", cause: reason.unwrap_or_default() });
    }
    let figure = |(Image { caption, alt, cite, .. }, png)| Figure { png, caption, alt, cite };
    Ok(images.into_iter().zip(pngs).map(figure).collect())
}

/// The citation, as nearly as every file system allows.
fn file_name(cite: &str) -> String {
    let allowed = |letter: char| match letter {
        ':' => '.',
        _ if letter.is_alphanumeric() || ".-–,()’'§¶&".contains(letter) => letter,
        _ => ' ',
    };
    let words: String = cite.chars().map(allowed).collect();
    let name = words.trim_matches(['.', ' ']).split_whitespace().collect::<Vec<_>>().join(" ");
    // The place is at the end, and tells two images of one authority apart.
    let name = name.get(name.ceil_char_boundary(name.len().saturating_sub(LONGEST_NAME))..).unwrap_or_default();
    format!("{}.png", if name.is_empty() { "Image" } else { name.trim_start_matches(['.', ' ']) })
}

fn captions(figures: &[Figure]) -> String {
    figures.iter().map(|figure| figure.caption.as_str()).collect::<Vec<_>>().join("\n")
}

fn html(Figure { png, caption, alt, .. }: &Figure) -> Result<String> {
    let (width, _) =
        ImageReader::with_format(Cursor::new(png), ImageFormat::Png).into_dimensions().map_err(unreadable)?;
    let (width, data) = ((width as f32 * HTML_PIXELS).round(), BASE64_STANDARD.encode(png));
    let (alt, caption) = (clean_text(alt), clean_text(caption));
    Ok(format!(r#"<p><img width="{width}" alt="{alt}" src="data:image/png;base64,{data}"><br><i>{caption}</i></p>"#))
}

fn stacked(figures: &[Figure]) -> Result<RgbaImage> {
    let decode = |figure: &Figure| Ok(image::load_from_memory(&figure.png).map_err(unreadable)?.into_rgba8());
    let pages = figures.iter().map(decode).collect::<Result<Vec<_>>>()?;
    let width = pages.iter().map(RgbaImage::width).max().unwrap_or_default();
    let height = pages.iter().map(|page| page.height() + GAP).sum::<u32>().saturating_sub(GAP);
    let (mut whole, mut top) = (RgbaImage::from_pixel(width, height, Rgba([200, 200, 200, 255])), 0);
    for page in pages {
        imageops::replace(&mut whole, &page, 0, top.into());
        top += page.height() + GAP;
    }
    Ok(whole)
}

fn unreadable(error: image::ImageError) -> Failure {
    Failure::to("prepare the image")(error)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_image_is_named_by_its_citation_and_no_name_steers_a_path() {
        let check = |cite, expected| assert_eq!(super::file_name(cite), expected);
        check("Arizona v. Gant, slip op. at 11", "Arizona v. Gant, slip op. at 11.png");
        check("Ames Dep. 45:3-9", "Ames Dep. 45.3-9.png");
        check("../../.profile, at *3", "profile, at 3.png");
        check("", "Image.png");
        assert!(super::file_name(&format!("{}, at 9", "é".repeat(500))).ends_with("é, at 9.png"));
    }
}
