//! Files and rows as people write them must give what the clean ones give.

use super::*;
use crate::error::{Result, Setting};
use crate::game::{Game, Letters, Script};

const WORDS: [&str; 4] = ["cigar", "käfig", "rebut", "señor"];

fn list(name: &str, bytes: impl AsRef<[u8]>, options: &ListOptions) -> Result<(Vec<String>, Vec<String>)> {
    let mut reader = Reader::default();
    let game = reader.word_game(None, [Some(&Source::new(name, bytes.as_ref())), None], options)?;
    Ok((
        game.guesses().map(|guess| game.name(guess).to_owned()).collect(),
        reader.notes.iter().map(Note::to_string).collect(),
    ))
}

fn words(bytes: impl AsRef<[u8]>) -> Vec<String> {
    list("list.txt", bytes, &ListOptions::default()).unwrap().0
}

#[test]
fn every_shape_of_list_gives_the_same_words() {
    for text in [
        "cigar\nkäfig\nrebut\nseñor",
        "\u{feff}CIGAR\r\nKÄFIG\r\n\r\nREBUT\r\nSEÑOR\r\n",
        "cigar\rka\u{308}fig\rrebut\rsen\u{303}or\r",
        "cigar, käfig, rebut, señor",
        "cigar;käfig;\nrebut;señor;",
        "cigar käfig\nrebut señor",
        "\"cigar\",\"käfig\",\"rebut\",\"señor\"",
        r#"["cigar", "k\u00e4fig", "rebut", "señor"]"#,
        r#"{"cigar": 0.5, "käfig": 1, "rebut": 2, "señor": 3}"#,
        r#"{"words": ["cigar", "käfig", "rebut", "señor"]}"#,
        "// words\nconst WORDS = [\n  'cigar', 'käfig', // \"never\"\n  `rebut`, \"señor\",\n];",
        "const days = [{ no: 1, word: 'cigar' }, { no: 2, word: 'käfig' },\n{ no: 3, word: 'rebut' }, { no: 4, word: 'señor' }];",
        "DAYS = [{'epoch': 1, 'answer': 'cigar', 'known': True}, {'epoch': 2, 'answer': 'käfig', 'known': None},\n{'epoch': 3, 'answer': 'rebut', 'known': True}, {'epoch': 4, 'answer': 'señor', 'known': True}]",
        "<?php\nreturn ['2022-01-01' => 'cigar', '2022-01-02' => 'käfig', '2022-01-03' => 'rebut', '2022-01-04' => 'señor'];",
        "counts = {'cigar': 4, 'käfig': 3, 'rebut': 2, 'señor': 1}",
        "pub const WORDS: [&'static str; 4] = [\"cigar\", \"käfig\", /* \"never\" */ \"rebut\", \"señor\"];",
        "const words = \"cigar käfig rebut señor\";",
        "WORDS = \"\"\"\ncigar\nkäfig\nrebut\nseñor\n\"\"\".split()",
        "export default `cigar\nkäfig\nrebut\nseñor`.split(\"\\n\");",
        "words = 'cigar,käfig,rebut,señor'.split(',')",
        "\"cigar käfig rebut señor\"",
        r#"{"words": "cigar käfig rebut señor"}"#,
        r#"{"2022-01-01": "cigar", "2022-01-02": "käfig", "2022-01-03": "rebut", "2022-01-04": "señor"}"#,
        r#"{"1": {"word": "cigar"}, "2": {"word": "käfig"}, "3": {"word": "rebut"}, "4": {"word": "señor"}}"#,
        "cigar 99999999999\nkäfig 5\nrebut 4\nseñor 1",
        "1. cigar\n2. käfig\n3. rebut\n4. señor",
        "- cigar\n- käfig\n- rebut\n- señor",
        "My words\n\nRank;Word;Share\n1;cigar;0,5\n2;käfig;0,3\n3;rebut;0,1\n4;señor;0,1",
        "word,count\ncigar,1\nkäfig,2\nrebut,3\nseñor,4\nTotal,10",
        "```text\ncigar\nkäfig\nrebut\nseñor\n```\n",
        "March 3 2022 #198 CIGAR\nMarch 4 2022 #199 KÄFIG\nMarch 5 2022 #200 REBUT\nMarch 6 2022 #201 SEÑOR",
        "4\ncigar/SM\nkäfig\nrebut/S\nseñor/GS",
        "# comment\n cigar \ncigar\nkäfig # nice\nrebut\nseñor\ncat's\n",
    ] {
        assert_eq!(words(text), WORDS, "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_words() {
    let text = WORDS.join("\r\n");
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = |text: &str| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
        assert_eq!(words(bytes(&format!("\u{feff}{text}"))), WORDS);
        for unmarked in [&text, "слово\nкнига"] {
            assert_eq!(
                list("list.txt", bytes(unmarked), &ListOptions::default()).unwrap_err().setting(),
                Some(Setting::Encoding)
            );
        }
    }
    let (latin, notes) =
        list("list.txt", encoding_rs::WINDOWS_1252.encode(&text).0, &ListOptions::default()).unwrap();
    assert!(latin == WORDS && notes[0].contains("read as windows-1252"));
}

/// Each line has one word or one fault, so the words and the notes must add up to the lines.
#[test]
fn every_line_is_used_or_noted() {
    for seed in 0..500 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (gap, is_ranked) = (rng.choice(["\t", ";", ",", " ", ": "]).unwrap(), rng.bool());
        let mut lines: Vec<String> = Vec::from_iter(
            rng.bool().then(|| ["Rank", "Word", "Count"][usize::from(!is_ranked)..].join(gap)),
        );
        for rank in 1..rng.usize(30..60) {
            let word: String =
                (0..if rng.u8(..9) == 0 { 4 } else { 5 }).map(|_| rng.char('a'..='c')).collect();
            let odd = rng
                .choice(["\"", ".\"", "it's", "\u{84}Wir", "(", "=", "`", "[", "two words", "%"])
                .filter(|_| rng.u8(..6) == 0);
            let count = rng.choice(["-1", "", "7", "80", "900", "55", "4", "31"]).unwrap();
            lines.push([&rank.to_string(), odd.unwrap_or(&word), count][usize::from(!is_ranked)..].join(gap));
        }
        let text = lines.join("\n");
        let (kept, notes) = list("list.txt", &text, &ListOptions::default())
            .unwrap_or_else(|error| panic!("{error}:\n{text}"));
        let skipped = notes
            .iter()
            .filter_map(|note| note.split_once("skipped ")?.1.split(' ').next()?.parse::<usize>().ok());
        assert_eq!(kept.len() + skipped.sum::<usize>(), lines.len(), "{notes:?}\n{text}");
    }
}

