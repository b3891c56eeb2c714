//! Units' pictures: the game's PCX files as PNG, each once in a style sheet however often it shows.
//!
//! Invariant: a picture that is missing or damaged leaves a plain tile, and none is larger than
//! [`LARGEST`] on a side, whatever its file claims.

use std::fmt::Write;

use askama::Template;
use askama::filters::HtmlSafe;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use foldhash::HashMap;
use rayon::prelude::*;

use crate::compile::Compilation;
use crate::rules::files::FileKind;

/// The game's own pictures are 96 pixels wide. Larger ones are thinned out to fit this.
const LARGEST: usize = 128;

/// The place of a unit's picture.
#[derive(Clone, Copy, Default, Template)]
pub(super) enum Tile {
    /// The page has no pictures.
    #[default]
    #[template(source = "", ext = "html")]
    Absent,
    #[template(source = r#"<i class="pic"></i>"#, ext = "html")]
    Plain,
    #[template(source = r#"<i class="pic p{{ self.0 }}"></i>"#, ext = "html")]
    Picture(usize),
}

impl HtmlSafe for Tile {}

#[derive(Default)]
pub(super) struct Pictures<'a> {
    tiles: HashMap<&'a str, Tile>,
    /// A rule for the class of each picture.
    pub(super) style: String,
}

impl<'a> Pictures<'a> {
    /// The pictures of `units`, each from the first of `games` that has its file.
    pub(super) fn new(games: &[&Compilation], units: impl Iterator<Item = &'a str>) -> Self {
        let mut pictures = Self::default();
        let units: Vec<_> = units.filter(|_| !games.is_empty()).collect();
        let encoded = units.par_iter().map(|unit| {
            let file = games.iter().find_map(|game| read(game, unit))?;
            Some(BASE64_STANDARD.encode(to_png(&file)?))
        });
        for (number, png) in encoded.collect::<Vec<_>>().into_iter().enumerate() {
            let tile = png.map_or(Tile::Plain, |png| {
                let url = format_args!("url(data:image/png;base64,{png})");
                // Writing to a `String` cannot fail.
                let _ = writeln!(pictures.style, ".p{number}{{background-image:{url}}}");
                Tile::Picture(number)
            });
            pictures.tiles.insert(units[number], tile);
        }
        pictures
    }

    /// The tile of one of those units, by the same spelling of its name.
    pub(super) fn tile(&self, unit: &str) -> Tile {
        self.tiles.get(unit).copied().unwrap_or_default()
    }
}

fn read(compiled: &Compilation, unit: &str) -> Option<Vec<u8>> {
    let file = FileKind::UnitPicture.find(&compiled.game, unit)?;
    Some(compiled.game.sources().read_copy(file).ok()?.bytes)
}

fn to_png(pcx: &[u8]) -> Option<Vec<u8>> {
    let mut reader = pcx::Reader::from_mem(pcx).ok()?;
    let [width, height] = [reader.width(), reader.height()].map(usize::from);
    let step = width.max(height).div_ceil(LARGEST).max(1);
    let is_paletted = reader.is_paletted();
    let channels = if is_paletted { 1 } else { 3 };

    let (mut row, mut pixels) = (vec![0; width * channels], Vec::new());
    for y in 0..height {
        if is_paletted {
            reader.next_row_paletted(&mut row)
        } else {
            reader.next_row_rgb(&mut row)
        }
        .ok()?;
        if y % step == 0 {
            pixels.extend(row.chunks(channels).step_by(step).flatten());
        }
    }

    let mut png = Vec::new();
    let [width, height] = [width, height].map(|side| side.div_ceil(step) as u32);
    let mut encoder = png::Encoder::new(&mut png, width, height);
    if is_paletted {
        let mut palette = [0; 256 * 3];
        reader.get_palette(&mut palette).ok()?;
        encoder.set_palette(used_colours(&palette, &mut pixels));
        // Neighbouring indexes are not neighbouring colours, so no filter can predict them.
        encoder.set_filter(png::Filter::NoFilter);
    }
    encoder.set_color(if is_paletted { png::ColorType::Indexed } else { png::ColorType::Rgb });
    let mut writer = encoder.write_header().ok()?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).ok()?;
    Some(png)
}

/// The colours that `pixels` use, which it renumbers. A PNG does not compress its palette.
fn used_colours(palette: &[u8], pixels: &mut [u8]) -> Vec<u8> {
    let (mut numbers, mut used) = ([None; 256], Vec::new());
    for pixel in pixels {
        let old = usize::from(*pixel);
        *pixel = *numbers[old].get_or_insert_with(|| {
            used.extend(&palette[old * 3..][..3]);
            (used.len() / 3 - 1) as u8
        });
    }
    used
}
