//! Writes pictures as the pages of a PDF.

use super::Picture;

/// The longer side of every page, in points. The resolution that a file states is too often a screen's.
const LONGER_SIDE: f32 = 792.0;

pub(super) fn write(pictures: &[Picture]) -> Vec<u8> {
    let (mut file, mut starts) = (b"%PDF-1.4\n".to_vec(), Vec::new());
    let mut add = |entries: String, stream: Option<&[u8]>| {
        starts.push(file.len());
        let length = stream.map(|stream| format!("/Length {}", stream.len())).unwrap_or_default();
        file.extend(format!("{} 0 obj\n<< {entries} {length} >>\n", starts.len()).bytes());
        if let Some(stream) = stream {
            file.extend([b"stream\n", stream, b"\nendstream\n"].concat());
        }
        file.extend(b"endobj\n");
    };
    let kids: String = (0..pictures.len()).map(|at| format!("{} 0 R ", 3 + 3 * at)).collect();
    add("/Type /Catalog /Pages 2 0 R".to_owned(), None);
    add(format!("/Type /Pages /Kids [{kids}] /Count {}", pictures.len()), None);
    for (at, picture) in pictures.iter().enumerate() {
        let Picture { width, height, bits, coding, .. } = picture;
        let ((across, down), matrix) = placing(picture);
        let (content, image) = (4 + 3 * at, 5 + 3 * at);
        let resources = format!("/Resources << /XObject << /Scan {image} 0 R >> >>");
        add(
            format!("/Type /Page /Parent 2 0 R /MediaBox [0 0 {across} {down}] /Contents {content} 0 R {resources}"),
            None,
        );
        add(String::new(), Some(format!("{} cm /Scan Do", matrix.map(|term| term.to_string()).join(" ")).as_bytes()));
        let colours = match picture.channels {
            1 => "DeviceGray",
            3 => "DeviceRGB",
            _ => "DeviceCMYK",
        };
        let entries =
            format!("/Width {width} /Height {height} /BitsPerComponent {bits} /ColorSpace /{colours} {coding}");
        add(format!("/Type /XObject /Subtype /Image {entries}"), Some(&picture.data));
    }
    let (table, size) = (file.len(), starts.len() + 1);
    let rows: String = starts.iter().map(|start| format!("{start:010} 00000 n \n")).collect();
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{table}\n%%EOF\n");
    file.extend(format!("xref\n0 {size}\n0000000000 65535 f \n{rows}{trailer}").bytes());
    file
}

/// The page's size, and the matrix that fills it with the picture the right way up.
fn placing(picture: &Picture) -> ((f32, f32), [f32; 6]) {
    let (width, height) = (picture.width as f32, picture.height as f32 * picture.aspect);
    let (width, height) = if (5..=8).contains(&picture.orientation) { (height, width) } else { (width, height) };
    let [w, h] = [width, height].map(|side| (side * LONGER_SIDE / width.max(height)).round().max(1.0));
    let matrix = match picture.orientation {
        2 => [-w, 0.0, 0.0, h, w, 0.0],
        3 => [-w, 0.0, 0.0, -h, w, h],
        4 => [w, 0.0, 0.0, -h, 0.0, h],
        5 => [0.0, -h, -w, 0.0, w, h],
        6 => [0.0, -h, w, 0.0, 0.0, h],
        7 => [0.0, h, w, 0.0, 0.0, 0.0],
        8 => [0.0, h, -w, 0.0, w, 0.0],
        _ => [w, 0.0, 0.0, h, 0.0, 0.0],
    };
    ((w, h), matrix)
}