#[test]
fn letters_follow_their_language() {
    assert_eq!(words("İNSAN\nIRMAK\n"), ["insan", "ırmak"]);
    assert_eq!(words("ΛΟΓΟΣ\nλογος\nλογοσ"), ["λογος"]);
    assert_eq!(words("Grüße\ngrüße"), ["grüße"]);
    let folded =
        ListOptions { script: Script { is_folded: true, ..Script::default() }, ..ListOptions::default() };
    assert_eq!(list("list.txt", "señor\nsenor", &folded).unwrap().0, ["senor"]);
    let (jamo, raw) = (
        "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}",
        ListOptions { script: Letters::Raw.into(), length: Some(5), ..ListOptions::default() },
    );
    assert_eq!(list("list.txt", jamo, &raw).unwrap().0, [jamo]);
}

#[test]
fn whatever_is_skipped_is_counted_aloud() {
    let options = ListOptions { skip_names: true, ..ListOptions::default() };
    let (kept, notes) = list("list.txt", "cigar\nParis\ncat\ncat's\nrebut\nrebut\nhorses", &options).unwrap();
    assert_eq!(kept, ["cigar", "rebut"]);
    for phrase in [
        "1 entry (not only letters): `cat's`",
        "(names): `Paris`",
        "2 entries (not 5 letters long",
        "(repeats): `rebut`",
    ] {
        assert!(notes.iter().any(|note| note.contains(phrase)), "{phrase} in {notes:?}");
    }
}

#[test]
fn an_ambiguous_or_damaged_list_names_the_setting_that_settles_it() {
    let error = |bytes: &[u8]| list("list.csv", bytes, &ListOptions::default()).unwrap_err();
    let (fault, setting) = (|bytes: &[u8]| error(bytes).to_string(), |bytes: &[u8]| error(bytes).setting());
    assert_eq!(setting(b"english,german,count\nhorse,pferd,1\ncloud,wolke,2"), Some(Setting::Column));
    assert_eq!(setting(b"cat\nhorses\nox\nbird"), Some(Setting::Length));
    assert!(fault(b"\xef\xbb\xbfk\xc3\xa4fig\nse\xf1or").contains("line 2 is not valid UTF-8"));
    assert_eq!(setting(b"\xef\xbb\xbfk\xc3\xa4fig\nse\xf1or"), Some(Setting::Encoding));
    assert!(fault(&[b'a'; 20_000]).contains("passes the limit"));
    assert!(fault(b"PK\x03\x04....").contains("save it as CSV"));
    assert!(fault(b"const a = [\"cigar\", \"reb").contains("cut short"));
}

