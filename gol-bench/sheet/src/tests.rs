//! Fitting and escaping, on small tables of words.

use super::chart::font;
use super::ruler::{Ruler, terminal_width};
use super::{Column, Format, Priority, Remark, Sheet, Table, Tone};

fn on_screen(table: &Table, width: usize) -> String {
    let text = table.render(Sheet { width: Some(width), ..Sheet::default() });
    assert!(text.lines().all(|line| terminal_width(line) <= width), "over {width}:\n{text}");
    text
}

fn figure(title: &str, priority: Priority) -> Column<'static, &'static str> {
    Column::numbers(title, |_| "1.50 [1.25, 1.75]".into())
        .with_priority(priority)
        .with_legend(format!("{title}: a term"))
}

fn table(names: &[&'static str]) -> Table {
    let columns = vec![
        Column::text("name", |name: &&str| name.to_string()),
        figure("low", Priority::Low),
        figure("medium", Priority::Medium),
        figure("high", Priority::High),
        figure("also high", Priority::High),
    ];
    Table::new(names, columns)
}

#[test]
fn the_least_needed_gives_way_first_and_takes_its_legend_along() {
    let table = table(&["a"]);
    assert_eq!(on_screen(&table, 80).matches('[').count(), 4);
    assert_eq!(on_screen(&table, 79).matches('[').count(), 2);

    let without_low = on_screen(&table, 50);
    assert!(!without_low.contains("low") && without_low.contains("In brackets"), "{without_low}");
    let bare = on_screen(&table, 40);
    assert!(bare.contains("medium: a term") && !bare.contains("In brackets"), "{bare}");
    assert!(!on_screen(&table, 22).contains("medium"));
}

#[test]
fn what_must_stay_is_split_and_each_part_names_its_rows() {
    let text = on_screen(&table(&["a"]), 16);
    assert!(
        text.starts_with("name  high\na     1.50\n\nname  also high\na          1.50\n"),
        "{text}"
    );
}

#[test]
fn shortened_names_stay_apart() {
    let names = [
        "submissions/of/the/year/team-1/source/build/parallel",
        "submissions/of/the/year/team-2/source/build/parallel",
        "生命游戏生命游戏生命游戏生命游戏生命游戏生命游戏",
    ];
    let text = on_screen(&table(&names), 80);
    for (name, number) in names.iter().zip(["(1)", "(2)"]) {
        assert!(text.contains(&format!("{number} is\n  {name}")), "{text}");
    }
    assert!(text.contains("生命游戏生命游戏…生命游戏生命游戏 "), "{text}");
}

#[test]
fn prose_wraps_at_words_and_never_inside_an_interval() {
    let sentence = "it is 80.0% [75.1, 82.3] efficient, says /a/path/that/is/longer/than/a/line";
    for width in 21..70 {
        let lines = Ruler::terminal(width).wrap(sentence);
        assert!(lines.iter().all(|line| line.len() <= width), "{lines:?}");
        assert!(lines.iter().any(|line| line.contains("80.0% [75.1, 82.3]")), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), sentence.replace(' ', ""));
    }
}

#[test]
fn a_chart_wraps_by_the_widths_of_its_font_and_keeps_a_count_with_its_noun() {
    // In DejaVu Sans a digit is 1303 of 2048 units wide.
    assert_eq!(font::width("00", 8.0), 2.0 * 8.0 * 1303.0 / 2048.0);
    let text = "WWWWWWWWWWWWWWWW ran iiii on 2 threads";
    for room in (60..200).map(|points| points as f32) {
        let lines = font::wrap(text, 8.0, room);
        assert!(lines.iter().all(|line| font::width(line, 8.0) <= room), "{lines:?}");
        assert!(lines.iter().any(|line| line.contains("2 threads")), "{lines:?}");
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
    }
}

#[test]
fn colour_adds_only_escapes() {
    let verdict = Remark::marking("a PASS".into(), "PASS", Tone::Good);
    let table = table(&["a", "b"]).with_best_rows(&[1]).with_finding(vec![verdict]);
    let coloured = table.render(Sheet { has_colour: true, ..Sheet::default() });
    assert!(
        coloured.contains(&Tone::Good.paint("PASS")) && coloured.contains(&Tone::Best.paint("b"))
    );

    let mut plain = coloured;
    for escape in ["\x1B[0m", "\x1B[1m", "\x1B[32m", "\x1B[36m"] {
        plain = plain.replace(escape, "");
    }
    assert_eq!(plain, table.render(Format::Table));
}

#[test]
fn no_name_starts_a_list_in_markdown() {
    for (name, safe) in [
        ("1. list", r"1\. list"),
        ("12) list", r"12\) list"),
        ("- x", r"\- x"),
        ("+ x", r"\+ x"),
        ("[x] done", r"\[x] done"),
        ("1.5 times", "1.5 times"),
    ] {
        let text = table(&[name]).with_notes(vec![format!("    {name}")]).render(Format::Markdown);
        assert!(text.contains(&format!("\n| {safe} ")), "{text}");
        assert!(text.ends_with(&format!("\n- {safe}\n")), "{text}");
    }
}

#[test]
fn latex_has_a_caption_and_keeps_its_notes_in_comments() {
    let table = table(&["[a]", "*b"]).with_caption("mine", "50% soup".into());
    let text = table.with_notes(vec!["Warning: two\nlines".into()]).render(Format::Latex);
    assert!(text.contains("\\caption{50\\% soup}\n\\label{tab:mine}"), "{text}");
    assert!(text.contains("\n{}[a] & ") && text.contains("\n{}*b & "), "{text}");
    assert!(text.ends_with("\\end{table}\n% Warning: two\\nlines\n"), "{text}");
}

#[test]
fn a_long_latex_table_goes_on_in_further_floats() {
    let text = table(&["row"; 70]).render(Format::Latex);
    assert_eq!(text.matches("\nrow & ").count(), 70);
    assert_eq!(text.matches(r"\begin{table}").count(), 3);
    assert_eq!(text.matches(r"\label").count(), 1);
}
