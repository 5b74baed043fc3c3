//! Boards, soups, digests and the reference itself.

use std::collections::HashSet;

use gol_core::{Board, Cell, Digest, Error, Size, Soup, reference};

fn square(side: usize) -> Size {
    Size::new(side, side).unwrap()
}

#[test]
fn the_reference_gives_the_published_counts_of_the_ncsa_exercise() {
    let mut board = Soup::glibc(1).board(square(200)).unwrap();
    for (generations, population) in [(0, 19865), (1, 11136), (9, 7933), (90, 3234)] {
        reference::advance(&mut board, generations).unwrap();
        assert_eq!(board.population(), population);
    }
}

#[test]
fn immortals_count_once_and_never_change() {
    let mut board: Board = "00000 00000 02220 00000 00000".parse().unwrap();
    reference::advance(&mut board, 1).unwrap();
    assert_eq!(board, "00000 00100 02220 00100 00000".parse().unwrap());
}

#[test]
fn parts_of_a_soup_are_made_and_digested_apart() {
    let hashed = Soup::new(9).with_density(0.3).unwrap().with_immortals(0.1).unwrap();
    for soup in [hashed, Soup::glibc_parity(1)] {
        let whole = soup.board(Size::new(700, 20).unwrap()).unwrap();
        let mut parts = Vec::new();
        for rows in [0..7, 7..8, 8..20] {
            let part = soup.rows(700, rows.clone()).unwrap();
            parts.push(part.digest_part(rows.start));
        }
        assert_eq!(Digest::from_parts(whole.size(), parts), whole.digest());
    }
}

#[test]
fn soups_have_the_shares_asked_for() {
    for share in [0.0, 0.01, 0.3, 0.5, 1.0] {
        let alive = Soup::new(1).with_density(share).unwrap().board(square(1000)).unwrap();
        let immortal = Soup::new(1).with_immortals(share).unwrap().board(square(1000)).unwrap();
        let immortals = immortal.to_rows().concat().iter().filter(|&&cell| cell == 2).count();
        for count in [alive.population() as f64, immortals as f64] {
            assert!((count / 1e6 - share).abs() < 0.002, "{count} for {share}");
        }
    }
    assert!(Soup::new(1).with_density(f64::NAN).is_err());
}

/// Stored snapshots and saved runs depend on both.
#[test]
fn soups_and_digests_never_change() {
    let soup = Soup::new(1).with_density(0.3).unwrap().with_immortals(0.01).unwrap();
    let board = soup.board(square(600)).unwrap();
    assert_eq!(board.digest().to_string(), "f3d7c8141c5d69a8");
}

#[test]
fn the_digest_sees_size_place_and_state_but_not_an_empty_plane() {
    let boards = ["10 00", "01 00", "00 10", "20 00", "1000", "00 00", "0000"];
    let mut digests = HashSet::new();
    for text in boards {
        let digest = text.parse::<Board>().unwrap().digest();
        assert!(digests.insert(digest), "{text} has the digest of an earlier board");
    }

    let plain: Board = "10".parse().unwrap();
    let mut once_immortal: Board = "20".parse().unwrap();
    once_immortal.set(0, 0, Cell::Alive).unwrap();
    assert_eq!(once_immortal.digest(), plain.digest());
    assert_eq!(once_immortal, plain);
}

#[test]
fn bad_boards_name_the_cause() {
    let message = |rows: &[Vec<u8>]| Board::from_rows(rows).unwrap_err().to_string();
    assert!(message(&[vec![0, 1], vec![0]]).contains("row 2 has 1 cell(s)"));
    assert!(message(&[vec![0, 3]]).contains("holds 3 in column 2"));
    assert!(message(&[]).contains("no cells"));
    assert!(Size::new(Size::MAX_SIDE + 1, 1).is_err());
    assert!(matches!(Board::new(square(Size::MAX_SIDE)), Err(Error::OutOfMemory { .. })));
}
