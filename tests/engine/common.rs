//! Constructors and assertions that the test modules share.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use som_grid::data::{Color, Dataset, Picture};
use som_grid::map::{Lattice, NodeCoordinates};
use som_grid::params::{InputKind, Interface, Setting, SettingValue, ValidSettings, ValueType, View};
use som_grid::player::{EnabledAnalyses, Player, StartPosition};
use som_grid::view::{Image, Marks, Output, PngExport, Point, Role, Scene, find_node, render_view};
use som_grid::{Demo, Params, Result, SomGrid};
use std::fmt::Display;
use std::io::Cursor;
use strum::VariantArray;

pub type TestRng = Xoshiro256PlusPlus;

pub const FALLBACK_SEED: u32 = 7;
pub const ASSIGNMENTS: EnabledAnalyses = EnabledAnalyses { assignments: true, curves: false };
pub const CURVES: EnabledAnalyses = EnabledAnalyses { assignments: false, curves: true };

pub fn create_rng(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

pub fn generate_uniform(rng: &mut TestRng, count: usize) -> Vec<f64> {
    (0..count).map(|_| rng.random()).collect()
}

/// Converts an attribute as the element does. Text that does not fit the setting's type stays text.
pub fn parse_entry(name: &str, text: &str) -> (String, SettingValue) {
    let text = text.trim();
    let split_list = |separators: &[char]| {
        text.split(separators).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
    };
    let value = match Setting::from_name(name).map(Setting::value_type) {
        Some(ValueType::Boolean) if ["", "true", "1", name].contains(&text) => Some(SettingValue::Boolean(true)),
        Some(ValueType::Boolean) if text == "false" => Some(SettingValue::Boolean(false)),
        Some(ValueType::Integer(..) | ValueType::IntegerOr(..) | ValueType::Number(..)) => {
            text.parse().ok().map(SettingValue::Number)
        }
        Some(ValueType::ChoiceList(_)) => Some(SettingValue::List(split_list(&[',', ' ']))),
        Some(ValueType::TextList) => {
            Some(SettingValue::List(serde_json::from_str(text).unwrap_or_else(|_| split_list(&[',']))))
        }
        _ => None,
    };
    (name.into(), value.unwrap_or_else(|| SettingValue::Text(text.into())))
}

/// Takes text such as `demo=lines rows=3 wrap`.
pub fn parse_entries(text: &str) -> Vec<(String, SettingValue)> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.map(|(name, value)| parse_entry(name, value)).collect()
}

pub fn try_parse_settings(text: &str) -> Result<ValidSettings> {
    ValidSettings::from_entries(&parse_entries(text), Interface::Element)
}

#[track_caller]
pub fn parse_settings(text: &str) -> ValidSettings {
    try_parse_settings(text).unwrap()
}

#[track_caller]
pub fn parse_params(text: &str) -> Params {
    parse_settings(text).into_inner().params
}

/// Each demo, with settings that select it and add `extra_settings`. A failing test prints the current one last.
pub fn iter_demos(extra_settings: &str) -> impl Iterator<Item = (Demo, String)> {
    let demos = Demo::VARIANTS.iter().map(move |&demo| (demo, format!("demo={} {extra_settings}", <&str>::from(demo))));
    demos.inspect(|(_, settings)| println!("{settings}"))
}

fn create_default_dataset() -> Dataset {
    Dataset::from_flat(&generate_uniform(&mut create_rng(1), 60 * 5), 5).unwrap()
}

fn create_default_picture() -> Picture {
    let rgba: Vec<u8> = (0..200).flat_map(|index| [index, 255 - index, index % 20 * 12, 255]).collect();
    Picture::from_rgba(20, 10, &rgba).unwrap()
}

#[track_caller]
fn create_unloaded_grid(settings: &str) -> SomGrid {
    let mut grid = SomGrid::new(parse_params(settings)).unwrap();
    grid.reset_with_fallback_seed(FALLBACK_SEED);
    grid
}

