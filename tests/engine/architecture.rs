//! The dependency rules of src/, checked on its text.

use som_grid::params::View;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use strum::VariantArray;

const BROWSER_CRATES: [&str; 4] = ["wasm_bindgen", "js_sys", "web_sys", "getrandom"];

fn get_source_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(relative_path)
}

/// `path` if it is a file, or else every file under it.
fn list_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| list_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// Omits comment lines, since a documentation link may point in any direction.
fn read_code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

fn split_identifiers(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// The segment after each `prefix`: `a` in `prefix::a::b`, and `a` and `c` in `prefix::{a::b, c}`.
fn find_path_segments<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut segments = Vec::new();
    for path in code.split(&format!("{prefix}::")).skip(1) {
        if !path.starts_with('{') {
            segments.extend(if path.starts_with('*') { Some("*") } else { split_identifiers(path).next() });
            continue;
        }
        let mut depth = 0;
        for (offset, character) in path.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') if !path[offset + 1..].trim_start().starts_with('}') => {
                    segments.extend(split_identifiers(&path[offset..]).next());
                }
                _ => {}
            }
        }
    }
    segments
}

/// The top-level modules, in the order of their declarations.
fn list_modules() -> Vec<String> {
    let code = read_code(&get_source_path("lib.rs"));
    let names = code.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    names.map(String::from).collect()
}

/// Per file of `directory`: the sibling files that it imports from, directly or through a name that `mod.rs` imports.
fn build_import_graph(directory: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let get_name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let mut files: BTreeMap<_, _> =
        list_files(directory).iter().map(|path| (get_name(path), read_code(path))).collect();
    let parent_code = files.remove("mod").unwrap_or_default();
    let mut defining_files: BTreeMap<&str, &str> = files.keys().map(|name| (&**name, &**name)).collect();
    for statement in parent_code.split(';') {
        let mut words = split_identifiers(statement).skip_while(|&word| word != "use").skip(1);
        if let Some(file) = words.next().filter(|&file| files.contains_key(file)) {
            defining_files.extend(words.filter(|&word| !files.contains_key(word)).map(|word| (word, file)));
        }
    }
    // The files of src/web are the top-level modules of its binaries.
    let prefixes = if directory.ends_with("web") { &["super", "crate"][..] } else { &["super"] };
    let find_imports = |name: &str, code: &str| {
        let segments = prefixes.iter().flat_map(|prefix| find_path_segments(code, prefix));
        // An exported macro names its own file by path.
        let imports = segments.filter_map(|segment| defining_files.get(segment)).filter(|&&file| file != name);
        imports.map(ToString::to_string).collect()
    };
    files.iter().map(|(name, code)| (name.clone(), find_imports(name, code))).collect()
}

/// The nodes that lie on a cycle or between two, with their edges. Empty if the graph is acyclic.
fn find_cycles(mut graph: BTreeMap<String, BTreeSet<String>>) -> BTreeMap<String, BTreeSet<String>> {
    for _ in 0..graph.len() {
        let previous = graph.clone();
        graph.retain(|node, targets| {
            targets.retain(|target| previous.contains_key(target));
            !targets.is_empty() && previous.values().any(|targets| targets.contains(node))
        });
    }
    graph
}

#[test]
fn path_segments_are_found_in_every_form_of_import() {
    let code = "use crate::a::B; use crate::{c::{D, E},\n F,\n}; crate::g(); use crate::*; pub(crate) use other::H;";
    assert_eq!(find_path_segments(code, "crate"), ["a", "c", "F", "g", "*"]);
}

#[test]
fn module_imports_only_modules_declared_above_it() {
    let modules = list_modules();
    assert!(modules.len() >= 12, "{modules:?}");
    for (index, module) in modules.iter().enumerate() {
        let directory = get_source_path(module);
        for path in list_files(&if directory.is_dir() { directory.clone() } else { directory.with_extension("rs") }) {
            let code = read_code(&path);
            let is_module_root = !directory.is_dir() || path == directory.join("mod.rs");
            let root_prefix = if is_module_root { "super" } else { "super::super" };
            for segment in ["crate", root_prefix].iter().flat_map(|prefix| find_path_segments(&code, prefix)) {
                assert!(modules[..index].iter().any(|name| name == segment), "{path:?} imports crate::{segment}");
            }
        }
    }
}

#[test]
fn sibling_files_have_no_import_cycle() {
    for directory in list_modules().iter().map(String::as_str).chain(["web"]).map(get_source_path) {
        if directory.is_dir() {
            let graph = build_import_graph(&directory);
            assert!(graph.values().any(|imports| !imports.is_empty()), "no imports found in {directory:?}");
            assert_eq!(find_cycles(graph), BTreeMap::new(), "{directory:?}");
        }
    }
}

#[test]
fn cycle_detection_finds_exactly_the_cycle() {
    let create_graph =
        |edges: &[(&str, &str)]| edges.iter().map(|&(from, to)| (from.into(), [to.into()].into())).collect();
    let cycle = [("b", "c"), ("c", "d"), ("d", "b")];
    assert_eq!(find_cycles(create_graph(&[&cycle[..], &[("a", "b"), ("e", "f")]].concat())), create_graph(&cycle));
}

#[test]
fn only_the_bindings_use_browser_crates() {
    let uses_browser_crate =
        |path: &PathBuf| split_identifiers(&read_code(path)).any(|word| BROWSER_CRATES.contains(&word));
    let paths: Vec<_> = list_files(&get_source_path("")).into_iter().filter(uses_browser_crate).collect();
    assert!(!paths.is_empty() && paths.iter().all(|path| path.starts_with(get_source_path("web"))), "{paths:#?}");
}

#[test]
fn core_engine_renders_exactly_the_views_marked_as_core() {
    let code = read_code(&get_source_path("web/core_engine.rs"));
    let rendered: BTreeSet<_> = find_path_segments(&code, "View").into_iter().map(String::from).collect();
    let marked = View::VARIANTS.iter().filter(|view| view.get_spec().is_in_core).map(|view| format!("{view:?}"));
    assert_eq!(rendered, marked.collect());
}