const RULES: &str = "born=order,mass=order,diet=set,coat1+coat2=slots";
const TABLE: &str = "name,born,mass,diet,coat1,coat2\nFlabébé,2001-03-04,1.5,nuts|seeds,red,\nMr. Mime,1999-12-31,1200,seeds,blue,red\nNidoran♀,2001-03-04,7,fish,red,\n";

const HEADER: &str = r#"["name", "born", "mass", "diet", "coat1", "coat2"]"#;
const ROWS: &str = r#"["Flabébé", "2001-03-04", 1.5, ["nuts", "seeds"], "red", null],
    ["Mr. Mime", "1999-12-31", 1200, ["seeds"], "blue", "red"], ["Nidoran♀", "2001-03-04", 7, ["fish"], "red", null]"#;

fn table(text: &str, compare: &str) -> Result<Game> {
    let compare: Vec<String> = compare.split_whitespace().map(String::from).collect();
    Reader::default().table("table", text, None, &compare, &[])
}

fn feedbacks(game: &Game) -> Vec<String> {
    game.guesses()
        .flat_map(|guess| game.guesses().map(move |secret| game.feedback_text(game.feedback(guess, secret))))
        .collect()
}

#[test]
fn every_way_to_save_a_table_gives_the_same_game() {
    let expected = ["WIN", "LHYYB", "GHBGG", "HLYBY", "WIN", "HLBBY", "GLBGG", "LHBYB", "WIN"];
    for text in [
        TABLE,
        &TABLE.replace(',', "\t"),
        &format!("{TABLE}Total,,1208.5,,,"),
        "Animals;;;;;\n;;;;;\nName;Born;Mass;Diet;Coat 1;Coat 2\nFlabébé;4.3.2001;1,5;nuts, seeds;Red;\n;;;;;\nMr. Mime;31.12.1999;1.200;seeds;Blue;Red\nNidoran♀;4.3.2001;7;fish;Red;",
        "name,born,mass,diet,coat1,coat2\nFlabébé,\"March 4, 2001\",1.5 kg,\"seeds, nuts\",red,\nMr. Mime,\"Dec 31, 1999\",\"1,200 kg\",seeds,blue,red\nNidoran♀,\"March 4, 2001\",7 kg,fish,red,",
        r#"{"Flabébé": {"born": "2001-03-04", "mass": 1.5, "diet": ["nuts", "seeds"], "coat1": "red", "coat2": null},
            "Mr. Mime": {"born": "1999-12-31", "mass": 1200, "diet": ["seeds"], "coat1": "blue", "coat2": "red"},
            "Nidoran♀": {"born": "2001-03-04", "mass": 7, "diet": ["fish"], "coat1": "red"}}"#,
        "export const animals: Animal[] = [
            { name: 'Flabébé', born: '2001-03-04', mass: 1.5, diet: ['nuts', 'seeds'], coat1: Coat.Red, coat2: null }, // small
            { name: `Mr. Mime`, born: new Date('1999-12-31'), mass: 1_200, diet: ['seeds'], coat1: Coat.Blue, coat2: Coat.Red },
            { name: 'Nidoran♀', born: '2001-03-04', mass: 7, diet: ['fish'], coat1: Coat.Red, coat2: 'n/a' },
        ];",
        &format!(r#"{{"sets": [{{"title": "Zoo", "headers": {HEADER}, "rows": [{ROWS}]}}]}}"#),
        &format!("[{HEADER}, {ROWS}]"),
        &serde_json::to_string(&format!("[{HEADER}, {ROWS}]")).unwrap(),
    ] {
        assert_eq!(feedbacks(&table(text, RULES).unwrap()), expected, "{text}");
        assert_eq!(feedbacks(&table(text, "").unwrap()), expected, "inferred from {text}");
    }
}

#[test]
fn a_first_row_is_a_header_unless_it_is_like_the_others() {
    for text in
        ["otter,river,9\nheron,marsh,2\nlynx,wood,20", "otter,river,brown\nheron,marsh,grey\nlynx,wood,brown"]
    {
        assert_eq!(table(text, "").unwrap().answers().len(), 3, "{text}");
    }
    for text in [
        "land,1990,2000\nperu,21,26\nmali,8,11",
        "beast,home\notter,river\nlynx,wood",
        "0,1,2\notter,river,9\nlynx,wood,20",
    ] {
        assert_eq!(table(text, "").unwrap().answers().len(), 2, "{text}");
    }
}

