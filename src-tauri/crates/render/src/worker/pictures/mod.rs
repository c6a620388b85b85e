//! A TIFF, JPEG or PNG file as a PDF with a page for each picture, which is then read like any other scan.

mod jpeg;
mod pdf;
mod raster;

use crate::Error;
use crate::protocol::PictureFormat;

/// One page's picture, ready to be a PDF image.
struct Picture {
    width: u32,
    height: u32,
    /// 1 for grey, 3 for RGB and 4 for CMYK.
    channels: u8,
    bits: u8,
    /// How many times as tall as it is wide a pixel is. A fax's are not square.
    aspect: f32,
    /// As EXIF and TIFF number the ways it may be turned or mirrored, from 1 to 8.
    orientation: u16,
    /// The entries of the image's dictionary that say how `data` is coded.
    coding: String,
    data: Vec<u8>,
}

pub(super) fn as_pdf(format: PictureFormat, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let pictures = match format {
        PictureFormat::Jpeg => vec![jpeg::read(bytes).ok_or(Error::DamagedPicture)?],
        PictureFormat::Png => vec![raster::png(bytes)?],
        PictureFormat::Tiff => raster::tiff(bytes)?,
    };
    Ok(pdf::write(&pictures))
}
