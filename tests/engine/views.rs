//! What each view shows, and where.

use crate::common::*;
use som_grid::params::View;
use som_grid::view::{CellLayout, Circle, Legend, Marks, Output, Point, Polygon, Role, Scene, render_view};

#[track_caller]
fn get_circles(scene: &Scene, role: Role) -> &[Circle] {
    let Marks::Circles(circles) = get_marks(scene, role) else { panic!("{role:?} is not circles") };
    circles
}

#[track_caller]
fn get_lines(scene: &Scene, role: Role) -> &[[Point; 2]] {
    let Marks::Lines(lines) = get_marks(scene, role) else { panic!("{role:?} is not lines") };
    lines
}

#[track_caller]
fn get_polygons(scene: &Scene) -> &[Polygon] {
    let Marks::Polygons(polygons) = get_marks(scene, Role::Cells) else { panic!("the cells are not polygons") };
    polygons
}

/// The shoelace formula.
fn compute_area(Polygon { vertices, .. }: &Polygon) -> f64 {
    let edges = vertices.iter().zip(vertices.iter().cycle().skip(1));
    edges.map(|(a, b)| f64::from(a[0]) * f64::from(b[1]) - f64::from(a[1]) * f64::from(b[0])).sum::<f64>().abs() / 2.0
}

#[test]
fn grid_view_shows_the_pixels() {
    let player = create_player("columns=11 rows=7");
    let scene = render_scene(&player, View::Grid, None).unwrap();
    assert_eq!((scene.aspect_ratio, &scene.legend), (11.0 / 7.0, &None));
    assert_eq!(get_image(&scene).pixels.as_flattened(), player.grid().pixels());
}

#[test]
fn vector_output_has_one_polygon_per_node_around_its_center() {
    for (lattice, vertex_count) in [("square", 4), ("hex", 6)] {
        let player = create_player(&format!("demo=colors columns=5 rows=3 lattice={lattice}"));
        let scene = render_for_output(&player, View::Grid, None, Output::Vector(400)).unwrap();
        let polygons = get_polygons(&scene);
        assert_eq!(polygons.iter().flat_map(|polygon| polygon.color).collect::<Vec<_>>(), player.grid().pixels());
        for (node, Polygon { vertices, .. }) in polygons.iter().enumerate() {
            let center =
                [0, 1].map(|axis| vertices.iter().map(|vertex| vertex[axis]).sum::<f32>() / vertices.len() as f32);
            assert_eq!((vertices.len(), find_node_at(&player, View::Grid, center)), (vertex_count, Some(node)));
            assert!(vertices.as_flattened().iter().all(|value| (-1e-6..1.000_001).contains(value)));
        }
    }
}

#[test]
fn each_hexagon_is_drawn_where_hit_testing_finds_its_node() {
    for (columns, rows) in [(11, 7), (7, 11), (1, 1), (1, 6), (6, 1), (40, 2)] {
        let player = create_player(&format!("demo=colors lattice=hex columns={columns} rows={rows}"));
        let (scene, colors) = (render_scene(&player, View::Grid, None).unwrap(), player.grid().pixels());
        let image = get_image(&scene);
        let (width, height) = (image.width, image.pixels.len() / image.width);
        let mut areas = vec![0.0; columns * rows];
        for (index, pixel) in image.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            // A pixel on a border may belong to either side.
            let node = [0.5, 0.0, 1.0].into_iter().find_map(|offset| {
                let (x, y) = ((index % width) as f32 + offset, (index / width) as f32 + 0.5);
                find_node_at(&player, View::Grid, [x / width as f32, y / height as f32])
                    .filter(|node| colors[4 * node..][..4] == *pixel)
            });
            areas[node.unwrap_or_else(|| panic!("{columns}×{rows}: pixel {index}"))] += 1.0 / (width * height) as f64;
        }
        let vector_scene = render_for_output(&player, View::Grid, None, Output::Vector(400)).unwrap();
        let hexagon_area = compute_area(&get_polygons(&vector_scene)[0]);
        assert_close(&areas, &vec![hexagon_area; columns * rows], 0.1 * hexagon_area);
        let layout = CellLayout::for_model(player.grid().model());
        assert!(
            (0..columns * rows).all(|node| find_node_at(&player, View::Grid, layout.get_center(node)) == Some(node))
        );
    }
}

#[test]
fn rasterized_hexagons_have_no_gaps() {
    let player = create_player("demo=colors lattice=hex columns=9 rows=8");
    for width in 50..200 {
        let scene = render_for_output(&player, View::Grid, None, Output::Raster(width)).unwrap();
        let scanlines: Vec<_> = get_image(&scene).pixels.chunks(width).collect();
        for scanline in &scanlines[scanlines.len() / 8..scanlines.len() * 7 / 8] {
            assert!(scanline[width / 8..width * 7 / 8].iter().all(|pixel| pixel[3] == 255), "at width {width}");
        }
    }
}

