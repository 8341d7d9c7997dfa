//! The HTML explorer, in headless Chromium.

use std::io::Write;
use std::process::Command;

use crate::harness::Folder;

/// Opens `t.html` with `script` added and `address` after its name, and returns the page's title once that has run. `None` where
/// there is no Chromium.
fn title_after(folder: &Folder, address: &str, script: &str) -> Option<String> {
    const HELPERS: &str = "const $ = (selector) => document.querySelector(selector);
        const all = (selector) => [...document.querySelectorAll(selector)];
        const type = (keys) => keys.forEach((key) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})));
        const press = (label) => all('button').find((button) => button.textContent === label).click();
        const marks = () => all('button.tile').map((tile) => tile.dataset.mark).join('');
        const find = (word) => { $('input').value = word; $('form').requestSubmit(); };
        const seen = [], see = (value = $('.advice').textContent) => seen.push(value);";
    folder.write(
        "test.html",
        format!(
            "{}<script type=module>{HELPERS}{script}; document.title = seen.join(' | ')</script>",
            folder.read("t.html")
        ),
    );
    let mut browser = Command::new("chromium");
    browser.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom".split(' '));
    // Chromium refuses to start its sandbox as root, which is how containers run.
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
        browser.arg("--no-sandbox");
    }
    let Ok(output) = browser
        .arg(format!("--user-data-dir={}", folder.path("profile").display()))
        .arg(format!("file://{}{address}", folder.path("test.html").display()))
        .output()
    else {
        // Written past the test harness, which would hide it.
        std::io::stderr()
            .write_all(b"skipped: there is no `chromium` on the PATH to test the explorer in\n")
            .unwrap();
        return None;
    };
    let page = String::from_utf8(output.stdout).unwrap();
    Some(
        page.split_once("<title>")
            .and_then(|(_, rest)| rest.split_once("</title>"))
            .expect("Chromium shows the page")
            .0
            .to_owned(),
    )
}

/// Checks that what `script` sees holds each of the `expected` texts in turn.
#[track_caller]
fn check(folder: &Folder, address: &str, script: &str, expected: &[&str]) {
    let Some(title) = title_after(folder, address, script) else { return };
    let seen: Vec<&str> = title.split(" | ").collect();
    let is_as_expected = seen.iter().zip(expected).all(|(seen, expected)| seen.contains(expected));
    assert!(seen.len() == expected.len() && is_as_expected, "{title}");
}

fn with_tree(line: &str) -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{line} --tree t.html")).code, 0);
    folder
}

#[test]
fn one_can_play_along_by_mouse_and_keyboard_drill_down_and_find_a_word() {
    let folder = with_tree("solve --game wordle-2021 --minimize average --first salet");
    let script = "see(); see($('.bars').rows[2].textContent);
        all('button.tile')[2].click(); press('Next guess'); see(); see(location.hash);
        $('button.tile').dispatchEvent(new MouseEvent('click', {detail: 2})); see(marks());
        type([...'ggggyg']); see(marks()); type(['Enter']); see($('.error').textContent);
        type(['Backspace', 'Backspace']); see(marks()); see();
        press('Back'); $('.branches').scrollTop = 99; $('button.branch').click(); see(); see($('.branches').scrollTop === 0);
        see($('.bars').rows[1].cells[0].textContent + $('button.branch').lastChild.textContent);
        find('BUNNY'); see($('.found').textContent); see();
        document.documentElement.style.width = '340px'; see(document.body.scrollWidth <= 340)";
    let expected = [
        "Play salet. 2,315 answers are left.",
        "2",
        "Play courd. 99 answers",
        "#feedback=BBYBB",
        "BBBBB",
        "GGGGY",
        "an earlier row may be wrong",
        "GGGBB",
        "Play courd.",
        "221 answers",
        "true",
        "25",
        "bunny wins on guess",
        "221 answers",
        "true",
    ];
    check(&folder, "", script, &expected);
    check(&folder, "#feedback=BBYBB", "see()", &["Play courd. 99 answers"]);
}

#[test]
fn a_look_alike_is_not_taken_for_the_answer() {
    let folder = with_tree("eval --game pokedle -s entropy --first pikachu");
    let script =
        "type([...'gggggg', 'Enter']); see($('.note').textContent); press('Yes, that was it'); see();
        see(all('.branch, .bars').length); press('Back'); see($('.tiles').textContent);
        find('ho oh'); see($('.found').textContent); find('porygon z'); see($('.found').textContent)";
    let expected = [
        "Was it Pikachu?",
        "Pikachu wins on guess 1.",
        "0",
        "Evolution stage",
        "Ho-Oh wins",
        "Porygon-Z wins",
    ];
    check(&folder, "", script, &expected);
}

#[test]
fn a_partial_tree_does_not_blame_the_player_and_long_rows_fit() {
    let script = "see($('.explorer').textContent); type([...'yyyyyyy', 'Enter']); see($('.error').textContent);
        document.documentElement.style.width = '300px'; see(new Set(all('.tile').map((tile) => tile.offsetTop)).size)";
    check(
        &with_tree("eval --game nerdle:7 -s entropy --sample 1"),
        "",
        script,
        &["1 of the 6,661 answers", "may well be right", "1"],
    );
}

#[test]
fn names_from_a_file_stay_text() {
    let folder = Folder::new();
    let names = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "/* script */ & <i>"];
    folder.write("t.csv", format!("name,size\n{},1\n{},2\n{},3\n", names[0], names[1], names[2]));
    assert_eq!(folder.run("solve --table t.csv --tree t.html").code, 0);
    let script = format!(
        "for (const name of {}) {{ find(name); see($('.found > p').firstChild.textContent === name) }}
        see(document.querySelectorAll('img, i').length)",
        format!("{names:?}").replace('<', "\\x3c")
    );
    let Some(title) = title_after(&folder, "", &script) else { return };
    assert_eq!(title, "true | true | true | 0");
}
