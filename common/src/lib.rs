//! The one call that an exercise makes: [`run`].

mod home;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, Result};
use base::files;
use clap::Parser;
use exercise::{CASE_SIZE, MANIFEST};
use scene::MeshSource;
use viewer::{Access, Assignment, CourseSource};

use home::{Home, ShaderChoice};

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
    /// Show, or trace, this pass in place of the last
    #[arg(long, value_name = "NAME")]
    pass: Option<String>,
    /// Write the picture and print the verdict, with no window
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// The screenshot's size [default: 720x720, or with --case the grader's 256x256]
    #[arg(long, value_name = "WxH", requires = "screenshot", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Print every value at this pixel of the graded 256x256 picture, with no window
    #[arg(long, value_name = "X,Y", conflicts_with = "screenshot", value_parser = pixel)]
    trace: Option<[u32; 2]>,
    /// Show this model
    #[arg(long, value_name = "FILE.obj")]
    mesh: Option<PathBuf>,
    /// Show your own scene, and reload it when you save it
    #[arg(long, value_name = "FILE.toml")]
    scene: Option<PathBuf>,
}

/// Shows an exercise of any course.
#[derive(Parser)]
struct NamedExercise {
    /// The exercise's folder
    folder: PathBuf,
    #[command(flatten)]
    arguments: Arguments,
}

/// Runs the exercise in this folder. It is the whole of an exercise's `main`:
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     common::run(env!("CARGO_MANIFEST_DIR"))
/// }
/// ```
///
/// The exit code is 0 whatever the verdict, 1 if a picture or a trace was asked for and the shader draws none,
/// and 2 on any other error.
pub fn run(manifest_dir: &str) -> ExitCode {
    host::serve_if_worker();
    exit_code(show(Path::new(manifest_dir), Arguments::parse()))
}

/// The same for the exercise that the command line names.
pub fn run_named() -> ExitCode {
    host::serve_if_worker();
    let NamedExercise { folder, arguments } = NamedExercise::parse();
    let found = folder.canonicalize().ok().filter(|folder| folder.join(MANIFEST).is_file());
    let found = found.with_context(|| format!("{} is no exercise's folder: it has no {MANIFEST}", folder.display()));
    exit_code(found.and_then(|folder| show(&folder, arguments)))
}

fn exit_code(outcome: Result<ExitCode>) -> ExitCode {
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {}", base::text::printable(&format!("{error:#}")));
        ExitCode::from(2)
    })
}

fn show(manifest_dir: &Path, arguments: Arguments) -> Result<ExitCode> {
    let shader_choice = match &arguments.shaders {
        Some(folder) => ShaderChoice::Folder(folder.clone()),
        None if arguments.solution => ShaderChoice::Solutions,
        None => ShaderChoice::Own,
    };
    let (home, _unpacked) = Home::find(manifest_dir, shader_choice)?;
    let home = Arc::new(home);
    let first = home.assign(home.course.find(&home.first)?, Access::Open)?;
    let assignment = Assignment {
        case: arguments.case.as_deref().map(|name| first.exercise.case_named(name)).transpose()?,
        pass: arguments.pass.as_deref().map(|name| first.exercise.pass_named(name)).transpose()?,
        model: arguments.mesh.as_deref().map(MeshSource::obj).transpose()?,
        scene_file: arguments.scene,
        ..first
    };
    if let Some(pixel) = arguments.trace {
        return Ok(if viewer::print_trace(&assignment, pixel)? { ExitCode::SUCCESS } else { ExitCode::FAILURE });
    }
    let assigner = home.clone();
    let course_source = CourseSource {
        course: home.course.clone(),
        assign: Arc::new(move |listing, access| assigner.assign(listing, access)),
    };
    let size = arguments.size.unwrap_or(if arguments.case.is_some() { CASE_SIZE } else { [720, 720] });
    let path = match arguments.screenshot {
        Some(path) => path,
        None => match viewer::open_window(course_source, assignment.clone())? {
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

fn pixel(text: &str) -> Result<[u32; 2], String> {
    let both = text.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    both.ok_or_else(|| "give the pixel's column and row, from the top left, such as 128,100".to_owned())
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let length = |text: &str| text.parse().ok().filter(|length| (1..=4096).contains(length));
    let lengths = text.split_once(['x', 'X']).and_then(|(width, height)| Some([length(width)?, length(height)?]));
    lengths.ok_or_else(|| "give a width and a height from 1 to 4096, such as 1280x720".to_owned())
}