#[test]
fn hit_testing_outside_the_view_finds_the_nearest_cell() {
    for lattice in ["square", "hex"] {
        let player = create_player(&format!("demo=colors columns=5 rows=3 lattice={lattice}"));
        assert_eq!(find_node_at(&player, View::Grid, [-1.0, -1.0]), Some(0));
        assert_eq!(find_node_at(&player, View::Grid, [1.0, 1.0]), Some(14));
    }
}

#[test]
fn mesh_view_plots_nodes_at_their_weights_with_their_edges() {
    let mut player = create_player("demo=lines columns=2 rows=2");
    player.set_weights(&[0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.5, 0.5]).unwrap();
    let scene = render_scene(&player, View::Mesh, Some(3)).unwrap();
    let centers: Vec<_> = get_circles(&scene, Role::Nodes).iter().map(|circle| circle.center).collect();
    let coordinates: Vec<f64> = centers.as_flattened().iter().map(|&value| value.into()).collect();
    assert_close(&coordinates, &[0.03, 0.03, 0.97, 0.03, 0.03, 0.97, 0.5, 0.5], 1e-6);
    assert_eq!(
        get_lines(&scene, Role::Edges),
        [[0, 1], [0, 2], [1, 3], [2, 3]].map(|edge| edge.map(|node| centers[node]))
    );
    let outline = get_lines(&scene, Role::Selection).as_flattened().as_flattened();
    assert!(!outline.is_empty() && outline.iter().all(|value| (value - 0.5).abs() < 0.05));
    assert_eq!(find_node_at(&player, View::Mesh, [0.9, 0.1]), Some(1));
}

#[test]
fn samples_of_every_demo_fit_the_mesh_view() {
    for (demo, settings) in iter_demos("") {
        let scene = render_scene(&create_player(&settings), View::Mesh, None).unwrap();
        let role = if demo.get_preset().input_colors.is_empty() { Role::Samples } else { Role::Inputs };
        let centers: Vec<_> = get_circles(&scene, role).iter().map(|circle| circle.center).collect();
        assert!(centers.as_flattened().iter().all(|value| (0.0..=1.0).contains(value)));
        assert!(centers.iter().any(|&[x, _]| x < 0.3) && centers.iter().any(|&[x, _]| x > 0.7));
    }
}

#[test]
fn legend_gives_the_values_at_the_ends_of_its_ramp() {
    let player = create_chain_player(&[100.0, 900.0], &[300.0, 200.0, 700.0]);
    for (view, range, min_node, max_node) in
        [(View::ComponentPlane, [200.0, 700.0], 1, 2), (View::UMatrix, [100.0, 500.0], 0, 2)]
    {
        let scene = render_scene(&player, view, None).unwrap();
        let Some(Legend::Ramp { min, max, colors }) = scene.legend else { panic!("{view:?} has no ramp") };
        let pixels = &get_image(&scene).pixels;
        assert_close(&[min, max], &range, 1e-3);
        assert_eq!(pixels.iter().position(|&pixel| pixel == colors[0]), Some(min_node));
        assert_eq!(Some(&pixels[max_node]), colors.last());
    }
    let mut input = player.get_view_input().unwrap();
    input.dimension = 1;
    assert_eq!(render_view(View::ComponentPlane, &input), None);
}

#[test]
fn hits_view_needs_assignments_and_leaves_empty_nodes_translucent() {
    let mut player = create_chain_player(&[0.0, 1.0, 2.0, 20.0], &[1.0, 10.0, 20.0]);
    assert_eq!(render_scene(&player, View::Hits, None), None);
    player.enable_analyses(ASSIGNMENTS);
    run_until_idle(&mut player);
    let scene = render_scene(&player, View::Hits, None).unwrap();
    assert!(matches!(scene.legend, Some(Legend::Ramp { min: 1.0, max: 3.0, .. })), "{:?}", scene.legend);
    assert_eq!(get_image(&scene).pixels.iter().map(|pixel| pixel[3] == 255).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn traced_step_is_overlaid_until_the_next_step() {
    let mut player = create_player("demo=lines radius=1");
    player.trace_step().unwrap();
    let updated_count = player.trace().unwrap().influences.iter().filter(|&&influence| influence > 0.0).count();
    let [grid, mesh] = [View::Grid, View::Mesh].map(|view| render_scene(&player, view, None).unwrap());
    assert_eq!((get_circles(&grid, Role::Influences).len(), get_lines(&grid, Role::Bmu).len()), (updated_count, 4));
    assert_eq!(get_lines(&mesh, Role::Displacements).len(), updated_count);
    assert_eq!(get_circles(&mesh, Role::TracedSample).len(), 1);
    player.step(1).unwrap();
    let layers = render_scene(&player, View::Grid, None).unwrap().layers;
    assert_eq!(layers.iter().map(|layer| layer.role).collect::<Vec<_>>(), [Role::Cells]);
}
