//! Writing pictures and animations. A [`Painter`] draws any grid, and the rest draws boards.

mod board;
mod census;
mod files;
mod output_kind;
mod painter;
mod scale;

pub use board::{board_palette, board_rows, save_board_png};
pub use census::{Census, main_state};
pub use files::{GifFile, Pixels};
pub use output_kind::OutputKind;
pub use painter::{Animation, Painter};
pub use scale::{GIF_SIDE, PNG_SIDE, PictureTooLarge, Scale};
