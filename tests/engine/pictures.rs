//! Sampling a picture's pixels, and the picture view.

use crate::common::*;
use som_grid::data::{Color, Picture, PictureBuilder};
use som_grid::params::View;

const RED: Color = [250, 10, 0, 255];
const BLUE: Color = [0, 20, 200, 255];
const TRANSLUCENT_BLUE: Color = [0, 20, 200, 128];
const TRANSPARENT_GREEN: Color = [0, 255, 0, 0];

fn count_fraction(pixels: &[Color], color: Color) -> f64 {
    pixels.iter().filter(|&&pixel| pixel == color).count() as f64 / pixels.len() as f64
}

/// Asserts the fraction of the weight that black has in a picture of black and red: in training, and in the errors.
#[track_caller]
fn assert_weight_of_black(width: usize, pixels: &[Color], expected: f64) {
    let mut grid = create_grid("demo=picture columns=1 rows=1 iterations=100000");
    grid.load_picture(create_picture(width, pixels)).unwrap();
    let black_count = (0..100_000).filter(|_| grid.trace_step().unwrap().sample == [0.0; 3]).count();
    assert_close(&[black_count as f64 / 100_000.0], &[expected], 0.005);

    let red = [250.0, 10.0, 0.0];
    grid.set_weights(&red).unwrap();
    assert_close(
        &[grid.compute_errors().unwrap().quantization / compute_distance(&red, &[0.0; 3])],
        &[expected],
        0.002,
    );
}

#[test]
fn transparent_pixels_are_not_samples_and_stay_transparent() {
    let player = train_on_picture("", 2, &[RED, TRANSPARENT_GREEN, TRANSPARENT_GREEN, TRANSLUCENT_BLUE]);
    assert!(player.grid().get_weights().chunks(3).all(|color| color[1] < 20.5));
    assert!(player.grid().pixels().chunks(4).all(|color| color[1] <= 20));
    assert_eq!(render_picture(&player), [RED, [0; 4], [0; 4], TRANSLUCENT_BLUE]);
    assert_eq!(find_node_at(&player, View::Picture, [0.9, 0.1]), None);
}

#[test]
fn weight_of_a_pixel_is_its_alpha() {
    // At an alpha of 1, premultiplication leaves no way to distinguish black from red.
    for alpha in [2, 51, 128, 254] {
        assert_weight_of_black(2, &[RED, [0, 0, 0, alpha]], f64::from(alpha) / (255.0 + f64::from(alpha)));
    }
}

#[test]
fn faint_shadow_has_the_weight_of_its_alpha_at_any_size() {
    // Red has 1/16 of the pixels. Above 300,000 pixels, the picture is downsampled.
    for side in [64, 1024, 1600] {
        let in_square = |index: usize| index % side < side / 4 && index / side < side / 4;
        let in_dots = |index: usize| index % 4 == 1 && index / side % 4 == 2;
        for is_red in [&in_square as &dyn Fn(usize) -> bool, &in_dots] {
            let pixels: Vec<_> = (0..side * side).map(|index| if is_red(index) { RED } else { [0, 0, 0, 2] }).collect();
            println!("side {side}");
            assert_weight_of_black(side, &pixels, 15.0 * 2.0 / (15.0 * 2.0 + 255.0));
        }
    }
}

#[test]
fn hit_testing_finds_the_node_of_a_pixel_and_selecting_it_fades_other_colors() {
    let mut player = train_on_picture("", 3, &[RED, RED, RED, RED, RED, TRANSLUCENT_BLUE]);
    let blue_node = find_node_at(&player, View::Picture, [1.0, 1.0]);
    assert_eq!(blue_node, Some(player.find_bmu(&[0.0, 20.0, 200.0]).unwrap()));
    let scene = render_scene(&player, View::Picture, blue_node).unwrap();
    assert_eq!(scene.aspect_ratio, 1.5);
    assert_eq!(get_image(&scene).pixels.iter().map(|pixel| pixel[3]).collect::<Vec<_>>(), [63, 63, 63, 63, 63, 128]);
}

