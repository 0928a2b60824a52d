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
    tabs: Vec<Value>,
    session: Option<Value>,
    calls: u64,
    downloads: PathBuf,
}

impl Browser {
    /// Opens a file of the lab.
    pub fn open(lab: &Lab, page: &str) -> Self {
        let mut browser = Self::start(lab, &["--disable-gpu"]);
        browser.open_tab(&lab.path(page));
        browser
    }

    /// With no tab yet.
    pub fn start(lab: &Lab, flags: &[&str]) -> Self {
        // Chromium reads commands from descriptor 3, and answers on 4.
        let mut command = Command::new("sh");
        command.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 >/dev/null", "sh"]);
        command.args(["--headless", "--remote-debugging-pipe", "--disable-quic", "--no-first-run"]).args(flags);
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
        let mut browser =
            Self { child, messages, events: Vec::new(), tabs: Vec::new(), session: None, calls: 0, downloads };
        let behaviour = json!({ "behavior": "allowAndName", "downloadPath": browser.downloads, "eventsEnabled": true });
        browser.call("Browser.setDownloadBehavior", behaviour);
        browser
    }

    pub fn open_tab(&mut self, page: &Path) {
        self.new_tab();
        self.visit(page);
    }

    /// Opens an empty tab, and goes on in it.
    pub fn new_tab(&mut self) {
        self.session = None;
        let target: Value = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attached = self.call("Target.attachToTarget", json!({ "targetId": target["targetId"], "flatten": true }));
        self.tabs.push(attached["sessionId"].clone());
        self.switch_to(self.tabs.len() - 1);
        self.call("Page.enable", json!({}));
        self.call("Runtime.enable", json!({}));
        self.resize(1280);
    }

    /// Tabs are numbered from 0, in the order in which they were opened.
    pub fn switch_to(&mut self, tab: usize) {
        self.session = Some(self.tabs[tab].clone());
        self.call("Page.bringToFront", json!({}));
        self.settle();
    }

    /// Visiting the same page again reloads it.
    pub fn visit(&mut self, page: &Path) {
        self.load("Page.navigate", json!({ "url": format!("file://{}", page.display()) }));
    }

    /// Calls a method that loads a page, and waits for that.
    pub fn load(&mut self, method: &str, params: Value) {
        self.events.clear();
        self.call(method, params);
        self.wait_for(|event| event["method"] == "Page.loadEventFired");
    }

    pub fn resize(&mut self, width: u32) {
        self.set_screen([width, 800]);
    }

    pub fn set_screen(&mut self, [width, height]: [u32; 2]) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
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

    /// On the last student of a list, the main button has this label.
    pub fn save_and_close(&mut self) {
        self.activate("#form:has(#save-close[hidden]) #save, #save-close:not([hidden])");
    }

    /// Both clicks are on the spot where the element is at first.
    #[track_caller]
    pub fn double_click(&mut self, selector: &str) {
        let centre = "e.scrollIntoView({ block: 'center' }); const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]";
        let place: Value = self.eval(&format!("{{ const e = document.querySelector({}); {centre} }}", json!(selector)));
        for count in [1, 2] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event =
                    json!({ "type": kind, "x": place[0], "y": place[1], "button": "left", "clickCount": count });
                self.call("Input.dispatchMouseEvent", event);
            }
            self.settle();
        }
    }

    #[track_caller]
    pub fn choose(&mut self, selector: &str, value: &str) {
        let pick = format!(
            "e.value = {}; e.dispatchEvent(new Event('change', {{ bubbles: true }})); !e.selectedOptions[0].disabled",
            json!(value)
        );
        let is_offered = self.eval(&format!(
            "{{ const e = document.querySelector({}); {pick} && e.checkVisibility() }}",
            json!(selector)
        ));
        assert_eq!(is_offered, true, "{value}");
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
        let (modifiers, key): (u8, &str) = match keys.split_once('+') {
            Some(("Alt", key)) => (1, key),
            Some(("Ctrl", key)) => (2, key),
            Some(("Shift", key)) => (8, key),
            _ => (0, keys),
        };
        let (code, text): (u8, &str) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            "Escape" => (27, ""),
            "End" => (35, ""),
            "ArrowRight" => (39, ""),
            "a" => (65, ""),
            "z" => (90, ""),
            "ArrowUp" => (38, ""),
            "ArrowDown" => (40, ""),
            other => panic!("no code for {other}"),
        };
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            let event = json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text, "modifiers": modifiers });
            self.call("Input.dispatchKeyEvent", event);
        }
        self.settle();
    }

    /// A dialog tells of its closing in the next frame, and the page may be reading `latest.js`.
    fn settle(&mut self) {
        let frame = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)))";
        let is_reading = "document.querySelector('script[src]:not([type=module])')";
        self.eval(&format!("(async () => {{ do {frame}; while ({is_reading}); }})()"));
    }

    /// Does what the report says: downloads the overrides file, saves it, and runs the command. Then reloads.
    pub fn apply_edits(&mut self, lab: &Lab) -> Graded {
        let graded: Graded = self.apply_edits_without_reloading(lab);
        self.visit(&lab.path("out/index.html"));
        graded
    }

    pub fn apply_edits_without_reloading(&mut self, lab: &Lab) -> Graded {
        run_in_shell(lab, &self.download_edits())
    }

    /// Presses a button, and returns the file that it downloads.
    pub fn download(&mut self, selector: &str) -> PathBuf {
        self.events.clear();
        self.activate(selector);
        let done: Value = self.wait_for(|event| event["params"]["state"] == "completed");
        self.downloads.join(done["params"]["guid"].as_str().unwrap())
    }

    /// Chooses files in the page's file input.
    pub fn choose_files(&mut self, paths: &[PathBuf]) {
        let input =
            self.call("Runtime.evaluate", json!({ "expression": "document.querySelector('input[type=file]')" }));
        self.call("DOM.setFileInputFiles", json!({ "objectId": input["result"]["objectId"], "files": paths }));
    }

    /// Waits until an expression is true.
    #[track_caller]
    pub fn until(&mut self, condition: &str) {
        let wait = "if (Date.now() > end) throw 'waited in vain'; await new Promise((go) => setTimeout(go, 10))";
        self.eval(&format!(
            "(async () => {{ const end = Date.now() + 80000; while (!({condition})) {{ {wait}; }} }})()"
        ));
    }

    /// Saves the overrides file where the report says, and returns the command to run.
    pub fn download_edits(&mut self) -> String {
        let downloaded: PathBuf = self.download("#download");
        // These are hidden if the page has just found that all its edits are applied.
        let [path, command] = ["overrides-path", "regrade"]
            .map(|id| self.eval(&format!("document.getElementById('{id}').textContent")).as_str().unwrap().to_owned());
        std::fs::rename(downloaded, path).unwrap();
        command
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

pub fn run_in_shell(lab: &Lab, command: &str) -> Graded {
    let text: String =
        Run::of(Command::new("sh").args(["-c", command]).env("LIGHTKIT_CACHE", lab.path("cache"))).expect(0);
    Graded { json: serde_json::from_str(&lab.read("out/results.json")).unwrap(), text }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Chromium ends, with all its processes, when the pipe closes.
        drop(self.child.stdin.take());
        let _ = self.child.wait();
    }
}
