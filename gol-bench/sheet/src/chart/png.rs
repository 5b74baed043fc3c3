//! A scene as PNG. zeno says how much of each pixel a shape covers, and that much is painted.

use skrifa::outline::pen::PathElement;
use skrifa::prelude::{MetadataProvider, Size};
use zeno::{Command, Join, Mask, Stroke, Style, Vector};

use super::font::{self, FONT};
use super::scene::{Colour, Label, Pen, Point, Scene, Shape};

/// 300 dots to the inch, as printers and journals ask.
const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
const POINTS_PER_METRE: f32 = 72.0 / 0.0254;
/// A picture of hundreds of bars is drawn less finely, so that it needs about 100 MB at most.
const MOST_PIXELS: f32 = 32e6;

impl Scene {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let zoom = PIXELS_PER_POINT.min((MOST_PIXELS / (self.width * self.height)).sqrt());
        let width = (self.width * zoom).round() as usize;
        let height = (self.height * zoom).round() as usize;
        let mut bitmap = Bitmap { width, height, zoom, pixels: vec![u8::MAX; 3 * width * height] };
        for shape in &self.shapes {
            match shape {
                Shape::Line { points, pen } => bitmap.line(points, *pen),
                Shape::Area { corners, colour } => {
                    bitmap.paint(&bitmap.path(corners), Style::default(), *colour);
                }
                Shape::Rects(rects, colour) => {
                    let path = rects.iter().flat_map(|rect| bitmap.path(&rect.corners()));
                    bitmap.paint(&path.collect::<Vec<_>>(), Style::default(), *colour);
                }
                Shape::Text(label) => bitmap.text(label),
            }
        }
        bitmap.encode().expect("a bitmap that is not empty can be encoded into memory")
    }
}

struct Bitmap {
    width: usize,
    height: usize,
    /// Pixels to the point.
    zoom: f32,
    /// Red, green and blue, row by row.
    pixels: Vec<u8>,
}

impl Bitmap {
    fn pixel_of(&self, point: Point) -> Vector {
        Vector::new(point.x, point.y) * self.zoom
    }

    fn path(&self, points: &[Point]) -> Vec<Command> {
        let mut path = vec![Command::MoveTo(self.pixel_of(points[0]))];
        path.extend(points[1..].iter().map(|&point| Command::LineTo(self.pixel_of(point))));
        path
    }

    fn line(&mut self, points: &[Point], pen: Pen) {
        let dashes: Vec<f32> = pen.dashes.iter().map(|length| length * self.zoom).collect();
        let mut stroke = Stroke::new(pen.width * self.zoom);
        stroke.join(Join::Round).dash(&dashes, 0.0);
        self.paint(&self.path(points), stroke.into(), pen.colour);
    }

    fn text(&mut self, label: &Label) {
        let outlines = FONT.outline_glyphs();
        let mut start = label.start();
        for (_, glyph) in font::glyphs(&label.text) {
            let mut outline = Vec::new();
            if let Some(found) = outlines.get(glyph) {
                let size = Size::new(label.size * self.zoom);
                found.draw(size, &mut outline).expect("the built-in font is sound");
            }
            let origin = self.pixel_of(start);
            let path: Vec<Command> = outline.into_iter().map(|it| placed(it, origin)).collect();
            self.paint(&path, Style::default(), label.colour);
            start.x += font::advance(glyph, label.size);
        }
    }

    fn paint(&mut self, path: &[Command], style: Style<'_>, colour: Colour) {
        let (mask, place) = Mask::new(path).style(style).render();
        if mask.is_empty() {
            return;
        }
        for (y, row) in (place.top..).zip(mask.chunks(place.width as usize)) {
            for (x, &cover) in (place.left..).zip(row) {
                if cover > 0 {
                    self.blend(x, y, colour, cover);
                }
            }
        }
    }

    /// Mixes `cover` parts in 255 of `colour` into a pixel, if the bitmap has one there.
    fn blend(&mut self, x: i32, y: i32, colour: Colour, cover: u8) {
        if x < 0 || y < 0 || x as usize >= self.width || y as usize >= self.height {
            return;
        }
        let first = 3 * (y as usize * self.width + x as usize);
        let cover = u32::from(cover);
        for (old, new) in self.pixels[first..first + 3].iter_mut().zip(colour.0) {
            *old = ((u32::from(new) * cover + u32::from(*old) * (255 - cover)) / 255) as u8;
        }
    }

    fn encode(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::Up);
        // With this, a document gives the picture the same size as the PDF.
        let density = (self.zoom * POINTS_PER_METRE).round() as u32;
        let unit = png::Unit::Meter;
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(file)
    }
}

/// A piece of a glyph's outline, for a glyph that stands at `origin`.
fn placed(element: PathElement, origin: Vector) -> Command {
    // A font counts upwards, and a bitmap downwards.
    let at = |x: f32, y: f32| origin + Vector::new(x, -y);
    match element {
        PathElement::MoveTo { x, y } => Command::MoveTo(at(x, y)),
        PathElement::LineTo { x, y } => Command::LineTo(at(x, y)),
        PathElement::QuadTo { cx0, cy0, x, y } => Command::QuadTo(at(cx0, cy0), at(x, y)),
        PathElement::CurveTo { cx0, cy0, cx1, cy1, x, y } => {
            Command::CurveTo(at(cx0, cy0), at(cx1, cy1), at(x, y))
        }
        PathElement::Close => Command::Close,
    }
}
