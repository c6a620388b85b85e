//! Finds the rectangles that meet one, without comparing every pair on a crowded page.

use std::ops::RangeInclusive;

use locate::Rect;

const BANDS: usize = 128;

pub(super) struct Bands {
    height: f32,
    /// From the top of the page, each with the rectangles that reach it and their numbers.
    bands: Vec<Vec<(usize, Rect)>>,
}

impl Bands {
    pub fn new(page_height: f32, rects: impl IntoIterator<Item = (usize, Rect)>) -> Self {
        let mut bands = Self { height: page_height / BANDS as f32, bands: vec![Vec::new(); BANDS] };
        for (number, rect) in rects {
            for band in bands.reached(rect) {
                bands.bands[band].push((number, rect));
            }
        }
        bands
    }

    fn reached(&self, rect: Rect) -> RangeInclusive<usize> {
        let band = |y: f32| ((y / self.height) as usize).min(BANDS - 1);
        band(rect.top)..=band(rect.bottom)
    }

    /// One may be given more than once.
    pub fn meeting(&self, area: Rect) -> impl Iterator<Item = usize> {
        let near = self.reached(area).flat_map(|band| &self.bands[band]);
        near.filter(move |(_, rect)| rect.meets(area)).map(|(number, _)| *number)
    }

    pub fn meets(&self, area: Rect) -> bool {
        self.meeting(area).next().is_some()
    }
}
