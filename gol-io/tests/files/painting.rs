//! Pictures and animations of grids, decoded again.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use gol_core::{Grid, GridRule, Size};
use gol_io::Painter;

fn grid(rows: &[&[u8]]) -> Grid<u8> {
    Grid::from_rows(GridRule::new("still", |cell, _| cell), rows).unwrap()
}

fn painter() -> Painter<'static, u8> {
    Painter::new(|cell| [cell, 7, 255 - cell])
}

fn decode_png(path: &Path) -> (u32, u32, Vec<u8>) {
    let decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width, frame.height, bytes)
}

#[test]
fn a_picture_has_the_users_colours_at_the_scale_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.png");
    painter().with_cell_pixels(2).save_png(&path, &grid(&[&[0, 200]])).unwrap();
    let row = [[0, 7, 255], [0, 7, 255], [200, 7, 55], [200, 7, 55]].concat();
    assert_eq!(decode_png(&path), (4, 2, row.repeat(2)));
}

#[test]
fn a_large_grid_is_shrunk_to_mean_colours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.png");
    let stripes = [[0, 200].repeat(2049), vec![50]].concat();
    painter().save_png(&path, &grid(&[&stripes])).unwrap();
    let row = [[100, 7, 155].repeat(2049), vec![50, 7, 205]].concat();
    assert_eq!(decode_png(&path), (2050, 1, row));
}

#[test]
fn each_frame_of_an_animation_has_its_own_exact_colours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.gif");
    let painter = painter().with_cell_pixels(1);
    let mut animation = painter.animation(&path, Size::new(2, 1).unwrap()).unwrap();
    animation.add(&grid(&[&[0, 1]]));
    animation.add(&grid(&[&[9, 0]]));
    assert!(!path.exists());
    animation.finish().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(&path).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(|frame| frame.unwrap().buffer.to_vec()).collect();
    assert_eq!(frames, [[0, 7, 255, 255, 1, 7, 254, 255], [9, 7, 246, 255, 0, 7, 255, 255]]);
}

#[test]
fn what_cannot_be_drawn_is_an_error_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid");
    let one = grid(&[&[1]]);
    for pixels in [0, 16385, usize::MAX] {
        assert!(painter().with_cell_pixels(pixels).save_png(&path, &one).is_err());
    }

    let painter = painter();
    assert!(painter.save_png(path.with_extension("jpg"), &one).is_err());
    assert!(painter.animation(path.with_extension("png"), one.size()).is_err());
    assert!(painter.animation(&path, one.size()).unwrap().finish().is_err());
    let mut animation = painter.animation(&path, one.size()).unwrap();
    animation.add(&grid(&[&[1, 2]]));
    animation.add(&one);
    assert!(animation.finish().unwrap_err().to_string().contains("a 2x1 grid"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
