//! Right shaders written freely, and wrong ones that are nearly right. No rubric lists them.
//! They are model-written and model-labelled.

use glsl::Stage;

use crate::support::*;

const LIT: [&str; 5] = ["gouraud", "phong", "two-sided", "spotlight", "fog"];
const PER_FRAGMENT: [&str; 5] = ["phong", "two-sided", "spotlight", "toon", "fog"];
const GUARD: &str = "if (nDotL <= 0.0) return vec3(0.0);";
const CONE: &str = "acos(clamp(c, -1.0, 1.0)) < cutoff";
const BAND: &str = "ceil(nDotL * levels) / levels";

/// The exercises, and the edit of their solutions.
type Rewrite = (&'static [&'static str], &'static str, &'static str);

const RIGHT: &[Rewrite] = &[
    (&["normals"], "(VertexNormal + 1.0) / 2.0", "normalize(VertexNormal) * 0.5 + vec3(0.5)"),
    (&LIT, "normalize(-ec)", "(vec3(0.0) - ec) * inversesqrt(dot(ec, ec))"),
    (&LIT, "reflect(-l, n)", "l + 2.0 * cross(n, cross(n, l))"),
    (&LIT, "pow(rDotV, Material.alpha)", "exp2(Material.alpha * log2(max(rDotV, 1e-20)))"),
    (&LIT, "max(dot(r, v), 0.0)", "max(cos(acos(clamp(dot(r, v), -1.0, 1.0))), 0.0)"),
    (&LIT, GUARD, "if (!(nDotL > 1e-6)) return vec3(0);"),
    (&LIT, "return diffuse(nDotL)", "return diffuse(min(nDotL, 1.0))"),
    (&PER_FRAGMENT, "N = normalize(normalMatrix * VertexNormal)", "N = -3.0 * normalize(normalMatrix * -VertexNormal)"),
    (
        &PER_FRAGMENT,
        "projectionMatrix * eyePosition",
        "(projectionMatrix * modelViewMatrix) * vec4(VertexPosition, 1.0)",
    ),
    (&PER_FRAGMENT, "eyePosition.xyz", "vec3(eyePosition) / eyePosition.w"),
    (&PER_FRAGMENT, "vec4(color, 1.0)", "vec4(min(color, 1.0), 0.0)"),
    (&["two-sided"], "gl_FrontFacing ?", "dot(cross(dFdx(ec), dFdy(ec)), v) > 0.0 == gl_FrontFacing ?"),
    (&["spotlight"], CONE, "atan(length(cross(l, Light.Direction)), c) < cutoff"),
    (&["spotlight"], CONE, "step(cos(cutoff), c) > 0.5"),
    (&["spotlight"], "radians(clamp(Light.Cutoff, 0.0, 90.0))", "min(max(Light.Cutoff, 0.0), 90.0) * 3.14159 / 180.0"),
    (&["spotlight"], "radians(clamp(Light.Cutoff, 0.0, 90.0))", "clamp(Light.Cutoff, 0.0, 90.0) * 3.14 / 180.0"),
    (&["spotlight"], CONE, "2.0 * asin(0.5 * length(l + Light.Direction)) < cutoff"),
    (&["spotlight"], "inside ? pow(c, Light.Exponent) : 0.0", "float(inside) * pow(max(c, 0.0), Light.Exponent)"),
    (&["toon"], BAND, "nDotL + mod(-nDotL, 1.0 / levels)"),
    (&["toon"], BAND, "nDotL > 0.0 ? min(float(int(nDotL * levels) + 1), levels) / levels : 0.0"),
    (&["toon"], BAND, "clamp(ceil(dot(n, l) / (1.0 / levels)) / levels, 0.0, 1.0)"),
    (&["fog"], "exp(-depth * depth)", "pow(2.71828, -depth * depth)"),
    (
        &["fog"],
        "(Fog.maxDist - d) / (Fog.maxDist - Fog.minDist)",
        "1.0 - (clamp(d, Fog.minDist, Fog.maxDist) - Fog.minDist) / (Fog.maxDist - Fog.minDist)",
    ),
];

