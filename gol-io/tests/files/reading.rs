//! Files as people have them: what each must give, and what must be refused.

use std::io::Write;

use gol_core::{Board, Edges, Size};
use gol_io::{Format, Loaded, ReadOptions, Suggestion};

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded, gol_io::Error> {
    let mut options = ReadOptions::default();
    options.memory = Some(1 << 30);
    gol_io::read(bytes.as_ref(), &options)
}

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// `text` in UTF-16 with a byte-order mark, in the byte order of `to_bytes`.
fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// The same text, as editors and Windows save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    vec![
        text.into(),
        format!("\u{FEFF}{text}").into(),
        format!("\n \n{text}\n\n").into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \t\n  ").into(),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        gzip(text.as_bytes()),
    ]
}

#[test]
fn every_text_format_gives_one_glider_however_it_is_saved() {
    let files = [
        (Format::Course, "3\n0 1 0\n0 0 1\n1 1 1\n7\n"),
        (Format::Course, "3 0 1 0 0 0 1 1 1 1 7\n"),
        (Format::Course, "3\n0\n1\n0\n0\n0\n1\n1\n1\n1\n"),
        (Format::Course, "3,,\n0,1,0\n0,0,1\n1,1,1\n7,,\n"),
        (Format::Grid, "0 1 0 \n0 0 1 \n1 1 1 \n"),
        (Format::Grid, "010\n001\n\n111\n"),
        (Format::Grid, "sep=;\n0;1;0;\n0;0;1;\n1;1;1;\n;;;\n"),
        (Format::Grid, "\"0\",\"1\",\"0\",\"\"\n0, 0, 1\n1\t1\t1\n"),
        (
            Format::Grid,
            "# from numpy\n0.0 1.000000000000000000e+00 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0\n",
        ),
        (Format::Rle, "#C a glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n"),
        (Format::Rle, "x=1,y=1\nbo$2\nbo$3o\n"),
        (Format::Rle, "1bo$2bo$3o! then prose\n"),
        (Format::Rle, "x = 3, y = 3, rule = LifeHistory\nBA$2DC$ACE!\n"),
        (Format::Plaintext, "!Name: glider\n.O\n..O\nOOO\n"),
        (Format::Plaintext, ".*.\n..*\n***\n"),
        (Format::Life105, "#Life 1.05\n#N\n#P 0 -1\n*\n.*\n#P -1 1\n***\n"),
        (Format::Life106, "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n"),
        (Format::Macrocell, "[M2] (test)\n#R B3/S23\n$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n"),
        (Format::Pbm, "P1\n# comment\n3 3\n010\n0 0 1\n111\n"),
        (Format::Pgm, "P2\n3 3\n1000\n500 501 0\n0 0 1000\n999 999 999\n"),
    ];
    let mut options = ReadOptions::default();
    options.size = Some(Size::new(3, 3).unwrap());
    for (format, text) in files {
        for bytes in as_saved(text) {
            let shown = String::from_utf8_lossy(&bytes);
            let loaded = gol_io::read(&bytes[..], &options)
                .unwrap_or_else(|error| panic!("{shown:?}: {error}"));
            assert_eq!((loaded.format, loaded.board), (format, board("010 001 111")), "{shown:?}");
        }
    }
}

#[test]
fn small_course_boards_and_grids_are_told_apart() {
    for (text, cells, count) in [
        ("1\n2\n5", "2", Some(5)),
        ("1 1 5", "1", Some(5)),
        ("2\n0 1\n1 2\n", "01 12", None),
        ("2 0 1 1 2 9 1000", "01 12", Some(9)),
        ("1 0\n0 1\n", "10 01", None),
        ("2 0 0\n0 0 1\n", "200 001", None),
        ("10\n01\n", "10 01", None),
        ("100", "100", None),
        ("0\n1\n1\n", "0 1 1", None),
    ] {
        let loaded = read(text).unwrap();
        assert_eq!((loaded.board, loaded.life_cycles), (board(cells), count), "{text:?}");
    }
}

