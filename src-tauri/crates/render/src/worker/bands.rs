//! Finds the rectangles that meet one, without comparing every pair on a crowded page.

use std::ops::Range;

use locate::Rect;

const BANDS: usize = 128;

pub(super) struct Bands {
    height: f32,
    /// The rectangles that reach each band, with their numbers, band after band from the top of the page.
    rects: Vec<(usize, Rect)>,
    /// Where each band's begin, and lastly where they all end.
    starts: [usize; BANDS + 1],
}

impl Bands {
    pub fn new(page_height: f32, rects: impl IntoIterator<Item = (usize, Rect)>) -> Self {
        let given: Vec<_> = rects.into_iter().collect();
        let mut bands = Self { height: page_height / BANDS as f32, rects: Vec::new(), starts: [0; BANDS + 1] };
        for (_, rect) in &given {
            bands.reached(*rect).for_each(|band| bands.starts[band + 1] += 1);
        }
        for band in 0..BANDS {
            bands.starts[band + 1] += bands.starts[band];
        }
        bands.rects.resize(bands.starts[BANDS], Default::default());
        let mut next = bands.starts;
        for (number, rect) in given {
            for band in bands.reached(rect) {
                bands.rects[next[band]] = (number, rect);
                next[band] += 1;
            }
        }
        bands
    }

    fn reached(&self, rect: Rect) -> Range<usize> {
        let band = |y: f32| usize::from((y / self.height) as u8).min(BANDS - 1);
        band(rect.top)..band(rect.bottom) + 1
    }

    /// One may be given more than once.
    pub fn meeting(&self, area: Rect) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.reached(area);
        let near = self.rects.get(self.starts[start]..self.starts[end]).unwrap_or_default();
        near.iter().filter(move |(_, rect)| rect.meets(area)).map(|(number, _)| *number)
    }

    pub fn meets(&self, area: Rect) -> bool {
        self.meeting(area).next().is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use locate::Rect;

    #[test]
    fn it_finds_what_comparing_every_pair_would() {
        // On and off the page, flat, upside down and endless.
        let edges = [f32::MIN, -40.0, 0.0, 3.0, 6.2, 400.0, 791.0, 2000.0, f32::INFINITY];
        let rects = edges.iter().flat_map(|&top| edges.map(|bottom| Rect::from([top % 7.0, top, 5.0, bottom])));
        let rects: Vec<Rect> = rects.collect();
        let bands = super::Bands::new(792.0, rects.iter().copied().enumerate());
        for area in &rects {
            let meeting = (0..rects.len()).filter(|&at| !rects[at].intersection(*area).is_empty());
            assert_eq!(bands.meeting(*area).collect::<BTreeSet<_>>(), meeting.collect(), "{area:?}");
        }
    }
}
