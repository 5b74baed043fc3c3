//! Writing pictures and animations. gol-bench draws its boards with the same parts.

mod files;
mod painter;
mod scale;

pub use files::{GifFile, Pixels, save_png};
pub use painter::{Animation, Painter};
pub use scale::{GIF_SIDE, PNG_SIDE, PictureTooLarge, Scale};
