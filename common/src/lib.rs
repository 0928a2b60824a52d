//! The one call that an exercise makes: [`run`].

mod home;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Parser;
use engine::exercise::{CASE_SIZE, LESSON};
use engine::files;
use engine::scene::MeshSource;
use engine::worker::{Launch, Tuning};
use viewer::Assignment;

use home::Home;

/// Shows your shader beside the goal, and grades it each time you save.
#[derive(Parser)]
struct Arguments {
    /// Show the solution in place of your shaders
    #[arg(long, conflicts_with = "shaders")]
    solution: bool,
    /// Show the shaders in this folder
    #[arg(long, value_name = "DIR")]
    shaders: Option<PathBuf>,
    /// Start on this graded case
    #[arg(long, value_name = "NAME", conflicts_with = "scene")]
    case: Option<String>,
    /// Write the picture and print the verdict, with no window
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// The screenshot's size [default: 720x720, or with --case the grader's 256x256]
    #[arg(long, value_name = "WxH", requires = "screenshot", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Show this model
    #[arg(long, value_name = "FILE.obj")]
    mesh: Option<PathBuf>,
    /// Show your own scene, and reload it when you save it
    #[arg(long, value_name = "FILE.toml")]
    scene: Option<PathBuf>,
}

/// Runs the exercise in this folder. It is the whole of an exercise's `main`:
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     common::run(env!("CARGO_MANIFEST_DIR"))
/// }
/// ```
///
/// The exit code is 0 whatever the verdict, 1 if a picture was asked for and the shader draws none,
/// and 2 on any other error.
pub fn run(manifest_dir: &str) -> ExitCode {
    engine::worker::serve_if_worker();
    show(Path::new(manifest_dir), Arguments::parse()).unwrap_or_else(|error| {
        eprintln!("error: {}", engine::text::printable(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

fn show(manifest_dir: &Path, arguments: Arguments) -> Result<ExitCode> {
    let home = Home::find(manifest_dir)?;
    let shaders = shaders_folder(&home, &arguments)?;
    // The unpacked course is deleted when this is dropped.
    let Home { course, exercise, work, installed, unpacked: _unpacked } = home;
    let next = course.after(&exercise.name).map(|next| match installed {
        true => next.name.clone(),
        false => format!("cargo run -p {}", next.name),
    });
    let assignment = Assignment {
        case: arguments.case.as_deref().map_or(Ok(0), |name| exercise.case_named(name))?,
        model: arguments.mesh.as_deref().map(MeshSource::obj).transpose()?,
        scene_file: arguments.scene,
        exercise: Arc::new(exercise),
        shaders,
        lesson: work.join(LESSON),
        screenshots: "screenshots".into(),
        next,
        launch: Launch::this_program(Tuning::Viewing)?,
    };
    let size = arguments.size.unwrap_or(if arguments.case.is_some() { CASE_SIZE } else { [720, 720] });
    let path = match arguments.screenshot {
        Some(path) => path,
        None => match viewer::open_window(assignment.clone())? {
            viewer::Closed::ByUser => return Ok(ExitCode::SUCCESS),
            viewer::Closed::NeverOpened(why) => {
                println!("There is no window: {why}\nA picture is written instead.");
                assignment.screenshots.join(format!("{}.png", assignment.exercise.name))
            }
        },
    };
    let Some(picture) = viewer::still(&assignment, size)? else { return Ok(ExitCode::FAILURE) };
    files::write(&path, picture.small_png())?;
    println!("Wrote {}", path.display());
    Ok(ExitCode::SUCCESS)
}

fn shaders_folder(home: &Home, arguments: &Arguments) -> Result<PathBuf> {
    let exercise = &home.exercise;
    if arguments.solution {
        return exercise.solution().map(|_| exercise.folder.join("solution"));
    }
    let Some(given) = &arguments.shaders else {
        return home.make_editable_copy().map(|()| home.work.join("shaders"));
    };
    // A student's whole folder will do too.
    for base in [given.join(&exercise.name), given.clone()] {
        for folder in [base.join("shaders"), base] {
            let found = exercise.shader_files(&folder)?;
            if !found.is_empty() {
                found
                    .iter()
                    .for_each(|(_, path)| println!("Reading {}", engine::text::one_line(&path.to_string_lossy())));
                return Ok(folder);
            }
        }
    }
    bail!(
        "there is no {0}.vert or {0}.frag in {1}, or in its {2}/shaders",
        exercise.stem(),
        given.display(),
        exercise.name
    )
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let length = |text: &str| text.parse().ok().filter(|length| (1..=4096).contains(length));
    let lengths = text.split_once(['x', 'X']).and_then(|(width, height)| Some([length(width)?, length(height)?]));
    lengths.ok_or_else(|| "give a width and a height from 1 to 4096, such as 1280x720".to_owned())
}
