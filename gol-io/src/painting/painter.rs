//! Pictures and animations of a grid, in the user's colours.

use std::ops::Range;
use std::path::Path;

use gol_core::{Grid, Size, State};

use super::files::{GifFile, Pixels, save_png};
use super::scale::{GIF_SIDE, PNG_SIDE, Scale};
use crate::Error;
use crate::png::SIZE_KEYWORD;

/// Draws a [`Grid`], with a colour for each state.
///
/// A small grid is enlarged to about 600 pixels, at up to 24 to a cell. A large one is shrunk, to
/// 4096 for a picture and 600 for an animation, and a pixel then has the mean colour of its cells.
/// Files are written whole or not at all.
///
/// ```
/// use gol_core::{Grid, GridRule, reference};
///
/// let wind = GridRule::new("wind", |_, [_, _, _, west, ..]| west);
/// let mut grid = Grid::from_rows(wind, &[[0, 100, 255]])?;
/// let painter = gol_io::Painter::new(|heat: u8| [heat, 0, 255 - heat]);
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// painter.save_png(folder.join("start.png"), &grid)?;
///
/// let mut animation = painter.animation(folder.join("wind.gif"), grid.size())?;
/// for _ in 0..3 {
///     animation.add(&grid);
///     reference::advance_grid(&mut grid, 1)?;
/// }
/// animation.finish()?;
/// # Ok::<(), gol_io::Error>(())
/// ```
///
/// # Errors
/// If a file cannot be written or has another format's extension, or a picture would have no
/// pixels, or over 16,384 along a side.
pub struct Painter<'a, S> {
    colour: Box<dyn Fn(S) -> [u8; 3] + 'a>,
    cell_pixels: Option<usize>,
}

impl<'a, S: State> Painter<'a, S> {
    /// `colour` gives the red, green and blue of a state.
    pub fn new(colour: impl Fn(S) -> [u8; 3] + 'a) -> Self {
        Self { colour: Box::new(colour), cell_pixels: None }
    }

    /// Makes each cell this many pixels a side, whatever the size of the grid.
    #[must_use]
    pub fn with_cell_pixels(self, pixels: usize) -> Self {
        Self { cell_pixels: Some(pixels), ..self }
    }

    /// Saves `grid` as a PNG picture.
    pub fn save_png(&self, path: impl AsRef<Path>, grid: &Grid<S>) -> Result<(), Error> {
        check_extension(path.as_ref(), "png")?;
        let size = grid.size();
        let scale = self.scale(size, PNG_SIDE)?;
        let texts = [(SIZE_KEYWORD, size.to_string())];
        save_png(path.as_ref(), &texts, scale.dimensions(size), Pixels::Rgb, self.rows(grid, scale))
    }

    /// Begins a GIF animation of grids of `size`.
    pub fn animation(&self, path: impl AsRef<Path>, size: Size) -> Result<Animation<'_, S>, Error> {
        check_extension(path.as_ref(), "gif")?;
        let scale = self.scale(size, GIF_SIDE)?;
        let file = GifFile::create(path.as_ref(), scale.dimensions(size), Pixels::Rgb)?;
        Ok(Animation { painter: self, file, size, scale, result: None })
    }

    fn scale(&self, size: Size, most_pixels: usize) -> Result<Scale, Error> {
        if self.cell_pixels == Some(0) {
            return Err(Error::refused("a cell needs at least 1 pixel"));
        }
        Scale::choose(self.cell_pixels.map(Scale::enlarging), size, most_pixels)
            .map_err(|error| Error::Refused(format!("{error}; give each cell fewer")))
    }

    fn rows(&self, grid: &Grid<S>, scale: Scale) -> impl Iterator<Item = Vec<u8>> {
        let colour = |columns, rows| self.mean_colour(grid, columns, rows);
        scale.rows(grid.size(), colour).map(Vec::into_flattened)
    }

    fn mean_colour(&self, grid: &Grid<S>, columns: Range<usize>, rows: Range<usize>) -> [u8; 3] {
        let cells = columns.len() * rows.len();
        let mut sums = [0; 3];
        for y in rows {
            for &cell in &grid.row(y)[columns.clone()] {
                for (sum, part) in sums.iter_mut().zip((self.colour)(cell)) {
                    *sum += usize::from(part);
                }
            }
        }
        sums.map(|sum| (sum / cells) as u8)
    }
}

/// Other programs go by a file's extension, so it must not promise another format.
fn check_extension(path: &Path, format: &str) -> Result<(), Error> {
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case(format) => {
            Err(Error::Refused(format!("this would be a .{format} file; name it so")).in_file(path))
        }
        _ => Ok(()),
    }
}

/// A GIF that a [`Painter`] is writing. Its file appears only when it is [finished](Self::finish).
///
/// A frame shows for 80 ms. One of over 256 colours is reduced to so many.
#[must_use = "nothing is saved unless the animation is finished"]
pub struct Animation<'a, S> {
    painter: &'a Painter<'a, S>,
    file: GifFile,
    size: Size,
    scale: Scale,
    /// How the latest frame went, if there was one. After an error no more are tried.
    result: Option<Result<(), Error>>,
}

impl<S: State> Animation<'_, S> {
    /// Adds `grid` as the next frame. An error is kept for [`Self::finish`], so that an observer
    /// can call this.
    pub fn add(&mut self, grid: &Grid<S>) {
        if let Some(Err(_)) = self.result {
            return;
        }
        self.result = Some(if grid.size() == self.size {
            self.file.add(self.painter.rows(grid, self.scale))
        } else {
            let (found, size) = (grid.size(), self.size);
            Err(Error::Refused(format!("a {found} grid is no frame of a {size} animation")))
        });
    }

    /// Saves the file.
    ///
    /// # Errors
    /// If a frame could not be added, there are none, or the file cannot be written.
    pub fn finish(self) -> Result<(), Error> {
        self.result.unwrap_or(Err(Error::refused("an animation needs a frame")))?;
        self.file.finish()
    }
}
