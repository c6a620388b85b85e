//! PNG and TIFF, decoded to plain pixels.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tiff::decoder::{Decoder, DecodingResult, ifd::Value};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::Picture;
use crate::{Error, limits};

pub(super) fn png(bytes: &[u8]) -> Result<Picture, Error> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(|_| Error::DamagedPicture)?;
    check_size(reader.info().size(), 1)?;
    let mut pixels = vec![0; reader.output_buffer_size().ok_or(Error::PageTooLarge(1))?];
    let frame = reader.next_frame(&mut pixels).map_err(|_| Error::DamagedPicture)?;
    let (pixels, channels) = match frame.color_type.samples() {
        samples @ (2 | 4) => (on_white(&pixels, samples), samples as u8 - 1),
        samples => (pixels, samples as u8),
    };
    picture((frame.width, frame.height), channels, 8, &pixels)
}

pub(super) fn tiff(bytes: &[u8]) -> Result<Vec<Picture>, Error> {
    let (mut decoder, mut pages) = (Decoder::new(Cursor::new(bytes)).map_err(tiff_fault)?, Vec::new());
    loop {
        let is_thumbnail = number(&mut decoder, Tag::NewSubfileType).is_some_and(|kind| kind as u32 & 1 != 0);
        if !is_thumbnail {
            pages.push(tiff_page(&mut decoder, bytes, pages.len() as u32 + 1)?);
        }
        if pages.len() > limits::PAGES {
            return Err(Error::TooManyPages(pages.len()));
        }
        if !decoder.more_images() {
            return Ok(pages);
        }
        decoder.next_image().map_err(tiff_fault)?;
    }
}

fn tiff_page(decoder: &mut Decoder<Cursor<&[u8]>>, file: &[u8], page: u32) -> Result<Picture, Error> {
    let size = decoder.dimensions().map_err(tiff_fault)?;
    check_size(size, page)?;
    let backwards = number(decoder, Tag::FillOrder) == Some(2.0);
    let picture = match number(decoder, Tag::Compression).map(|compression| compression as u16) {
        Some(group @ 3) => fax(decoder, file, size, group, backwards)?,
        Some(group @ 4) if backwards => fax(decoder, file, size, group, backwards)?,
        _ if backwards => return Err(Error::UnsupportedPicture),
        _ => decoded(decoder, size)?,
    };
    let resolutions = number(decoder, Tag::XResolution).zip(number(decoder, Tag::YResolution));
    let aspect = resolutions.map(|(across, down)| across / down).filter(|aspect| (0.2..5.0).contains(aspect));
    let orientation = number(decoder, Tag::Orientation).map_or(1, |orientation| orientation as u16);
    Ok(Picture { aspect: aspect.unwrap_or(1.0), orientation, ..picture })
}

/// The kinds of fax that the `tiff` crate does not decode, handed on for PDFium to. `backwards` has each byte's bits so.
fn fax(
    decoder: &mut Decoder<Cursor<&[u8]>>,
    file: &[u8],
    (width, height): (u32, u32),
    group: u16,
    backwards: bool,
) -> Result<Picture, Error> {
    const GROUP_3_OPTIONS: u16 = 292;
    let starts = decoder.get_tag_u64_vec(Tag::StripOffsets).map_err(|_| Error::UnsupportedPicture)?;
    let lengths = decoder.get_tag_u64_vec(Tag::StripByteCounts).map_err(tiff_fault)?;
    // Each strip of Group 4 starts afresh, so they cannot be joined.
    if group == 4 && starts.len() > 1 {
        return Err(Error::UnsupportedPicture);
    }
    let mut data = Vec::new();
    for (start, length) in starts.into_iter().zip(lengths) {
        let strip = file.get(start as usize..).and_then(|rest| rest.get(..length as usize));
        let strip = strip.filter(|strip| data.len() + strip.len() <= file.len()).ok_or(Error::DamagedPicture)?;
        data.extend(strip.iter().map(|byte| if backwards { byte.reverse_bits() } else { *byte }));
    }
    let options = number(decoder, Tag::from_u16_exhaustive(GROUP_3_OPTIONS)).unwrap_or_default() as i32;
    let (scheme, inverted) =
        (if group == 4 { -1 } else { options & 1 }, number(decoder, Tag::PhotometricInterpretation) == Some(1.0));
    let coding = format!(
        "/Filter /CCITTFaxDecode /DecodeParms << /K {scheme} /Columns {width} /Rows {height} /BlackIs1 {inverted} >>"
    );
    Ok(Picture { width, height, channels: 1, bits: 1, aspect: 1.0, orientation: 1, coding, data })
}

