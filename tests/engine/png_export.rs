//! A picture in the map's colors, as a PNG file.

use crate::common::*;
use png::ColorType;
use rand::RngExt;
use som_grid::data::Color;
use som_grid::view::PngExport;

fn generate_pixels(count: usize) -> Vec<Color> {
    let mut rng = create_rng(1);
    (0..count).map(|_| rng.random::<u32>().to_le_bytes()).collect()
}

/// Trains on the first 2,500 of `pixels`, and exports all of them.
#[track_caller]
fn assert_export_has_bmu_colors(settings: &str, pixels: &[Color], color_type: ColorType) {
    let mut grid = train_on_picture(settings, 50, &pixels[..2500]).grid().clone();
    let (decoded, node_colors) = (export_png(&grid, 50, pixels), grid.pixels());
    assert_eq!(decoded.color_type, color_type);
    for (&[red, green, blue, alpha], exported) in pixels.iter().zip(decoded.image.pixels) {
        let bmu = grid.find_bmu(&[red, green, blue].map(f64::from)).unwrap();
        assert_eq!((&exported[..3], exported[3]), (&node_colors[4 * bmu..][..3], alpha));
    }
}

#[test]
fn each_pixel_takes_the_color_of_its_bmu_and_keeps_its_alpha() {
    // More colors than the quantizer's cache holds, each of them twice.
    let pixels = [generate_pixels(300_000), vec![[0; 4]; 50]].concat().repeat(2);
    assert_export_has_bmu_colors("", &pixels, ColorType::Rgba);
}

#[test]
fn opaque_picture_is_indexed_up_to_256_nodes() {
    let pixels: Vec<_> =
        generate_pixels(10_000).into_iter().map(|[red, green, blue, _]| [red, green, blue, 255]).collect();
    assert_export_has_bmu_colors("columns=1 rows=1", &pixels, ColorType::Indexed);
    assert_export_has_bmu_colors("columns=16 rows=16", &pixels, ColorType::Indexed);
    assert_export_has_bmu_colors("columns=257 rows=1", &pixels, ColorType::Rgba);
}

#[test]
fn one_translucent_pixel_in_a_downsampled_picture_keeps_its_alpha() {
    let mut pixels = vec![[10, 20, 30, 255]; 600 * 600];
    pixels[601][3] = 254;
    assert!(export_png(train_on_picture("", 600, &pixels).grid(), 600, &pixels).image.pixels == pixels);
}

#[test]
fn export_needs_a_picture_of_a_valid_size() {
    let (lines, grid) = (create_grid("demo=lines"), create_grid("demo=picture"));
    assert_error_contains(PngExport::new(&lines.get_view_input().unwrap(), 1, 1), &["load a picture"]);
    let create_export = |width, height| PngExport::new(&grid.get_view_input().unwrap(), width, height);
    assert_error_contains(create_export(0, 1), &["no pixels"]);
    assert_error_contains(create_export(20_000, 20_000), &["100 megapixels"]);
}

#[test]
fn packed_indices_decode_at_every_bit_depth_and_row_padding() {
    let pixels: Vec<_> =
        generate_pixels(2520).into_iter().map(|[red, green, blue, _]| [red, green, blue, 255]).collect();
    for size in ["columns=1 rows=1", "columns=2 rows=2", "columns=5 rows=1", "columns=4 rows=4", "columns=17 rows=1"] {
        let mut grid = train_on_picture(size, 10, &pixels).grid().clone();
        let node_colors = grid.pixels();
        let expected: Vec<Color> = pixels
            .iter()
            .map(|pixel| node_colors.as_chunks().0[grid.find_bmu(&pixel.map(f64::from)[..3]).unwrap()])
            .collect();
        for width in 1..=9 {
            assert_eq!(export_png(&grid, width, &pixels).image.pixels, expected, "{size}, width {width}");
        }
    }
}
