//! The files that courses and students make up, and the choices that steer their reading.

use gol_core::{Board, Size, Soup};
use gol_io::{Error, Format, FormatChoice, Loaded, ReadOptions};

use crate::saving::written;

const GLIDER: &str = "010 001 111";

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn read_with(text: &str, set: impl FnOnce(&mut ReadOptions)) -> Result<Loaded, Error> {
    let mut options = ReadOptions::default();
    options.memory = Some(1 << 24);
    set(&mut options);
    gol_io::read(text.as_bytes(), &options)
}

fn read(text: &str) -> Loaded {
    read_with(text, |_| {}).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn read_as(name: &str, size: Option<&str>, text: &str) -> Result<Loaded, Error> {
    read_with(text, |options| {
        options.from = Some(name.parse().unwrap());
        options.size = size.map(|size| size.parse().unwrap());
    })
}

/// The smallest board that holds the live cells of `whole`.
fn shape(whole: &Board) -> Board {
    let mut rows = whole.to_rows();
    let first = |row: &Vec<u8>| row.iter().position(|&cell| cell > 0);
    let last = |row: &Vec<u8>| row.iter().rposition(|&cell| cell > 0);
    let columns =
        rows.iter().filter_map(first).min().unwrap()..=rows.iter().filter_map(last).max().unwrap();
    rows.truncate(rows.iter().rposition(|row| first(row).is_some()).unwrap() + 1);
    let rows = rows.iter().skip_while(|row| first(row).is_none());
    Board::from_rows(&rows.map(|row| &row[columns.clone()]).collect::<Vec<_>>()).unwrap()
}

#[test]
fn any_two_marks_draw_a_glider() {
    for text in [
        ".X.\n..X\nXXX\n",
        "-x\n--x\nxxx",
        "_0_\n__0\n000\n",
        "0X0\n00X\nXXX\n",
        "-1-\n--1\n111\n",
        ".#.\n..#\n###\n",
        ".$.\n..$\n$$$\n",
        "- @ -\n- - @\n@ @ @\n",
        ".,#,.,\n.,.,#,\n#,#,#,\n",
        "\".\";\"o\";\".\"\n\".\";\".\";\"o\"\n\"o\";\"o\";\"o\"\n",
        "|.|X|.|\n|.|.|X|\n|X|X|X|\n",
        " x\n  x\nxxx\n",
        "5 5\n-----\n  X  \n   X \n XXX \n-----\n",
        "Glider\n------\n X\n  X\nXXX\n",
        "  1  \n   1 \n 111 \n",
        " o \n  o\nooo\n",
        " *\n  *\n***\n",
        " #\n  #\n###\n",
        "  X\n    X\nX X X\n",
        " ,X, \n , ,X\nX,X,X\n",
        ",1,\n,,1\n1,1,1\n",
        "\tX\t\n\t\tX\nX\tX\tX\n",
        "| X |\n|  X|\n|XXX|\n",
        "bob\nbbo\nooo\n",
        "O*O\nOO*\n***\n",
        "□■□\n□□■\n■■■\n",
        "⬜⬛\u{FE0F}⬜\n⬜⬜⬛\u{FE0F}\n⬛\u{FE0F}⬛\u{FE0F}⬛\u{FE0F}\n",
        "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]\n",
        "[[0,1,0],[0,0,1],[1,1,1]]\n",
        "!Name: glider\n.X.\n..X\nXXX\n",
        "# a glider\n.#.\n..#\n###\n",
        "Glider\n======\n\n.O.\n..O\nOOO\n\nIt moves.\n",
        "-X-\n--X\nXXX\n\nA glider\n--------\n",
        "2\n22\n.X.\n..X\nXXX\n",
        "#C first\nGlider\nx = 3, y = 3\nbo$2bo$3o!\n",
        "Glider\nx = 3, y = 3\nbo$2bo$3o!\n",
    ] {
        for saved in [text.to_owned(), format!("\u{FEFF}\n{text}\n"), text.replace('\n', "\r\n")] {
            assert_eq!(shape(&read(&saved).board), board(GLIDER), "{saved:?}");
        }
    }
}

#[test]
fn a_size_above_rows_gives_the_board() {
    let bodies = [
        "0 1 0 0\n0 0 1 0\n1 1 1 0\n",
        "0100\n0010\n1110\n",
        "0.0,1.0,0.0,0.0\n0.0,0.0,1.0,0.0\n1.0,1.0,1.0,0.0\n",
        ".X..\n..X.\nXXX.\n",
        ".o..\n..o.\nooo.\n",
        " #  \n  # \n### \n",
        " #\n  #\n###\n",
    ];
    for (heading, generations) in [
        ("3 4", None),
        ("4,3", None),
        ("4x3", None),
        ("3 X 4", None),
        ("3\n4", None),
        ("Glider\n4\n3", None),
        ("# a comment\n3 4", None),
        ("3 4 50", Some(50)),
        ("50\n3 4", Some(50)),
        ("rows: 3\ncols: 4\ngenerations: 50", Some(50)),
        ("width=4 height=3", None),
        ("3 rows, 4 columns", None),
        ("Size: 4x3", None),
        ("x = 4, y = 3", None),
    ] {
        for body in bodies {
            if heading.starts_with("x =") && body == bodies[6] {
                continue; // RLE's header is believed only above rows of just that size.
            }
            let text = format!("{heading}\n{body}");
            let loaded = read(&text);
            assert_eq!(loaded.board, board("0100 0010 1110"), "{text:?}");
            assert_eq!(loaded.life_cycles, generations, "{text:?}");
        }
    }
}

#[test]
fn squares_titles_and_last_numbers() {
    for (text, generations) in [
        ("3\n010\n001\n111\n", None),
        ("3\n010\n001\n111\n20\n", Some(20)),
        ("3\n.X.\n..X\nXXX\n10\n", Some(10)),
        ("3 1\n0 1 0\n0 0 1\n1 1 1\n", Some(1)),
        ("3 100\n.X.\n..X\nXXX\n", Some(100)),
        ("3 3\n0 1 0\n0 0 1\n1 1 1\n100\n", Some(100)),
        ("My glider\n3\n0 1 0\n0 0 1\n1 1 1\n7\n", Some(7)),
        ("Generation 12:\n010\n001\n111\n", None),
        ("c0,c1,c2\n0,1,0\n0,0,1\n1,1,1\n", None),
    ] {
        let loaded = read(text);
        assert_eq!((loaded.board, loaded.life_cycles), (board(GLIDER), generations), "{text:?}");
    }
}

#[test]
fn a_file_that_draws_the_board_asked_for_keeps_its_cells_where_they_are() {
    for text in [
        "X,X, , \nX, , , \n , , , \n",
        "\nX,X,,\nX,,,\n,,,\n\n",
        "X\tX\t\t\nX\t\t\t\n\t\t\t\n",
        "|XX  |\n|X   |\n|    |\n",
        "XX  \nX   \n    \n",
        "XX  \nX   \n",
        "XX\nX\n\n",
        "XX\nX.\n.\n",
        "110010000000",
        "1 1 0 0 1 0 0 0 0 0 0 0\n",
        "1,1,0,0,1,0,0,0,0,0,0,0\n",
        "1\n1\n0\n0\n1\n0\n0\n0\n0\n0\n0\n0\n",
        "[1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0]\n",
        "OO..O.......\n",
        "XX--X-------\n",
    ] {
        let loaded = read_with(text, |options| options.size = Some(Size::new(4, 3).unwrap()));
        assert_eq!(loaded.expect(text).board, board("1100 1000 0000"), "{text:?}");
    }
    let smallest = read_with("1 0 0 1", |options| options.size = Some(Size::new(2, 2).unwrap()));
    assert_eq!(smallest.unwrap().board, board("10 01"));
    for text in ["3\n010001111\n", "3 3\n0 1 0 0 0 1 1 1 1\n", "3x3\n.X...XXXX\n"] {
        assert_eq!(read(text).board, board(GLIDER), "{text:?}");
    }
}

#[test]
fn lists_are_read_bare_or_under_a_header() {
    for text in [
        "4 5\n5 6\n6 4\n6 5\n6 6\n",
        "-1,0\n0,1\n1,-1\n1,0\n1,1\n",
        "(0, 1)\n(1, 2)\n(2, 0)\n(2, 1)\n(2, 2)\n",
        "[[0,1],[1,2],[2,0],[2,1],[2,2]]",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
        "# x then y\n1 0\n2 1\n0 2\n1 2\n2 2\n",
        "5\n0 1\n1 2\n2 0\n2 1\n2 2\n",
        "Glider\n0 1\n1 2\n2 0\n2 1\n2 2\n",
        "Glider\n4 5\n5 6 # the nose\n6 4\n6 5\n6 6\n-1 -1\n",
    ] {
        assert_eq!(shape(&read(text).board), board(GLIDER), "{text:?}");
    }

    let pairs = "0 1\n1 2\n2 0\n2 1\n2 2\n";
    for (heading, generations) in [
        ("4\n6\n30\n5", Some(30)),
        ("4 6 30 5", Some(30)),
        ("4\n6\n30", Some(30)),
        ("4 6\n5", None),
        ("4 6", None),
        ("4 x 6", None),
        ("rows 4\ncolumns 6", None),
        ("rows,4\ncolumns,6", None),
    ] {
        let loaded = read(&format!("{heading}\n{pairs}"));
        assert_eq!(loaded.board, board("010000 001000 111000 000000"), "{heading:?}");
        assert_eq!(loaded.life_cycles, generations, "{heading:?}");
    }
    assert_eq!(read("3\n4\n30\n0\n").board, board("0000 0000 0000"));
    assert_eq!(read("3 x 3\n1 2\n2 3\n3 1\n3 2\n3 3\n").board, board(GLIDER));
}

#[test]
fn a_doubt_draws_a_note() {
    for (text, words) in [
        ("0 0\n1 0\n2 1\n", "if it is a coordinate list, use the format `row-col`"),
        ("3,4\n3,5\n", "if x comes first, use the format `x,y`"),
        ("OOO\nO**\n", "use inverted reading"),
        ("XXXXXXX\nXXX.XXX\nXXXXXXX\n", "95% of the cells are alive"),
        ("X X X\nX   X\n", "`picture: X`"),
        ("Glider\n010\n001\n", "line 1, \"Glider\", is skipped"),
        ("9 9\n.X\nX.\n", "a board of 9x9, with the picture at its top left"),
        ("100\n.X.\nX..\n", "`100` is not the size"),
        ("B36/S23\n.X.\nX..\n", "the rule is B36/S23"),
        ("010001111", "for a square, use a size of 3x3"),
        ("1 1 0", "read as a course board; if it is a bare grid, use the format `grid`"),
        ("o$o\n$oo\n", "read as RLE; if it is a picture"),
        ("30\n12 12\n5 4\n5 5\n5 6\n", "the first pair, 12 12, is read as a cell"),
        ("x = 3, y = 1, rule = B3/S23\nABA!", "read as immortal"),
    ] {
        let notes = read(text).notes.join("\n");
        assert!(notes.contains(words), "{text:?} gave {notes:?}");
    }
    for text in ["2 3\n.X.\nX..\n", "x = 1, y = 1, rule = LifeImmortal:T3,3\nB!", "01\n10\n"] {
        assert_eq!(read(text).notes, [""; 0], "{text:?}");
    }
}

#[test]
fn a_refusal_names_the_kind_of_file() {
    for (text, words) in [
        ("7 10\n0 1 0\n0 1 0\n", "line 1: the size above this grid does not match its 2 rows"),
        ("3 3\n0 1 0\n0 1\n0 1 0\n", "line 3: row 2 has 2 cells"),
        ("3 3\n0 1 0\n0 7 0\n0 1 0\n", "line 3: row 2, column 2 is \"7\""),
        (".X.\n..X\nXYX\n", "line 3: this picture is drawn in \".X\", so 'Y'"),
        (".X?.\n..X.\nXXX.\n", "line 1"),
        (".O\nO.\nOO\nOOx\n", "line 4"),
        ("1 2\n2 2\n1 1 7\n1 1\n", "line 3"),
        ("x,y\n3,4\n3,5\n#REF!,6\n", "line 4: a coordinate list"),
        ("NaN,4\n3,5\n3,6\n", "line 1: a coordinate list"),
        ("x,1,0\n0,0,1\n1,1,1\n", "line 1"),
        ("9\n9\n5\n3\n4 4\n4 5\n", "counts 3 cells, but 2 follow"),
        ("9\n9\n5\n2\n4 4\n4 12\n", "line 6: the coordinate list has row 4, column 12"),
        ("4 4\n4 5\n4 6\n4\n5 5\n", "line 4: a coordinate list has two whole numbers"),
        ("999999 x 999999\n4 5\n4 6\n", "limit of 2^32"),
        ("0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n", "numbered columns"),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n", "numbered columns"),
        ("Generation 0\n0 1 0\n0 1 0\nGeneration 1\n0 0 0\n1 1 1\n", "several generations"),
        ("P2 2 1 255 0 1", "if 1 is alive, use the format `pgm1`"),
        ("about 0,1,0,0\n0,0,1,0\n1,1,1,0\n", "line 1: row 1, column 1 is \"about\""),
        ("0 1 0 0 about\n0 0 1 0\n1 1 1 0\n", "line 1: row 1, column 5 is \"about\""),
        ("about 0100\n0010\n1110\n", "line 1"),
        ("about 0 1 0\n1 0 0\n", "line 1"),
        ("alive,1,0\n0,0,1\n1,1,1\n", "line 1"),
        ("see the note above 0,1,0\n0,0,1\n1,1,1\n", "line 1"),
        ("0,x,0\n0,y,1\n1,1,1\n", "line 1"),
        ("about .X..\n..X.\nXXX.\n", "line 1"),
        ("0,X,0,0\n?,X,X,0\n100\n", "line "),
        ("x,y\n", "expected a coordinate list"),
        ("x,y\n3,4,a\n5,6,b\n", "a coordinate list"),
        ("about 3,4\n3,5\n3,6\n", "line 1: a coordinate list"),
        ("3 4 about\n3 5\n3 6\n", "line 1: a coordinate list"),
        ("1\n\n30\n12 12\n3\n5 4\n5 5\n5 6\n", "`1 30 12 12 3`, has more numbers than"),
        ("1\n30\n12 12\n7\n3\n5 4\n5 5\n5 6\n", "`1 30 12 12 7 3`, has more numbers than"),
        ("20 20\n1 1\n.*\n*.*\n**\n", "`20 20 1 1` above these rows is more than a size"),
        ("20 20\n-1 -1\n.*\n*.*\n**\n", "no board of a known kind"),
        ("20 20\n5 7\n.*\n*.*\n**\n", "no offset is read"),
        ("20 20\n3 3\n010\n001\n111\n", "no offset is read"),
        ("x = 2, y = 1, rule = Foo\no!", "the rule \"Foo\""),
        ("xq4_153\n", "apgcode"),
        ("<html>\n<body>Not found</body>\n", "web page"),
        ("Dear reader,\nthis is a letter.\n", "no board of a known kind"),
    ] {
        let message = read_with(text, |_| {}).expect_err(text).to_string();
        assert!(message.contains(words), "{text:?} gave {message:?}");
    }
}

#[test]
fn a_named_format_outweighs_the_guess() {
    for (name, size, text, cells) in [
        ("row-col", Some("3x2"), "0 1\n1 2\n", "010 001"),
        ("x,y", Some("2x3"), "0,1\n1,2\n", "00 10 01"),
        ("row,col", Some("2x1"), "\n", "00"),
        ("row col", Some("5x4"), "3 4\n0 0\n0 1\n1 0\n", "11000 10000 00000 00001"),
        ("swarthmore", None, "1\n2\n0\n0\n", "00"),
        ("swarthmore-uncounted", None, "1 2\n1\n0 1\n", "01"),
        ("grid", None, "1 1 0", "110"),
        ("course", None, "1,1,0", "1"),
        ("picture", None, "Round: 5\n - @\n @ -\nLive cells: 2\n", "01 10"),
        ("picture:-@", None, "@ @\n@ @\n", "11 11"),
        ("picture:-@", None, "--\n--\n", "00 00"),
        ("picture:-@", None, "--\n--\nThere are 0 live cells\n\n-------\n", "00 00"),
        ("picture", None, "Round: 5\n- -\n- -\nLive cells: 0\n-------\n", "00 00"),
        ("picture: #", Some("2"), "Round: 5\n\n\nLive cells: 0\n", "00 00"),
        ("picture: #", Some("3x2"), "#\n\n", "100 000"),
        ("picture:X.", None, "X.\n..\n", "01 11"),
        ("picture: #", None, "   \n# #\n   \n", "000 101 000"),
        ("pgm1", None, "P2 2 1 255 0 1", "01"),
    ] {
        assert_eq!(read_as(name, size, text).unwrap().board, board(cells), "{name}: {text:?}");
    }
    for (name, text, words) in [
        ("row,col", "0,0\n2,0\n", "line 2: the coordinate list has row 2"),
        ("row,col", "Segmentation fault\n", "expected a coordinate list"),
        ("swarthmore", "2\n2\n", "starts with 4 numbers"),
        ("pbm", "0 1\n", "this is not PBM"),
        ("picture:-@", "no luck\n", "holds no picture:-@"),
    ] {
        let message = read_as(name, Some("2"), text).expect_err(text).to_string();
        assert!(message.contains(words), "{name}: {text:?} gave {message:?}");
    }
    for name in ["jpeg", "picture:x", "picture:xx", "picture:.,"] {
        assert!(name.parse::<FormatChoice>().is_err(), "{name}");
    }
}

#[test]
fn inverting_leaves_the_margin_and_immortals() {
    for (text, cells) in [
        ("0 1 2\n", "00000 01020 00000"),
        (".X.\n", "00000 01010 00000"),
        (".O.\n", "00000 01010 00000"),
        ("x = 3, y = 1\nbo!", "00000 01010 00000"),
        ("#CXRLE Pos=0,0\nx = 3, y = 1\nbo!", "00000 00101 00000"),
        ("P1 3 1 010", "00000 01010 00000"),
    ] {
        let loaded = read_with(text, |options| {
            options.invert = true;
            options.size = Some(Size::new(5, 3).unwrap());
        });
        assert_eq!(loaded.unwrap().board, board(cells), "{text:?}");
    }
}

#[test]
fn files_longer_than_the_head_are_told_apart_too() {
    let soup = Soup::new(2).board(Size::new(300, 250).unwrap()).unwrap();
    let text = |format: Format| String::from_utf8(written(&soup, format)).unwrap();
    let grid = text(Format::Grid);
    for text in [
        format!("250 300\n{grid}"),
        format!("300\n250\n{}", grid.replace(' ', "")),
        format!("A soup\n{grid}"),
        format!("300x250\n{}", text(Format::Picture)),
        text(Format::Swarthmore),
    ] {
        assert!(read(&text).board == soup, "{:?}", &text[..20]);
    }
    assert!(shape(&read(&text(Format::RowCommaColumn)).board) == soup);
    assert_eq!(read(&format!("{0}\n{0}\n", "01".repeat(40_000))).board.width(), 80_000);
}

#[test]
fn a_first_pair_that_may_be_a_size_is_never_a_cell_in_silence() {
    let corners = read("10 10\n0 0\n0 9\n9 0\n9 9\n").board;
    assert_eq!((corners.width(), corners.population()), (10, 4));
    for text in ["10 10\n4 5\n5 5\n", "20 20\n1 2\n2 3\n3 3\n20 5\n", "24 80\n1 2\n2 3\n70 1\n"] {
        assert!(read(text).notes.iter().any(|note| note.contains("is read as a cell")), "{text:?}");
    }
    assert_eq!(read("10x10\n4 5\n5 5\n").board.population(), 2);
    assert_eq!(shape(&read(" 11 \n1  1\n 11 \n").board), board("0110 1001 0110"));
}
