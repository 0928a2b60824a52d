//! `list`, `watch`, and the editor's task that runs it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use glsl::Stage;

use crate::support::*;

struct Ended(Child);

impl Drop for Ended {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn list_has_a_line_an_exercise() {
    let lab = Lab::with_course(&["normals", "toon", "fog", "cel"]);
    lab.write("course/ex01-normals/shaders/normals.vert", &solution("normals").main()[Stage::Vertex]);
    lab.write("course/ex08-toon/shaders/toon.frag", floored_toon());
    let lines = |arguments: &[&str]| -> Vec<String> {
        let text = lab.run(arguments).expect(0);
        text.lines()
            .filter(|line| line.starts_with("ex"))
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect()
    };
    assert_eq!(lines(&["list"]), ["ex01-normals pass 10 / 10", "ex08-toon fail 6 / 10", "ex09-fog not-started 0 / 10"]);
    assert_eq!(lines(&["list", "--all"])[3..], ["ex14-cel not-started 0 / 10"]);
}

#[test]
fn watch_follows_the_saved_shader_in_lines_that_the_editors_task_reads() {
    let mut lab = Lab::new();
    lab.run(&["handout", "--out", "week1", "normals", "toon"]).expect(0);
    lab.course = lab.path("week1");
    let task: serde_json::Value = serde_json::from_str(&lab.read("week1/.vscode/tasks.json")).unwrap();
    let (task, matcher) = (&task["tasks"][0], &task["tasks"][0]["problemMatcher"]);
    let pattern = |value: &serde_json::Value| regex::Regex::new(value.as_str().unwrap()).unwrap();
    let (begins, ends) =
        (pattern(&matcher["background"]["beginsPattern"]), pattern(&matcher["background"]["endsPattern"]));
    assert_eq!(task["args"], serde_json::json!(["xtask", "watch"]));
    assert_has(lab.read("week1/.vscode/extensions.json"), &["recommendations"]);

    let mut watch = Ended(
        lab.command(&["watch"]).current_dir(&lab.course).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap(),
    );
    let (output, (sender, lines)) = (BufReader::new(watch.0.stdout.take().unwrap()), mpsc::channel());
    std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let round = || -> Vec<String> {
        let lines = std::iter::repeat_with(|| lines.recv_timeout(Duration::from_secs(120)).unwrap());
        lines.skip_while(|line| !begins.is_match(line)).take_while(|line| !ends.is_match(line)).collect()
    };
    let problems = |lines: &[String]| -> Vec<String> {
        let problem = pattern(&matcher["pattern"]["regexp"]);
        lines
            .iter()
            .filter_map(|line| problem.captures(line))
            .map(|found| format!("{} {} {}", &found[1], &found[2], &found[3]))
            .collect()
    };
    assert_has(round().join("\n"), &["ex01-normals  not-started"]);
    let line = toon().lines().position(|line| line.contains("ceil(")).unwrap() + 1;
    lab.write("week1/ex08-toon/shaders/toon.frag", floored_toon());
    assert_eq!(problems(&round()), [format!("ex08-toon/shaders/toon.frag {line} slip")]);
    lab.write("week1/ex08-toon/shaders/toon.frag", edit(&toon(), "/ levels;", "/ levels"));
    assert_eq!(problems(&round()), [format!("ex08-toon/shaders/toon.frag {line} error")]);
    lab.write("week1/ex01-normals/shaders/normals.vert", &solution("normals").main()[Stage::Vertex]);
    assert_has(round().join("\n"), &["ex01-normals  pass", "Next: ex08-toon"]);
}
