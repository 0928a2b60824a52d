//! No submission can spoil the run.

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::*;

fn endless() -> String {
    let spin = "for (float a = 0.0; a >= 0.0; a++) for (float b = 0.0; b >= 0.0; b++) color += sin(color * b + a);";
    edit(&toon(), "fragColor = ", &format!("{spin} fragColor = "))
}

fn honest_class() -> Lab {
    let lab = Lab::new();
    for index in 0..6 {
        let source = if index % 2 == 0 { toon() } else { floored_toon() };
        lab.write(&format!("class/honest-{index}/toon.frag"), format!("{source}// {index}"));
    }
    lab
}

fn workers_of(grader: &Child) -> Vec<String> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", grader.id())).into_iter().flatten().flatten();
    let lists: String =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
    lists.split_whitespace().map(String::from).collect()
}

/// `None` once it has ended.
fn processor_ticks(process: &str) -> Option<u64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
    (fields[0] != "Z").then(|| fields[11].parse().unwrap())
}

fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = found() {
            return value;
        }
        assert!(start.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A worker that has used this many hundredths of a second.
fn busy_worker(grader: &Child, ticks: u64) -> String {
    wait_for(|| workers_of(grader).into_iter().find(|worker| processor_ticks(worker) > Some(ticks)))
}

#[test]
fn bad_submissions_cost_only_their_own_results() {
    let lab = honest_class();
    let alone = lab.grade_toon(&["--no-cache", "--jobs", "1"]);

    let hog = "vec4 big[60000]; for (int i = 0; i < 60000; i++) big[i] = vec4(ec * float(i), 1.0); color += big[int(ec.x * 9.0)].rgb;";
    lab.write("class/endless/toon.frag", endless())
        .write("class/hog/toon.frag", edit(&toon(), "fragColor = ", &format!("{hog} fragColor = ")));
    lab.write("class/link/notes.txt", "");
    std::os::unix::fs::symlink(exercise("toon").folder.join("solution/toon.frag"), lab.path("class/link/toon.frag"))
        .unwrap();
    std::os::unix::fs::symlink(exercise("toon").folder.join("solution"), lab.path("class/link/shaders")).unwrap();
    lab.write("class/bomb.zip", zipped(&[("toon.frag", &vec![b' '; 8 << 20])]));
    // The same, with both of its headers claiming 100 bytes.
    let mut liar = std::fs::read(lab.path("class/bomb.zip")).unwrap();
    while let Some(at) = liar.windows(4).position(|bytes| bytes == (8_u32 << 20).to_le_bytes()) {
        liar[at..at + 4].copy_from_slice(&100_u32.to_le_bytes());
    }
    lab.write("class/liar.zip", liar).write("class/corrupt.zip", b"PK\x03\x04 and no more");
    lab.write("class/escape.zip", zipped(&[("../../toon.frag", toon().as_bytes())]));

    let graded = lab.grade_toon(&["--timeout", "4", "--jobs", "3"]);
    let status = |name| graded.result(name)["status"].as_str().unwrap();
    assert_eq!(
        ["endless", "link", "bomb", "liar", "corrupt", "escape"].map(status),
        ["timeout", "missing", "rejected", "rejected", "rejected", "missing"]
    );
    assert!(matches!(status("hog"), "timeout" | "crash"), "{}", graded.result("hog"));
    assert_has(graded.message("endless"), &["stopped after 4 s"]);
    assert_has(&graded.text, &["endless: ex08-toon: timeout", "is a link", "points outside its zip"]);
    for honest in alone.submissions() {
        assert_eq!(graded.student(honest["student"].as_str().unwrap()), honest);
    }
    assert!(!lab.path("toon.frag").exists());
    assert_eq!(files_in(&lab.path("cache/verdicts")).len(), 6, "timeouts and crashes are not cached");
}

#[test]
fn a_killed_worker_costs_nobody_their_grade() {
    let lab = honest_class();
    let undisturbed = lab.grade_toon(&["--no-cache", "--jobs", "4"]).json;
    let mut command =
        lab.command(&["grade", "toon", "--submissions", "class", "--out", "again", "--no-cache", "--jobs", "1"]);
    let mut grader = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    assert!(Command::new("sh").args(["-c", "kill -9 $0", &busy_worker(&grader, 15)]).status().unwrap().success());
    assert!(grader.wait().unwrap().success());
    assert_eq!(serde_json::from_str::<serde_json::Value>(&lab.read("again/results.json")).unwrap(), undisturbed);
}

#[test]
fn no_worker_outlives_a_killed_run_and_the_next_run_resumes() {
    let lab = honest_class();
    lab.write("class/z-endless/toon.frag", endless());
    let mut command =
        lab.command(&["grade", "toon", "--submissions", "class", "--out", "out", "--jobs", "1", "--timeout", "100"]);
    let mut grader = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for(|| (std::fs::read_dir(lab.path("cache/verdicts")).ok()?.count() == 6).then_some(()));
    let worker = busy_worker(&grader, processor_ticks(&workers_of(&grader)[0]).unwrap() + 30);
    grader.kill().unwrap();
    grader.wait().unwrap();
    wait_for(|| processor_ticks(&worker).is_none().then_some(()));

    lab.write("class/z-endless/toon.frag", toon());
    assert_has(lab.grade_toon(&[]).text, &["Graded 1 of 1 shader\n"]);
}

#[test]
fn a_cache_that_cannot_grow_costs_nobody_their_grade() {
    let lab = honest_class();
    // The limit kills a process that makes the driver's cache, as a full disk does, and takes no privileges to set.
    let grade = lab.command(&["grade", "toon", "--submissions", "class", "--out", "out"]);
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -f 1000 && exec \"$@\"", "sh", XTASK]).args(grade.get_args());
    Run::of(limited.current_dir(lab.path("")).env("LIGHTKIT_CACHE", lab.path("cache"))).expect(0);
    assert_eq!(crate::downloads::csv_column(&lab, "out/grades.csv", "points"), ["10", "6", "10", "6", "10", "6"]);
}

#[test]
fn a_machine_too_slow_for_the_solution_stops_the_run() {
    let lab = honest_class();
    let hurried = ["grade", "toon", "--submissions", "class", "--out", "out", "--timeout", "0.0001"];
    assert_has(lab.run(&hurried).expect(2), &["even the solution of ex08-toon takes over", "--timeout"]);
    assert!(!lab.path("out/results.json").exists());
}

#[test]
fn a_timeout_lowers_no_gradebook_cell() {
    let lab = Lab::new();
    lab.write("class/ada_1_1_toon.frag", endless())
        .write("book.csv", "Student,ID,Lab (9)\nPoints Possible,,100\nAda,1,100\n");
    let graded = lab.grade_toon(&["--timeout", "3", "--gradebook", "book.csv"]);
    assert_has(graded.looks(), &["timeout", "the gradebook keeps 100"]);
    assert!(!lab.read("out/gradebook.csv").contains("Ada"));
}
