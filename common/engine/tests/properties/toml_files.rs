use engine::scene::Scene;

const SCENE: &str = "version = 1
camera = { projection = \"orthographic\" }
[[nodes]]
name = \"Mesh\"
mesh = \"cube\"
translate = [-1, 0, 0]
";

fn load(text: &str) -> Result<Scene, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    std::fs::write(&path, text).unwrap();
    Scene::load(&path).map_err(|error| error.to_string())
}

#[test]
fn keys_and_choices_may_be_in_any_letter_case() {
    let typed = SCENE.replace("orthographic", "Orthographic").replace("mesh", "Mesh").replace("[nodes]", "[NODES]");
    let scene = load(&typed).unwrap();
    assert_eq!(scene, load(SCENE).unwrap());
    assert!(scene.node_named("Mesh").is_some());
}

#[test]
fn a_key_given_in_two_letter_cases_is_refused() {
    let error = load(&format!("{SCENE}MESH = \"cone\"\n")).unwrap_err();
    assert!(error.contains("scene.toml:7: duplicate key"), "{error}");
}

#[test]
fn a_pasted_space_quote_or_minus_is_named() {
    for (plain, pasted, line, code) in [
        ("= 1", "=\u{a0}1", 1, "U+00A0"),
        ("mesh =", "mesh\u{a0}=", 5, "U+00A0"),
        ("\"cube\"", "“cube”", 5, "U+201C"),
        ("-1", "−1", 6, "U+2212"),
    ] {
        let error = load(&SCENE.replace(plain, pasted)).unwrap_err();
        assert!(error.contains(&format!("scene.toml:{line}:")) && error.contains(code), "{error}");
    }
}
