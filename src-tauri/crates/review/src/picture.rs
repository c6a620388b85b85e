use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use model::Fingerprint;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Refusal;

pub const MAX_IMAGE_BYTES: usize = 4 << 20;
/// A letter page at 600 dpi has 34 million. A small file can claim billions.
const MAX_PIXELS: u64 = 40_000_000;
/// High enough that a second encoding does not blur small print.
const JPEG_QUALITY: u8 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ImageKind {
    Png,
    Jpeg,
}

impl ImageKind {
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Png => "image/png",
            Self::Jpeg => "image/jpeg",
        }
    }
}

/// An image that the lawyer supplied. [`Review::image`](crate::Review::image) gives its bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SuppliedImage {
    pub file: Fingerprint,
    pub kind: ImageKind,
    pub width: u32,
    pub height: u32,
    pub description: String,
}

/// A PNG or JPEG written again from its pixels alone, so that it carries no place, device or author.
#[derive(Clone, Debug)]
pub struct CleanImage {
    bytes: Vec<u8>,
    kind: ImageKind,
    width: u32,
    height: u32,
}

impl CleanImage {
    pub fn new(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > MAX_IMAGE_BYTES {
            return Err(Refusal::ImageTooLarge);
        }
        let (format, kind) = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => (ImageFormat::Png, ImageKind::Png),
            Ok(ImageFormat::Jpeg) => (ImageFormat::Jpeg, ImageKind::Jpeg),
            _ => return Err(Refusal::NotAnImage),
        };
        let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(refusal)?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(Refusal::TooManyPixels);
        }
        // A phone stores which way is up in the metadata that is about to go.
        let orientation = decoder.orientation().map_err(refusal)?;
        let mut pixels = DynamicImage::from_decoder(decoder).map_err(refusal)?;
        pixels.apply_orientation(orientation);

        let mut clean = Vec::new();
        match kind {
            ImageKind::Png => pixels.write_to(Cursor::new(&mut clean), format),
            ImageKind::Jpeg => pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut clean, JPEG_QUALITY)),
        }
        .map_err(refusal)?;
        Ok(Self { bytes: clean, kind, width: pixels.width(), height: pixels.height() })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn kind(&self) -> ImageKind {
        self.kind
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.bytes)
    }

    pub(crate) fn described(&self, description: &str) -> SuppliedImage {
        let Self { kind, width, height, .. } = *self;
        SuppliedImage { file: self.fingerprint(), kind, width, height, description: description.trim().to_owned() }
    }
}

fn refusal(error: ImageError) -> Refusal {
    match error {
        ImageError::Limits(_) => Refusal::TooManyPixels,
        _ => Refusal::NotAnImage,
    }
}