#[test]
fn files_bring_their_rule_edges_position_and_generation() {
    let loaded = read("#CXRLE Pos=0,-1 Gen=12\nx = 1, y = 1, rule = b36s23:P4,2\no!").unwrap();
    assert_eq!(
        loaded.board,
        board("0010 0000").with_rule("B36/S23".parse().unwrap()).with_edges(Edges::Dead)
    );
    assert_eq!(loaded.generation, 12);
    assert_eq!(read("#Life 1.06\n#R B2/S\n0 0").unwrap().board.rule().to_string(), "B2/S");
    assert_eq!(read("#R 3/23\n#P 0 0\n*").unwrap().board.rule().to_string(), "B23/S3");
    assert_eq!(read("[M2]\n#R LifeImmortal:T2,3\n1 0 0 2 1\n").unwrap().board, board("00 00 21"));
    assert!(read("3o!").unwrap().notes[0].contains("131x129"));
    assert_eq!(read("#CXRLE Pos=900000000000,0\n3o!").unwrap().board.population(), 3);
}

#[test]
fn binary_images() {
    assert_eq!(read(b"P4\n3 2\n\xBF\x5F").unwrap().board, board("101 010"));
    // The samples are 10 and 9, which look like white space.
    assert_eq!(read(b"P5 2 1 19\n\n\t").unwrap().board, board("10"));
    assert_eq!(read(b"P5 2 1 65535\n\x7F\xFF\x80\x00").unwrap().board, board("01"));
}

#[test]
fn rle_is_read_as_golly_reads_it() {
    for (text, cells) in [
        ("x = 2, y = 1, rule = B3/S23:T4,1, gen = 4, by = me\nxy!", "0110"),
        ("x = 2, y = 1, rule = B3/S23:T4,1 gen=4\n2o!", "0110"),
        ("x = 0, y = 0, rule = B3/S23:T4,3\n2o!", "1100 0000 0000"),
    ] {
        assert_eq!(read(text).unwrap().board, board(cells), "{text:?}");
    }
}

/// A PNG picture with these rows of greys.
fn png(rows: &[&[u8]], recorded_size: Option<&str>) -> Result<Loaded, gol_io::Error> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, rows[0].len() as u32, rows.len() as u32);
    if let Some(size) = recorded_size {
        encoder.add_text_chunk("Life board".into(), size.into()).unwrap();
    }
    encoder.write_header().unwrap().write_image_data(&rows.concat()).unwrap();
    gol_io::read(&bytes[..], &ReadOptions::default())
}

#[test]
fn a_png_has_a_square_of_pixels_to_a_cell() {
    let rows: [&[u8]; 2] = [&[0, 0, 255, 255]; 2];
    let guessed = png(&rows, None).unwrap();
    assert_eq!(guessed.board, board("10"));
    assert!(guessed.notes[0].contains("2 pixels a side"));
    assert_eq!(png(&rows, Some("4x2")).unwrap().board, board("1100 1100"));
    assert!(png(&rows, Some("8x4")).unwrap_err().to_string().contains("cannot be told"));
    assert!(png(&[&[0, 60, 255]], None).unwrap_err().to_string().contains("shades"));
}

