//! Links and exports that users have stored give the same bits. See tests/stored/README.md.

use crate::common::*;
use som_grid::grid::{CsvExport, TableImport};
use som_grid::params::{InputKind, Interface, Settings, StepTarget, ValidSettings};
use som_grid::player::{Player, StartPosition};
use som_grid::{Demo, SomGrid};
use std::collections::BTreeMap;
use std::fs;
use std::sync::Arc;

const DEFAULT_TABLE: &str = include_str!("../../www/samples/penguins.csv");

fn decode_query_component(text: &str) -> String {
    let text = text.replace('+', " ");
    let mut parts = text.split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    String::from_utf8(bytes).unwrap()
}

fn parse_query(query: &str) -> ValidSettings {
    let pairs = query.split('&').map(|pair| pair.split_once('=').unwrap());
    let entries: Vec<_> = pairs.map(|(name, value)| parse_entry(name, &decode_query_component(value))).collect();
    ValidSettings::from_entries(&entries, Interface::Element).unwrap()
}

/// `src` is an absolute URL path, whose root is the tests directory.
fn read_source(src: &str) -> Vec<u8> {
    fs::read(format!("{}/tests{src}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn read_table(src: Option<&str>) -> String {
    src.map_or_else(|| DEFAULT_TABLE.into(), |src| String::from_utf8(read_source(src)).unwrap())
}

fn open_with_grid(query: &str) -> SomGrid {
    let Settings { params, figure, read, columns } = parse_query(query).into_inner();
    let mut grid = SomGrid::new(params).unwrap();
    match grid.params().demo.get_preset().input {
        InputKind::Picture => {
            let image = decode_png(&read_source(&figure.src.unwrap())).image;
            grid.load_picture(create_picture(image.width, &image.pixels)).unwrap();
        }
        InputKind::Table => grid.load_table(&read_table(figure.src.as_deref()), read, columns).unwrap(),
        InputKind::RandomColors | InputKind::ColorList | InputKind::Distribution => {}
    }
    grid.seek(grid.resolve_target(figure.at.unwrap_or(StepTarget::Step(0)))).unwrap();
    grid
}

fn open_with_player(query: &str) -> SomGrid {
    let Settings { params, figure, read, columns } = parse_query(query).into_inner();
    let mut player = Player::new(parse_query(query), FALLBACK_SEED).unwrap();
    match params.demo.get_preset().input {
        InputKind::Picture => {
            let image = decode_png(&read_source(&figure.src.unwrap())).image;
            player.load_picture(create_picture(image.width, &image.pixels), StartPosition::Configured).unwrap();
        }
        InputKind::Table => {
            let mut import = TableImport::new(&params, read, columns);
            import.push_text(&read_table(figure.src.as_deref())).unwrap();
            player.load_table_data(import.finish().unwrap(), StartPosition::Configured).unwrap();
        }
        InputKind::RandomColors | InputKind::ColorList | InputKind::Distribution => {}
    }
    run_until_idle(&mut player);
    player.grid().clone()
}

/// The default picture is a WebP file, which only the browser tests decode.
fn needs_browser(query: &str) -> bool {
    let Settings { params, figure, .. } = parse_query(query).into_inner();
    params.demo == Demo::Picture && figure.src.is_none()
}

fn assert_stored_checksums(open_link: fn(&str) -> SomGrid) {
    let mut checksums: BTreeMap<String, u32> = serde_json::from_str(include_str!("../stored/links.json")).unwrap();
    checksums.retain(|query, _| !needs_browser(query));
    assert!(checksums.len() >= 47, "only {} links", checksums.len());
    let compute_checksum = |query: &str| {
        println!("{query}");
        let weights = open_link(query).get_weights();
        crc32fast::hash(&weights.into_iter().flat_map(f64::to_le_bytes).collect::<Vec<_>>())
    };
    checksums.retain(|query, expected| compute_checksum(query) != *expected);
    assert!(checksums.is_empty(), "these links give other weights: {:#?}", checksums.keys());
}

#[test]
fn grid_reproduces_stored_links() {
    assert_stored_checksums(open_with_grid);
}

#[test]
fn player_reproduces_stored_links() {
    assert_stored_checksums(open_with_player);
}

#[test]
fn csv_exports_equal_stored_files() {
    let grid = open_with_grid("demo=table&seed=1&at=end&columns=4&rows=3&src=/tables/spreadsheet-export.csv");
    let rows: String = CsvExport::for_rows(&grid, Arc::new(grid.compute_assignments().unwrap())).unwrap().collect();
    assert_eq!(rows, include_str!("../stored/rows.csv"));
    assert_eq!(CsvExport::for_weights(&grid).unwrap().collect::<String>(), include_str!("../stored/weights.csv"));
}