/// A grid at step 0, with default data if its demo needs any.
#[track_caller]
pub fn create_grid(settings: &str) -> SomGrid {
    let mut grid = create_unloaded_grid(settings);
    match grid.params().demo.get_preset().input {
        InputKind::Picture => grid.load_picture(create_default_picture()).unwrap(),
        InputKind::Table => grid.load_rows(create_default_dataset()).unwrap(),
        InputKind::RandomColors | InputKind::ColorList | InputKind::Distribution => {}
    }
    grid
}

/// A player of the same run as [`create_grid`].
#[track_caller]
pub fn create_player(settings: &str) -> Player {
    let mut player = Player::new(parse_settings(settings), FALLBACK_SEED).unwrap();
    match player.grid().params().demo.get_preset().input {
        InputKind::Picture => player.load_picture(create_default_picture(), StartPosition::Zero).unwrap(),
        InputKind::Table => player.load_rows(create_default_dataset(), StartPosition::Zero).unwrap(),
        InputKind::RandomColors | InputKind::ColorList | InputKind::Distribution => {}
    }
    player
}

#[track_caller]
pub fn create_table_grid(settings: &str, values: &[f64], column_count: usize) -> SomGrid {
    let mut grid = create_unloaded_grid(&format!("demo=table {settings}"));
    grid.load_rows(Dataset::from_flat(values, column_count).unwrap()).unwrap();
    grid
}

/// A player of one row of nodes with `weights`, on one unscaled column of `values`.
pub fn create_chain_player(values: &[f64], weights: &[f64]) -> Player {
    let mut player = create_player(&format!("demo=table scale=none rows=1 columns={}", weights.len()));
    player.load_rows(Dataset::from_flat(values, 1).unwrap(), StartPosition::Zero).unwrap();
    player.set_weights(weights).unwrap();
    player
}

#[track_caller]
pub fn seek_to_step(mut grid: SomGrid, step: u64) -> SomGrid {
    grid.seek(step).unwrap();
    grid
}

#[track_caller]
pub fn train_to_end(mut grid: SomGrid) -> SomGrid {
    grid.train_to_end().unwrap();
    grid
}

/// The weights of a new run at `step`.
#[track_caller]
pub fn compute_weights_at(settings: &str, step: u64) -> Vec<f64> {
    seek_to_step(create_grid(settings), step).get_weights()
}

#[track_caller]
pub fn play_to_end(player: &mut Player) {
    player.seek(player.get_timeline_length()).unwrap();
    assert!(player.grid().is_finished());
}

/// Runs frames of a paused player until it has no work left.
#[track_caller]
pub fn run_until_idle(player: &mut Player) {
    for _ in 0..3 {
        player.run_frame(0.0, &|| true);
    }
    assert!(!player.is_busy());
}

#[track_caller]
pub fn get_lattice(grid: &SomGrid) -> Lattice {
    grid.model().topology().as_lattice().unwrap()
}

/// The distance between two nodes' centers, in cells: across an edge if the lattice wraps and that is shorter.
pub fn compute_lattice_distance(lattice: Lattice, a: usize, b: usize) -> f64 {
    let (columns, rows) = (lattice.size.columns, lattice.size.rows);
    let [a, b] = [a, b].map(|node| NodeCoordinates { column: node % columns, row: node / columns });
    let get_x =
        |node: NodeCoordinates| node.column as f64 + if lattice.is_hex() && node.row % 2 == 1 { 0.5 } else { 0.0 };
    let wrap_offset =
        |offset: f64, length: usize| if lattice.wrap { offset.abs().min(length as f64 - offset.abs()) } else { offset };
    let row_spacing = if lattice.is_hex() { 3f64.sqrt() / 2.0 } else { 1.0 };
    wrap_offset(get_x(a) - get_x(b), columns).hypot(row_spacing * wrap_offset(a.row as f64 - b.row as f64, rows))
}

pub fn compute_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

pub fn compute_median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Renders `view` for a raster image that is 400 pixels wide.
pub fn render_scene(player: &Player, view: View, selected_node: Option<usize>) -> Option<Scene> {
    render_for_output(player, view, selected_node, Output::Raster(400))
}

