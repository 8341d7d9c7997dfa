//! The HTML explorer, in headless Chromium.

use std::io::Write;
use std::process::Command;

use crate::harness::Folder;

/// Opens `page` with `script` added, and returns the page's title once that has run. `None` where
/// there is no Chromium.
fn title_after(folder: &Folder, page: &str, script: &str) -> Option<String> {
    const HELPERS: &str = "const $ = (id) => document.getElementById(id);
        const type = (keys) => keys.forEach((key) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true})));
        const find = (word) => { $('word').value = word; $('find').requestSubmit(); };
        const seen = [], see = (value = $('advice').textContent) => seen.push(value);";
    folder.write(
        "test.html",
        format!(
            "{}<script type=module>{HELPERS}{script}; document.title = seen.join(' | ')</script>",
            folder.read(page)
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
        .arg(folder.path("test.html"))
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

#[test]
fn one_can_play_along_by_mouse_and_keyboard_drill_down_and_find_a_word() {
    let folder = Folder::new();
    assert_eq!(folder.run("solve --game wordle-2021 --minimize average --first salet --tree t.html").code, 0);
    let script = "see(); see($('bars').textContent);
        $('tiles').children[2].click(); $('next').click(); see();
        type(['Backspace']); document.activeElement.blur(); type([...'ggggy']); document.activeElement.click(); see();
        $('branches').firstChild.click(); see();
        find('BUNNY'); see(); see($('played').children.length);
        document.documentElement.style.width = '340px'; see(document.body.scrollWidth <= 340)";
    let Some(title) = title_after(&folder, "t.html", script) else { return };
    let seen: Vec<&str> = title.split(" | ").collect();
    let expected = [
        "Play salet. 2,315 answers are left.",
        "10",
        "Play courd. 99 answers",
        "No answer gives GGGGY to salet",
        "221 answers",
        "bunny wins on guess",
    ];
    assert!(
        seen.len() == 8 && seen.iter().zip(expected).all(|(seen, expected)| seen.contains(expected)),
        "{title}"
    );
    assert!(seen[5].ends_with(&format!("{}.", seen[6])) && seen[7] == "true", "{title}");
}

#[test]
fn names_from_a_file_stay_text() {
    let folder = Folder::new();
    let names = ["</script><img src=x onerror=alert(1)>", "<!--<script>", "/* script */ & <i>"];
    folder.write("t.csv", format!("name,size\n{},1\n{},2\n{},3\n", names[0], names[1], names[2]));
    assert_eq!(folder.run("solve --table t.csv --tree t.html").code, 0);
    let script = format!(
        "for (const name of {}) {{ find(name); see($('advice').firstChild.textContent === name) }}
        see(document.querySelectorAll('img, i').length)",
        format!("{names:?}").replace('<', "\\x3c")
    );
    let Some(title) = title_after(&folder, "t.html", &script) else { return };
    assert_eq!(title, "true | true | true | 0");
}
