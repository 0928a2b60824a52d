//! Headless Chromium, driven over its DevTools pipe with real key presses, reloads and downloads.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

const PATIENCE: Duration = Duration::from_secs(90);

pub struct Browser {
    child: Child,
    messages: Receiver<Value>,
    events: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    downloads: PathBuf,
}

impl Browser {
    pub fn open(lab: &Lab, page: &str) -> Self {
        // Chromium reads commands from descriptor 3, and answers on 4.
        let mut command = Command::new("sh");
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 >/dev/null", "sh"]);
        command.args(["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run"]);
        command.args(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
        // Without a mouse, the page would take this for a phone.
        command.arg("--blink-settings=primaryPointerType=4,availablePointerTypes=4");
        // Chromium does not start as root with its sandbox.
        if Run::of(Command::new("id").arg("-u")).text.trim() == "0" {
            command.arg("--no-sandbox");
        }
        command.arg(format!("--user-data-dir={}", lab.path("profile").display()));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (sender, messages) = mpsc::channel::<Value>();
        let answers = BufReader::new(child.stdout.take().unwrap());
        std::thread::spawn(move || {
            for bytes in answers.split(0).map_while(Result::ok) {
                let _ = sender.send(serde_json::from_slice(&bytes).unwrap_or_default());
            }
        });

        let downloads: PathBuf = lab.path("downloads");
        let mut browser = Self { child, messages, events: Vec::new(), session: None, calls: 0, downloads };
        let behaviour = json!({ "behavior": "allowAndName", "downloadPath": browser.downloads, "eventsEnabled": true });
        browser.call("Browser.setDownloadBehavior", behaviour);
        let target: Value = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached =
            browser.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        browser.session = Some(attached["sessionId"].clone());
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        browser.resize(1280);
        browser.visit(&lab.path(page));
        browser
    }

    /// Visiting the same page again reloads it.
    pub fn visit(&mut self, page: &Path) {
        self.events.clear();
        self.call("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
        self.wait_for(|event| event["method"] == "Page.loadEventFired");
    }

    pub fn resize(&mut self, width: u32) {
        let metrics = json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    #[track_caller]
    pub fn eval(&mut self, expression: &str) -> Value {
        let request = json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let answer: Value = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{expression}: {answer}");
        answer["result"]["value"].clone()
    }

    /// What a person sees of each element that matches and is shown.
    #[track_caller]
    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        let all = format!("[...document.querySelectorAll({})]", json!(selector));
        serde_json::from_value(self.eval(&format!("{all}.filter((e) => e.checkVisibility()).map((e) => e.innerText)")))
            .unwrap()
    }

    #[track_caller]
    pub fn text(&mut self, selector: &str) -> String {
        self.texts(selector).join("\n")
    }

    /// Puts the focus on a button, and presses Enter.
    #[track_caller]
    pub fn activate(&mut self, selector: &str) {
        self.eval(&format!("document.querySelector({}).focus()", json!(selector)));
        self.press("Enter");
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn fill(&mut self, selector: &str, text: &str) {
        self.eval(&format!("{{ const e = document.querySelector({}); e.focus(); e.select(); }}", json!(selector)));
        self.write(text);
    }

    /// Types wherever the focus is.
    pub fn write(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    /// Takes `Tab`, or `Alt+ArrowDown`.
    pub fn press(&mut self, keys: &str) {
        let (modifiers, key): (u8, &str) = keys.strip_prefix("Alt+").map_or((0, keys), |key| (1, key));
        let (code, text): (u8, &str) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "ArrowUp" => (38, ""),
            "ArrowDown" => (40, ""),
            other => panic!("no code for {other}"),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text, "modifiers": modifiers });
            self.call("Input.dispatchKeyEvent", event);
        }
        // A dialog tells of its closing in the next frame.
        self.eval("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
    }

    /// Does what the report says: downloads the overrides file, saves it, and runs the command. Then reloads.
    pub fn apply_edits(&mut self, lab: &Lab) -> Graded {
        self.events.clear();
        self.activate("#download");
        let done: Value = self.wait_for(|event| event["params"]["state"] == "completed");
        let downloaded: PathBuf = self.downloads.join(done["params"]["guid"].as_str().unwrap());
        std::fs::rename(downloaded, self.text("#overrides-path")).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &self.text("#regrade")]).env("LIGHTKIT_CACHE", lab.path("cache"));
        let text: String = Run::of(&mut shell).expect(0);
        self.visit(&lab.path("out/index.html"));
        Graded { json: serde_json::from_str(&lab.read("out/results.json")).unwrap(), text }
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let id: u64 = self.calls;
        let mut request = json!({ "id": id, "method": method, "params": params });
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.child.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes()).expect("Chromium is needed");
        let answer: Value = self.wait_for(|message| message["id"] == id);
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].clone()
    }

    fn wait_for(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.events.iter().position(&fits) {
                return self.events.remove(index);
            }
            let message: Value = self.messages.recv_timeout(PATIENCE).expect("Chromium is needed, and must answer");
            let is_fault =
                message["method"] == "Runtime.exceptionThrown" || message["method"] == "Page.javascriptDialogOpening";
            assert!(!is_fault, "{message}");
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends, with all its processes, when the pipe closes.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