fn decoded(decoder: &mut Decoder<Cursor<&[u8]>>, size: (u32, u32)) -> Result<Picture, Error> {
    let (samples, bits) = match decoder.colortype().map_err(tiff_fault)? {
        _ if number(decoder, Tag::PlanarConfiguration) == Some(2.0) => return Err(Error::UnsupportedPicture),
        ColorType::Gray(bits @ (1 | 2 | 4 | 8 | 16)) => (1, bits),
        ColorType::GrayA(bits @ (8 | 16)) => (2, bits),
        ColorType::RGB(bits @ (8 | 16)) | ColorType::YCbCr(bits @ 8) => (3, bits),
        ColorType::RGBA(bits @ (8 | 16)) | ColorType::CMYK(bits @ (8 | 16)) => (4, bits),
        _ => return Err(Error::UnsupportedPicture),
    };
    let pixels = match decoder.read_image().map_err(tiff_fault)? {
        DecodingResult::U8(pixels) => pixels,
        DecodingResult::U16(pixels) => pixels.into_iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err(Error::UnsupportedPicture),
    };
    let (pixels, channels) = match decoder.colortype().map_err(tiff_fault)? {
        ColorType::GrayA(_) | ColorType::RGBA(_) => (on_white(&pixels, samples), samples as u8 - 1),
        // The first sample is the lightness, which is all that print needs.
        ColorType::YCbCr(_) => (pixels.into_iter().step_by(samples).collect(), 1),
        _ => (pixels, samples as u8),
    };
    picture(size, channels, bits.min(8), &pixels)
}

fn number(decoder: &mut Decoder<Cursor<&[u8]>>, tag: Tag) -> Option<f32> {
    match decoder.find_tag(tag).ok()?? {
        Value::Rational(above, below) => Some(above as f32 / below as f32),
        value => value.into_u32().ok().map(|whole| whole as f32),
    }
}

fn tiff_fault(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(_) | TiffError::LimitsExceeded => Error::UnsupportedPicture,
        _ => Error::DamagedPicture,
    }
}

fn check_size((width, height): (u32, u32), page: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) > limits::PIXELS { Err(Error::PageTooLarge(page)) } else { Ok(()) }
}

/// What is transparent is not seen. The last of each pixel's samples is its opacity.
fn on_white(pixels: &[u8], samples: usize) -> Vec<u8> {
    let mut opaque = Vec::with_capacity(pixels.len());
    for (opacity, colour) in pixels.chunks_exact(samples).filter_map(<[u8]>::split_last) {
        opaque.extend(colour.iter().map(|shade| 255 - (u16::from(255 - shade) * u16::from(*opacity) / 255) as u8));
    }
    opaque
}

fn picture((width, height): (u32, u32), channels: u8, bits: u8, pixels: &[u8]) -> Result<Picture, Error> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let data = encoder.write_all(pixels).and_then(|()| encoder.finish()).map_err(|_| Error::Crashed)?;
    Ok(Picture {
        width,
        height,
        channels,
        bits,
        aspect: 1.0,
        orientation: 1,
        coding: "/Filter /FlateDecode".to_owned(),
        data,
    })
}