#[test]
fn bad_files_name_the_cause() {
    let doubling: String =
        (4..40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let vast = format!("[M2]\n*$\n{doubling}");
    for (text, words) in [
        ("", "empty"),
        ("#C nothing\n", "only comments"),
        ("0\n5\n", "size is \"0\""),
        ("-3\n0 1 0", "size is \"-3\""),
        ("3\n0 1 0\n0 1\n0 1 0\n5\n", "line 3: row 2 has too few"),
        ("3\n0 1\n0 1 0\n0 1 0\n1\n", "line 2: row 1 has too few"),
        ("3\n0 1 0\n0 1 0\n0 1\n1\n", "line 4: row 3 has too few"),
        ("3\n0 1 0\n0 1 0 1\n0 1 0\n5\n", "line 3: row 2 has too many"),
        ("3\n0 1 0\n0 1 0\n0 1 0 1\n5\n", "line 4: too many"),
        ("3\n0 1 0\n0 1 0\n0 1 0\n0 1 0\n5\n", "line 5: too many"),
        ("3\n0 1 0\n0 1 0\n", "too few cells"),
        ("3 0 1 0 0 1 0 50", "too few cells"),
        ("2\r\n0 3\r\n1 0\r\n4", "line 2: row 1, column 2 is \"3\""),
        ("2\n0 1\n1 0\n-4", "negative"),
        ("2\n0 1\n1 0\n1.000", "no count"),
        ("2\n0 1\n1 0\n99999999999999999999", "no count"),
        ("1000000\n0 1 0\n", "too large for memory"),
        ("99999999999\n0 1 0\n", "limit"),
        ("0 1 0\n0 1\n", "line 2: row 2 has 2 cells"),
        ("0 1 0\n0 0 1\n1 1 1\n100\n", "line 4: some rows have separators"),
        ("0,,1\n1,,0\n", "empty"),
        ("0\n", "size is \"0\""),
        ("0,1\n#REF!,0\n1,1\n", "line 2"),
        ("#N/A,1\n1,0\n", "line 1"),
        ("##.\n##.\n.?.\n", "line 3"),
        ("2\n0 1\n1 0\n1,500", "thousands"),
        ("#MCell 4.00\n#L 3A", "MCell"),
        ("0\t\t1\n1\t\t0\n", "empty"),
        ("010\n031\n", "column 2 is \"3\""),
        ("0 \x1B[2J\n", "\\u{1b}"),
        ("x = 3, y = 1\n3 o!", "line 2"),
        ("x = 3, y = 1\n99999999999999999999o!", "limit"),
        ("x = 3, y = 1\n999999999o!", "limit"),
        ("x = 1, y = 1, rule = B3/S23:T99999,99999\no!", "limit of 2^32"),
        ("x = 1, y = 1, rule = B3/S23:T2,2\n5o!", "at least a size of 5x1"),
        ("x = 1, y = 1, rule = B3/S23:T8+2,6\no!", "shifted"),
        ("x = 1, y = 1, rule = B3/S23:T0,6\no!", "infinite"),
        ("x = 1, y = 1, rule = B3/S23:K8*,6\no!", "Klein"),
        ("x = 1, y = 1, rule = JvN29\no!", "JvN29"),
        ("x = 1, y = 1, rule = LifeHistory\nF!", "state 6"),
        ("#Life 1.06\n1 2 3", "line 2"),
        ("[M2]\n4 0 0 0 1", "not an earlier node"),
        (&vast, "limit"),
        ("P5 2 2 255\nabc", "truncated"),
        ("P6 1 1 255\nabc", "colour"),
    ] {
        let message = read(text).map(|loaded| loaded.board).expect_err(text).to_string();
        assert!(message.contains(words), "{text:?} gave {message:?}");
    }
}

#[test]
fn the_caller_spells_every_suggestion() {
    let mut options = ReadOptions::default();
    options.spell_suggestion = |suggestion| match suggestion {
        Suggestion::Size { width, height } => format!("<{width} by {height}>"),
        other => format!("<{other:?}>"),
    };
    let read = |text: &str| gol_io::read(text.as_bytes(), &options);

    let note = &read("3o!").unwrap().notes[0];
    assert!(note.ends_with("choose another with <AnySize>"), "{note}");
    for (text, ending) in [
        ("x = 1, y = 1, rule = B3/S23:T2,2\n5o!", "at least <5 by 1>"),
        ("x = 1, y = 1, rule = B3/S23:T2,2\n9000000000o!", "at least <9000000000 by 1>"),
        ("x = 1, y = 1, rule = B3/S23:T99999,88888\no!", "ask for it with <99999 by 88888>"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.ends_with(ending), "{message}");
    }
}

#[test]
fn gzip_bombs_and_damage_are_refused() {
    let bomb = [gzip(b"x = 1, y = 1\n"), gzip(&[b'b'; 1 << 20]).repeat(200)].concat();
    assert!(read(bomb).unwrap_err().to_string().contains("limit of 64 MiB"));
    let mut damaged = gzip(b"P1 1 1 1");
    let checksum = damaged.len() - 6;
    damaged[checksum] ^= 1;
    assert!(read(damaged).unwrap_err().to_string().contains("damaged"));
}
