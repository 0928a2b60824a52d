//! The real window, under Xvfb.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use base::files;
use scene::Picture;

use crate::command::toon_command;
use crate::desk::*;

struct Ended(Child);

impl Drop for Ended {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn open_break_mend_resize_close() {
    let server =
        Command::new("Xvfb").args(["-displayfd", "1", "-screen", "0", "1600x1000x24"]).stdout(Stdio::piped()).spawn();
    let mut server = Ended(server.expect("this test needs Xvfb"));
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |words: &str| {
        let output = Command::new("xdotool")
            .args(words.split(' '))
            .env("DISPLAY", &display)
            .output()
            .expect("this test needs xdotool");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };

    let folder = tempfile::tempdir().unwrap();
    let (shaders, log) = (folder.path().join("mine"), folder.path().join("log"));
    exercise("toon").starter.write(&shaders, "toon").unwrap();
    let mut command = toon_command(folder.path(), &["--shaders", "mine"]);
    command.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").stdout(std::fs::File::create(&log).unwrap());
    let mut viewer = Ended(command.spawn().unwrap());
    let titled =
        |status: &str| wait_until(status, || !xdotool(&format!("search --name ex08-toon:.{status}")).is_empty());
    titled("not-started");
    toon("float band =", "float band = oops +").write(&shaders, "toon").unwrap();
    titled("compile-error");
    toon("", "").write(&shaders, "toon").unwrap();
    titled("pass");
    let printed = files::read_text(&log).unwrap();
    assert!(printed.contains("toon.frag:34:") && printed.contains("ex08-toon  pass  10 / 10"), "{printed}");

    // The window's own screenshots show that the picture follows its size.
    let (window, mut taken) = (xdotool("search --name ex08-toon:"), 0);
    let mut picture_size = || {
        taken += 1;
        xdotool(&format!("mousemove --window {window} 5 5 windowfocus {window} sleep 0.3 key s"));
        let path = folder.path().join(format!("screenshots/ex08-toon-{taken}.png"));
        wait_until("a screenshot is saved", || path.exists());
        Picture::open(&path).unwrap().size()
    };
    let [width, height] = picture_size();
    xdotool(&format!("windowsize {window} 1500 900"));
    // Of the 220 further points, the panel takes its share, and the two square panes take the rest.
    wait_until("the picture grows", || picture_size() == [width + 124, height + 62]);
    xdotool(&format!("windowsize {window} 30 20 sleep 0.5 windowfocus {window} key ctrl+q"));
    wait_until("it closes", || viewer.0.try_wait().unwrap().is_some());
    assert!(viewer.0.wait().unwrap().success());
}
