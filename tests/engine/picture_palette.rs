//! A picture's palette has no duplicates, and no color that the picture lacks.

use crate::common::*;
use rand::RngExt;
use som_grid::data::Color;
use som_grid::params::View;
use som_grid::player::Player;
use std::collections::BTreeSet;

const FLAG_COLORS: [Color; 3] = [[0, 85, 164, 255], [255, 255, 255, 255], [239, 65, 53, 255]];

/// The ways in which a browser may round to 8 bits.
const ROUNDING_MODES: [fn(f64) -> f64; 3] = [f64::round, f64::floor, f64::ceil];

/// What a canvas returns for `color`, having stored each channel multiplied by alpha.
fn simulate_premultiplication(color: Color, round: fn(f64) -> f64) -> Color {
    let alpha = f64::from(color[3]);
    let [red, green, blue, _] =
        color.map(|channel| round(round(f64::from(channel) * alpha / 255.0) * 255.0 / alpha) as u8);
    [red, green, blue, color[3]]
}

/// A square picture of a disc that is opaque at its center, and whose alpha falls to 0 with a long, faint tail.
fn create_soft_disc(side: usize, round: fn(f64) -> f64, mut get_color: impl FnMut(usize) -> [u8; 3]) -> Vec<Color> {
    let create_pixel = |index: usize| {
        let [x, y] = [index % side, index / side].map(|position| 2.0 * position as f64 / side as f64 - 1.0);
        let alpha = (255.0 * (-8.0 * (x.hypot(y) - 0.3)).exp()) as u8;
        let [red, green, blue] = get_color(index);
        simulate_premultiplication([red, green, blue, alpha], round)
    };
    (0..side * side).map(create_pixel).collect()
}

fn create_flag(width: usize, height: usize) -> Vec<Color> {
    (0..width * height).map(|index| FLAG_COLORS[index % width * 3 / width]).collect()
}

/// The distinct colors of the visible pixels, made opaque.
fn collect_colors(pixels: &[Color]) -> BTreeSet<Color> {
    pixels.iter().filter(|pixel| pixel[3] > 0).map(|&[red, green, blue, _]| [red, green, blue, 255]).collect()
}

#[track_caller]
fn assert_palette_equals(player: &Player, expected: &BTreeSet<Color>) {
    let mut palette = player.grid().get_palette();
    palette.sort_unstable();
    assert_eq!(palette, Vec::from_iter(expected.iter().copied()));
    assert_eq!(&collect_colors(player.grid().pixels().as_chunks().0), expected);
    assert_eq!(&collect_colors(&get_image(&render_scene(player, View::Grid, None).unwrap()).pixels), expected);
}

#[test]
fn picture_with_few_colors_gets_exactly_its_own() {
    let pixels = create_flag(60, 20);
    for size in ["", "columns=3 rows=1", "columns=2 rows=2", "columns=16 rows=16", "lattice=hex wrap"] {
        for seed in 0..3 {
            println!("{size} seed={seed}");
            let player = train_on_picture(&format!("{size} seed={seed}"), 60, &pixels);
            assert_palette_equals(&player, &FLAG_COLORS.into());
            assert_eq!(render_picture(&player), pixels);
            assert_eq!(export_png(player.grid(), 60, &pixels).image.pixels, pixels);
        }
    }
}

#[test]
fn any_colors_up_to_the_node_count_are_reproduced_whatever_their_frequency() {
    for seed in 0..48 {
        let mut rng = create_rng(seed);
        // Half of the pictures have nearly equal colors.
        let max_channel = if seed / 16 == 1 { 3 } else { 255 };
        let mut generate_color = || [(); 3].map(|()| rng.random_range(0..=max_channel));
        let colors: Vec<_> = (0..=seed % 16).map(|_| generate_color()).map(|[r, g, b]| [r, g, b, 255]).collect();
        let mut pixels = vec![colors[0]; 2000];
        pixels[..colors.len()].copy_from_slice(&colors);
        let player = train_on_picture(&format!("seed={seed}"), 50, &pixels);
        assert_palette_equals(&player, &collect_colors(&colors));
        assert_eq!(render_picture(&player), pixels);
        assert_eq!(export_png(player.grid(), 50, &pixels).image.pixels, pixels);
    }
}

#[test]
fn one_pixel_accent_in_a_large_picture_is_in_the_palette_and_the_export() {
    const ACCENT: Color = [255, 200, 0, 255];
    // Downsampling takes one pixel of this 2 × 2 block, and so misses the other three.
    for index in [0, 1, 900, 901].map(|offset| 400 * 900 + 400 + offset) {
        let mut pixels = create_flag(900, 800);
        pixels[index] = ACCENT;
        let (player, expected) = (train_on_picture("", 900, &pixels), collect_colors(&pixels));
        assert_eq!(expected.len(), 4);
        assert_palette_equals(&player, &expected);
        assert!(collect_colors(&render_picture(&player)).is_subset(&expected));
        assert!(export_png(player.grid(), 900, &pixels).image.pixels == pixels);
    }
}