#[test]
fn downsampling_keeps_real_pixels_and_does_not_alias_stripes() {
    let (by_column, by_row) = (|index: usize| index % 2, |index: usize| index / 1000 % 2);
    for get_stripe in [&by_column as &dyn Fn(usize) -> usize, &by_row, &|index| by_column(index) ^ by_row(index)] {
        // Each color is selected in proportion to its alpha: 255 to 255, or 255 to 85.
        for (blue, blue_fraction) in [(BLUE, 0.5), ([0, 20, 200, 85], 0.25)] {
            let pixels: Vec<_> = (0..1_000_000).map(|index| [RED, blue][get_stripe(index)]).collect();
            let rendered = render_picture(&train_on_picture("", 1000, &pixels));
            assert_eq!(rendered.len(), 250_000);
            let fractions = [RED, blue].map(|color| count_fraction(&rendered, color));
            assert_close(&fractions, &[1.0 - blue_fraction, blue_fraction], 0.01);
        }
    }
}

#[test]
fn downsampling_keeps_the_only_visible_pixel() {
    for (width, height) in [(701, 903), (1, 700_000), (700_000, 1)] {
        let mut pixels = vec![TRANSPARENT_GREEN; width * height];
        pixels[width * height - 2] = RED;
        let mut rendered = render_picture(&train_on_picture("", width, &pixels));
        rendered.retain(|pixel| pixel[3] > 0);
        assert_eq!(rendered, [RED]);
    }
}

#[test]
fn quantization_error_is_near_the_optimum() {
    // The mean distance from 256 grays to the nearest of 16 evenly spaced ones is 4 per channel.
    let grays: Vec<_> = (0..=255).map(|gray| [gray, gray, gray, 255]).collect();
    let error = train_on_picture("columns=16 rows=1", 16, &grays).compute_errors().unwrap().quantization;
    assert_close(&[error], &[4.0 * 3f64.sqrt()], 0.15);
}

#[test]
fn error_for_an_invalid_picture_names_the_cause() {
    assert_error_contains(Picture::from_rgba(2, 1, [TRANSPARENT_GREEN; 2].as_flattened()), &["wholly transparent"]);
    assert_error_contains(Picture::from_rgba(0, 5, &[]), &["no pixels"]);
    assert_error_contains(Picture::from_rgba(2, 2, &RED), &["16 values", "got 4"]);
    assert_error_contains(Picture::check_size(10_000, 10_001), &["100 megapixels"]);
    assert_error_contains(Picture::check_size(usize::MAX, 2), &["100 megapixels"]);
    assert_eq!(Picture::check_size(10_000, 10_000), Ok(()));
    assert_error_contains(create_grid("").load_picture(create_picture(1, &[RED])), &["classic", "use demo picture"]);

    let mut builder = PictureBuilder::new(1, 2, 8).unwrap();
    assert_error_contains(builder.add_band(&[255; 8]), &["`band`", "4 values, got 8"]);
    builder.add_band(&RED).unwrap();
    assert_error_contains(builder.finish(), &["1 of 2 bands"]);
}

#[test]
fn file_header_past_the_pixel_limit_is_rejected() {
    let create_png_header = |side: u32| {
        let mut header = Vec::new();
        png::Encoder::new(&mut header, side, side).write_header().unwrap();
        header
    };
    let create_gif_header = |side: u16| [&b"GIF89a"[..], &side.to_le_bytes(), &side.to_le_bytes(), &[0; 3]].concat();
    for header in [create_png_header(20_000), create_gif_header(20_000)] {
        assert_error_contains(Picture::check_file_header(&header), &["20000 × 20000", "100 megapixels"]);
    }
    for header in [&create_png_header(10_000)[..], &create_gif_header(10_000), b"<svg viewBox=\"0 0 1 1\"/>", b""] {
        assert_eq!(Picture::check_file_header(header), Ok(()));
    }
}