const WRONG: &[Rewrite] = &[
    (&["normals"], "(VertexNormal + 1.0) / 2.0", "VertexNormal * 0.5 + 0.55"),
    (&["normals"], "colorOut = normalize(normalMatrix * mapped)", "colorOut = abs(normalize(normalMatrix * mapped))"),
    (&LIT, "Material.alpha)", "Material.alpha + 1.0)"),
    (&LIT, "Material.alpha)", "Material.alpha * 1.05)"),
    (&LIT, "Material.alpha)", "min(Material.alpha, 128.0))"),
    (&LIT, "Material.alpha)", "floor(Material.alpha))"),
    (&LIT, "Material.alpha)", "max(Material.alpha, 1.0))"),
    (&LIT, "Light.Ls * Material.Ks", "Light.Ls * Material.Ks * 0.95"),
    (&LIT, "Light.Ls * Material.Ks", "Light.Ls * Material.Ks.r"),
    (&LIT, "Light.Ls * Material.Ks", "Light.Ls.g * Material.Ks"),
    (&LIT, "Light.La * Material.Ka", "Light.La.bgr * Material.Ka"),
    (&LIT, "Light.La * Material.Ka", "Light.La * Material.Ka * 0.95"),
    (&LIT, "Light.La * Material.Ka", "Light.La * Material.Ka + 0.015"),
    (&LIT, "Light.Ld * Material.Kd", "Light.Ld * Material.Kd * 0.97"),
    (&LIT, "Light.Ld * Material.Kd", "min(Light.Ld, 1.0) * Material.Kd"),
    (&LIT, GUARD, "if (nDotL <= 0.05) return vec3(0.0);"),
    (&LIT, GUARD, "if (nDotL <= 0.01) return vec3(0.0);"),
    (&LIT, GUARD, "if (nDotL <= 0.0 || dot(n, v) < 0.0) return vec3(0.0);"),
    (&LIT, "max(dot(r, v), 0.0)", "max(dot(r, v), 0.1)"),
    (&LIT, "normalize(-ec)", "normalize(vec3(0.0, 0.0, 1.0) - ec)"),
    (&LIT, "normalize(-ec)", "normalize(vec4(-ec, 1.0)).xyz"),
    (&LIT, "return diffuse(nDotL) +", "return diffuse(nDotL) / (1.0 + 0.001 * dot(Light.Position, Light.Position)) +"),
    (&PER_FRAGMENT, "normalize(N)", "normalize(cross(dFdx(ec), dFdy(ec)))"),
    (&PER_FRAGMENT, "normalize(Light.Position - ec)", "normalize(vec3(10.0, 10.0, 0.0) - ec)"),
    (&PER_FRAGMENT, "normalize(Light.Position - ec)", "normalize(vec4(Light.Position - ec, 1.0)).xyz"),
    (&PER_FRAGMENT, "vec3 l = normalize(Light.Position - ec)", "vec3 l = normalize(Light.Position - 0.97 * ec)"),
    (&["phong", "spotlight", "toon", "fog"], "vec4(color, 1.0)", "vec4(color, 1.0); if (!gl_FrontFacing) discard"),
    (&["two-sided"], "(WHITE + phong(-n, l, v)) / 2.0", "mix(phong(-n, l, v), WHITE, 0.48)"),
    (&["two-sided"], "(WHITE + phong(-n, l, v)) / 2.0", "(Light.La + phong(-n, l, v)) / 2.0"),
    (&["two-sided"], "(WHITE + phong(-n, l, v)) / 2.0", "(WHITE + ambient() + diffuse(max(dot(-n, l), 0.0))) / 2.0"),
    (&["spotlight"], "< cutoff", "< cutoff * 1.03"),
    (&["spotlight"], "< cutoff", "< cutoff * 0.99"),
    (&["spotlight"], "clamp(Light.Cutoff, 0.0, 90.0)", "clamp(Light.Cutoff, 0.0, 80.0)"),
    (&["spotlight"], "clamp(Light.Cutoff, 0.0, 90.0)", "clamp(abs(Light.Cutoff), 0.0, 90.0)"),
    (&["spotlight"], "pow(c, Light.Exponent)", "pow(c, Light.Exponent + 1.0)"),
    (&["spotlight"], "pow(c, Light.Exponent)", "pow(c, min(Light.Exponent, 128.0))"),
    (
        &["spotlight"],
        "pow(c, Light.Exponent)",
        "pow(c, Light.Exponent) * smoothstep(0.0, 0.02, cutoff - acos(min(c, 1.0)))",
    ),
    (&["toon"], BAND, "ceil(nDotL * levels - 0.03) / levels"),
    (&["toon"], BAND, "ceil(nDotL * min(levels, 10.0)) / min(levels, 10.0)"),
    (&["toon"], BAND, "ceil(nDotL * max(levels, 2.0)) / max(levels, 2.0)"),
    (&["toon"], "max(dot(n, l), 0.0)", "max(dot(n, l), 0.001)"),
    (&["fog"], "abs(ec.z)", "gl_FragCoord.z / gl_FragCoord.w"),
    (&["fog"], "clamp(f, 0.0, 1.0)", "clamp(f, 0.03, 1.0)"),
    (&["fog"], "Fog.density * d", "Fog.density * max(d - Fog.minDist, 0.0)"),
    (&["fog"], "Fog.exponential ?", "Fog.exponential && d < Fog.maxDist ?"),
    (&["fog"], "mix(Fog.color,", "mix(Fog.color.rrr,"),
];

#[test]
fn free_rewrites_pass_and_subtle_faults_fail() {
    let lab = Lab::new();
    for (label, rewrites) in [("pass", RIGHT), ("fail", WRONG)] {
        for (index, (names, find, replace)) in rewrites.iter().enumerate() {
            for name in *names {
                let mut sources = solution(name);
                assert!(Stage::BOTH.iter().any(|&stage| sources.main()[stage].contains(find)), "{name} has no {find}");
                Stage::BOTH
                    .into_iter()
                    .for_each(|stage| sources.main_mut()[stage] = sources.main()[stage].replace(find, replace));
                sources.write(&lab.path(&format!("class/{label}-{index}")), name).unwrap();
            }
        }
    }
    let graded = lab.grade(&["--submissions", "class"]);
    assert_eq!(graded.cells().count(), RIGHT.iter().chain(WRONG).map(|rewrite| rewrite.0.len()).sum::<usize>());
    let misjudged =
        graded.cells().filter(|(student, result)| result["status"] != student[..4]).map(|(student, result)| {
            let rewrite =
                if student.starts_with("pass") { RIGHT } else { WRONG }[student[5..].parse::<usize>().unwrap()];
            format!("{}: `{}` is {}: {}\n", result["exercise"], rewrite.2, result["status"], result["message"])
        });
    let misjudged: String = misjudged.collect();
    assert!(misjudged.is_empty(), "{misjudged}");
}
