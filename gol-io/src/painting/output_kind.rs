//! Whether a file is to hold a board, or a picture of one.

use std::path::Path;

use crate::{Error, Format, FormatChoice};

/// The kinds of file that a board can be saved as.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputKind {
    /// A file that loads again as the board.
    Board(Format),
    /// A picture.
    Png,
    /// An animation.
    Gif,
}

impl OutputKind {
    /// The kind that was named, or else that of the extension. The error lists the extensions.
    pub fn choose(path: &Path, named: Option<FormatChoice>) -> Result<Self, Error> {
        if let Some(FormatChoice { format, .. }) = named {
            return Ok(if format == Format::Png { Self::Png } else { Self::Board(format) });
        }
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("png") {
            return Ok(Self::Png);
        }
        if extension.eq_ignore_ascii_case("gif") {
            return Ok(Self::Gif);
        }
        // That message ends with the extensions of the board formats.
        let format = Format::for_path(path)
            .map_err(|error| Error::Refused(format!("{error}, .png, .gif")))?;
        Ok(Self::Board(format))
    }
}