#[test]
fn hit_testing_finds_a_node_of_the_pixel_color_even_if_it_is_rare() {
    let mut pixels = create_flag(300, 300);
    pixels[0] = [0, 86, 164, 255];
    let player = train_on_picture("", 300, &pixels);
    let node = find_node_at(&player, View::Picture, [0.0, 0.0]).unwrap();
    assert_eq!(player.grid().pixels()[4 * node..][..4], pixels[0]);
}

#[test]
fn palette_shows_the_weights_before_the_end_and_after_an_external_change() {
    let mut player = train_on_picture("columns=3 rows=1", 60, &create_flag(60, 20));
    player.seek(100).unwrap();
    let colors = player.grid().get_weights().into_iter().map(f64::round).collect::<Vec<_>>();
    assert_eq!(
        colors,
        player
            .grid()
            .pixels()
            .chunks(4)
            .flat_map(|color| &color[..3])
            .map(|&value| f64::from(value))
            .collect::<Vec<_>>()
    );
    play_to_end(&mut player);
    player.set_weights(&[9.0, 8.0, 7.0, 1.0, 2.0, 3.0, 9.2, 7.9, 7.0]).unwrap();
    assert_eq!(player.grid().get_palette(), [[9, 8, 7, 255], [1, 2, 3, 255]]);
}

#[test]
fn premultiplied_soft_edge_gives_one_color() {
    for (mode, round) in ROUNDING_MODES.into_iter().enumerate() {
        for (side, color) in [(200, [200, 100, 50]), (200, [3, 254, 127]), (600, [200, 100, 50])] {
            // Without an opaque pixel, the color is only known to within 2.
            for max_alpha in [255, 160] {
                let mut pixels = create_soft_disc(side, round, |_| color);
                pixels.iter_mut().filter(|pixel| pixel[3] > max_alpha).for_each(|pixel| *pixel = [0; 4]);
                assert!(
                    collect_colors(&pixels).iter().any(|pixel| pixel[2].abs_diff(color[2]) > 40),
                    "no artefact to remove"
                );
                println!("rounding mode {mode}, side {side}, {color:?}, alpha up to {max_alpha}");
                let player = train_on_picture("", side, &pixels);
                let palette = player.grid().get_palette();
                assert_eq!(palette.len(), 1, "{palette:?}");
                assert!((0..3).all(|channel| palette[0][channel].abs_diff(color[channel]) <= 2), "{palette:?}");
                let expected = BTreeSet::from([palette[0]]);
                assert_eq!(collect_colors(&render_picture(&player)), expected);
                assert_eq!(collect_colors(&export_png(player.grid(), side, &pixels).image.pixels), expected);
            }
        }
    }
}

#[test]
fn premultiplied_soft_edges_of_several_colors_give_exactly_those_colors() {
    for round in ROUNDING_MODES {
        let pixels = create_soft_disc(200, round, |index| *FLAG_COLORS[index / 200 % 3].first_chunk().unwrap());
        let player = train_on_picture("", 200, &pixels);
        assert_palette_equals(&player, &FLAG_COLORS.into());
        assert_eq!(collect_colors(&render_picture(&player)), FLAG_COLORS.into());
    }
}

#[test]
fn premultiplied_cutout_of_many_colors_gives_no_artefact_colors() {
    let ranges = [170..=210, 90..=130, 30..=70];
    for (mode, round) in ROUNDING_MODES.into_iter().enumerate() {
        let mut rng = create_rng(1);
        let pixels = create_soft_disc(300, round, |_| ranges.clone().map(|range| rng.random_range(range)));
        let is_in_range = |color: &Color| {
            ranges.iter().zip(color).all(|(range, channel)| (range.start() - 2..=range.end() + 2).contains(channel))
        };
        assert!(
            collect_colors(&pixels).iter().filter(|color| !is_in_range(color)).count() > 50,
            "no artefact to remove"
        );
        for size in ["", "columns=16 rows=16"] {
            let palette = train_on_picture(size, 300, &pixels).grid().get_palette();
            let artefacts: Vec<_> = palette.iter().filter(|color| !is_in_range(color)).collect();
            assert!(artefacts.is_empty(), "rounding mode {mode}, {size}: {artefacts:?}");
            assert!(palette.len() >= 16 && palette.len() == collect_colors(&palette).len(), "{palette:?}");
        }
    }
}