#[test]
fn addresses_and_places_are_not_compared() {
    let text = "name,site,where,tags\na,\"https://a.example/x,y\",\"51.5, -0.12\",x|y\nb,https://b.example/;z,\"48.9, 2.35\",y";
    assert_eq!(table(text, "").unwrap().columns(), ["tags"]);
}

#[test]
fn designers_get_the_marks_that_they_mean() {
    let first_row = |cells: &str, compare: &str| {
        let rows: String =
            cells.split('|').enumerate().map(|(at, cell)| format!("r{at},\"{cell}\",x\n")).collect();
        let game = table(&format!("name,v,same\n{rows}"), compare).unwrap();
        feedbacks(&game)[1..game.answers().len()].join(" ")
    };
    assert_eq!(first_row("PG|G|r|PG|n/a", "v=order:G<PG<R"), "L H G B");
    assert_eq!(first_row("PG|G|NC-17", "v=close:1:G/PG/R/NC-17"), "Y B");
    assert_eq!(first_row("02. Salt Road|01. Harbour|10. Last Gate", "v=order"), "L H");
    assert_eq!(first_row("$200M|$1.1B|$950k|$0.2 billion|N/A", ""), "H L G B");
    assert_eq!(first_row("9007199254740992|9007199254740993", "v=order"), "H");
    assert_eq!(first_row("9007199254740992|9007199254740993", "v=equal"), "B");
    assert_eq!(first_row("0.3|0.4|0.41|0.2|0.3|?", "v=order,v=close:0.1"), "HY HB LY GG BB");
    assert_eq!(first_row("90|100|81|101", "v=close:10%"), "Y B B");
    assert_eq!(first_row("2001-12-31|2003-01-01|2004-01-01", "v=close:2"), "Y B");
    assert!(
        table("name,v\na,5m\nb,500", "v=order").is_err() && table("name,v\na,5\nb,6", "v=close").is_err()
    );
}

#[test]
fn values_that_look_alike_are_pointed_out() {
    let mut reader = Reader::default();
    reader.table("t", "name,coat\na,red\nb,red.\nc,blue", None, &["coat=equal".into()], &[]).unwrap();
    assert!(
        reader
            .notes
            .iter()
            .map(|note| &note.text)
            .eq(["t: `red` and `red.` in coat count as different values"])
    );
}

#[test]
fn years_before_christ_count_backwards() {
    let game = table("name,year\na,300 BC\nb,100 BC\nc,50 AD", "").unwrap();
    assert_eq!(feedbacks(&game)[..6], ["WIN", "H", "H", "L", "WIN", "H"]);
}

#[test]
fn names_in_a_table_match_forgivingly() {
    let game = table(TABLE, RULES).unwrap();
    assert!(
        ["flabebe", "MR MIME", "nidoran-f"]
            .map(|typed| game.guess(typed).unwrap())
            .into_iter()
            .eq(game.guesses())
    );
    assert!(game.guess("mr. mine").unwrap_err().to_string().contains("did you mean `Mr. Mime`?"));
}

#[test]
fn a_fault_in_a_table_gets_its_row_and_column() {
    let fault = |from, to, compare| table(&TABLE.replace(from, to), compare).unwrap_err().to_string();
    assert!(fault("seeds,blue,red", "seeds", RULES).contains("row 3 ends before column `coat1`"));
    assert!(
        fault("Nidoran♀", "mr. mime", RULES).contains("row 4, column `name`: `mr. mime` is in row 3 too")
    );
    assert!(fault("1200", "heavy", RULES).contains("row 3, column `mass`: `heavy` is not a number"));
    assert!(fault("", "", "maas=order").contains("did you mean `mass`?"));
    let dates = "name,born\na,01/02/2020\nb,02/01/2020";
    assert!(table(dates, "born=order").unwrap_err().to_string().contains("day first or month first"));
}

#[test]
fn the_built_in_games_have_their_published_sizes() {
    for (name, answers) in [
        ("nerdle:5", 127),
        ("nerdle:6", 206),
        ("nerdle", 17_723),
        ("bulls-cows", 5040),
        ("primel", 8363),
        ("mastermind", 1296),
        ("pokedle", 1025),
        ("wordle-2022", 2309),
    ] {
        assert_eq!(Game::built_in(name).unwrap().answers().len(), answers, "{name}");
    }
    let game = Game::built_in("pokedle").unwrap();
    let has_twin =
        |&guess: &_| game.guesses().any(|other| game.feedback_text(game.feedback(guess, other)) == "GGGGGG");
    assert_eq!(game.guesses().filter(has_twin).count(), 143);
}