pub fn render_for_output(player: &Player, view: View, selected_node: Option<usize>, output: Output) -> Option<Scene> {
    let mut input = player.get_view_input()?;
    (input.selected_node, input.output) = (selected_node, output);
    render_view(view, &input)
}

pub fn find_node_at(player: &Player, view: View, point: Point) -> Option<usize> {
    find_node(view, &player.get_view_input()?, point)
}

#[track_caller]
pub fn get_marks(scene: &Scene, role: Role) -> &Marks {
    let Some(layer) = scene.layers.iter().find(|layer| layer.role == role) else { panic!("no {role:?} layer") };
    &layer.marks
}

#[track_caller]
pub fn get_image(scene: &Scene) -> &Image {
    let Marks::Image(image) = get_marks(scene, Role::Cells) else { panic!("the cells are not an image") };
    image
}

pub struct DecodedPng {
    /// The color type in the file.
    pub color_type: png::ColorType,
    pub image: Image,
}

pub fn decode_png(bytes: &[u8]) -> DecodedPng {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!(frame.color_type, png::ColorType::Rgba);
    // Reads the chunks after the pixels, and so rejects a truncated file.
    reader.finish().unwrap();
    let image = Image { width: frame.width as usize, pixels: rgba.as_chunks().0.to_vec() };
    DecodedPng { color_type: reader.info().color_type, image }
}

pub fn create_picture(width: usize, pixels: &[Color]) -> Picture {
    Picture::from_rgba(width, pixels.len() / width, pixels.as_flattened()).unwrap()
}

/// A player at the end of its run on `pixels`, with assignments.
pub fn train_on_picture(settings: &str, width: usize, pixels: &[Color]) -> Player {
    let mut player = Player::new(parse_settings(&format!("demo=picture at=end {settings}")), FALLBACK_SEED).unwrap();
    player.load_picture(create_picture(width, pixels), StartPosition::Configured).unwrap();
    player.enable_analyses(ASSIGNMENTS);
    run_until_idle(&mut player);
    player
}

pub fn render_picture(player: &Player) -> Vec<Color> {
    get_image(&render_scene(player, View::Picture, None).unwrap()).pixels.clone()
}

/// Exports `pixels` three rows at a time, and decodes the file.
pub fn export_png(grid: &SomGrid, width: usize, pixels: &[Color]) -> DecodedPng {
    let mut export = PngExport::new(&grid.get_view_input().unwrap(), width, pixels.len() / width).unwrap();
    let scanlines: Vec<u8> =
        pixels.chunks(3 * width).flat_map(|rows| export.encode_scanlines(rows.as_flattened())).collect();
    let data = PngExport::encode_chunk("IDAT", &miniz_oxide::deflate::compress_to_vec_zlib(&scanlines, 1));
    let file = [export.encode_header(), data, PngExport::encode_chunk("IEND", &[])].concat();
    let decoded = decode_png(&file);
    assert_eq!((decoded.image.width, decoded.image.pixels.len()), (width, pixels.len()));
    decoded
}

/// One of the maps in minisom/maps.json.
pub fn load_minisom_map(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../minisom/maps.json")).unwrap()[name].take()
}

/// All numbers in a JSON value, in order.
pub fn flatten_numbers(value: &Value) -> Vec<f64> {
    match value.as_array() {
        Some(items) => items.iter().flat_map(flatten_numbers).collect(),
        None => vec![value.as_f64().unwrap()],
    }
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((actual - expected).abs() <= tolerance, "value {index} is {actual}, expected {expected}");
    }
}

#[track_caller]
pub fn assert_error_contains<T>(result: std::result::Result<T, impl Display>, substrings: &[&str]) {
    let Err(error) = result else { panic!("expected an error that contains {substrings:?}") };
    let message = error.to_string();
    assert!(substrings.iter().all(|substring| message.contains(substring)), "{substrings:?} not in \"{message}\"");
}
