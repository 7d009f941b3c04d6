//! Which settings are accepted, and the errors for the rest.

use crate::common::*;
use som_grid::algorithm::Schedule;
use som_grid::data::{Drawing, Scaling, Shape};
use som_grid::map::{GridSize, Lattice, LatticeKind};
use som_grid::params::{Initialization, Interface, Setting, SettingValue, ValidSettings, ValueType};
use som_grid::{Demo, Params, Result, SomGrid};
use strum::VariantArray;

fn validate_entry(demo: Demo, entry: (String, SettingValue)) -> Result<ValidSettings> {
    ValidSettings::from_entries(&[parse_entry("demo", demo.into()), entry], Interface::Element)
}

#[test]
fn error_for_an_invalid_value_names_the_setting_the_value_and_the_allowed_values() {
    for (name, values, allowed) in [
        ("demo", &["Lines", "", "colours"][..], "classic, colors, lines, picture or table"),
        ("seed", &["-1", "4294967296", "1.5", "0x10", ""], "a whole number from 0 to 4294967295"),
        ("columns", &["0", "513", "ten", "2.5", "Infinity"], "a whole number from 1 to 512"),
        ("iterations", &["0", "100000001"], "a whole number from 1 to 100000000"),
        ("rate", &["-0.1", "1.01", "NaN", "0,5"], "a number from 0 to 1"),
        ("finalRadius", &["Infinity", "-Infinity", "600"], "a number from 0 to 512"),
        ("final-radius", &["-1"], "a number from 0 to 512"),
        ("lattice", &["round"], "square or hex"),
        ("wrap", &["maybe"], "true or false"),
        ("speed", &["0"], "a number from 0.1 to 10000000"),
        ("at", &["-1", "last"], "or end"),
        ("view", &["grid nett"], "any of grid, net"),
        ("drawing", &["A", "AB..CD", "A!", "é", ""], "a drawing"),
    ] {
        for value in values {
            let result = validate_entry(Demo::Lines, parse_entry(name, value));
            assert_error_contains(result, &[name, &format!("\"{value}\""), allowed]);
        }
    }
}

#[test]
fn value_of_the_wrong_type_is_rejected() {
    for (name, value, allowed) in [
        ("wrap", SettingValue::Text("true".into()), "true or false"),
        ("wrap", SettingValue::Number(1.0), "true or false"),
        ("columns", SettingValue::Text("3".into()), "a whole number"),
        ("rate", SettingValue::Boolean(true), "a number"),
        ("lattice", SettingValue::List(vec!["hex".into()]), "square or hex"),
    ] {
        assert_error_contains(validate_entry(Demo::Lines, (name.into(), value)), &[name, allowed]);
    }
}

#[test]
fn error_for_an_unknown_name_lists_the_known_names() {
    assert_error_contains(try_parse_settings("colums=3"), &["\"colums\"", "columns, rows"]);
}

#[test]
fn long_value_is_truncated_in_the_error() {
    let message = validate_entry(Demo::Lines, parse_entry("rate", &"é".repeat(5000))).unwrap_err().to_string();
    assert!(message.contains("é…") && message.len() < 200, "{message}");
}

#[test]
fn every_range_includes_both_bounds_and_nothing_beyond() {
    for &setting in Setting::VARIANTS {
        let (min, max) = match setting.value_type() {
            ValueType::Integer(min, max) | ValueType::IntegerOr(min, max, _) => (min.into(), max.into()),
            ValueType::Number(min, max) => (min, max),
            _ => continue,
        };
        let demo = *Demo::VARIANTS.iter().find(|demo| demo.supports_setting(setting)).unwrap();
        let validate = |number| validate_entry(demo, (setting.attribute_name().into(), SettingValue::Number(number)));
        for bound in [min, max] {
            assert_eq!(validate(bound).unwrap().into_inner().get_value(setting), Some(SettingValue::Number(bound)));
        }
        for number in [min - 1.0, max + 1.0, f64::NAN] {
            assert_error_contains(validate(number), &[setting.attribute_name(), "it takes"]);
        }
    }
}

#[test]
fn setting_that_the_demo_does_not_support_is_rejected() {
    for (settings, substrings) in [
        ("rate=0.5", &["rate", "\"0.5\"", "classic", "colors, lines, picture or table"][..]),
        ("finalRadius=2", &["finalRadius", "\"2\"", "classic"]),
        ("lattice=hex", &["lattice", "\"hex\"", "classic"]),
        ("wrap=true", &["wrap", "\"true\"", "classic"]),
        ("at=end", &["at", "\"end\"", "never ends"]),
        ("demo=colors shape=ring", &["shape", "\"ring\"", "use demo lines"]),
        ("shape=ring demo=colors", &["shape", "\"ring\"", "use demo lines"]),
        ("demo=lines scale=none", &["scale", "\"none\"", "use demo table"]),
        ("demo=lines src=a.csv", &["src", "\"a.csv\"", "picture or table"]),
        ("demo=lines view=labels", &["view", "\"labels\"", "grid, net, umatrix, planes or hits"]),
    ] {
        assert_error_contains(try_parse_settings(settings), substrings);
    }
}

#[test]
fn invalid_wrapped_hex_size_is_rejected_and_changes_nothing() {
    for (size, substrings) in [
        ("rows=7", ["rows", "\"7\"", "even"]),
        ("rows=2", ["rows", "\"2\"", "at least 4"]),
        ("rows=4 columns=2", ["columns", "\"2\"", "at least 3"]),
    ] {
        let settings = format!("demo=lines lattice=hex wrap {size}");
        assert_error_contains(SomGrid::new(parse_params(&settings)), &substrings);
        let mut player = create_player("demo=lines");
        player.step(10).unwrap();
        let version = player.version();
        assert_error_contains(player.configure(parse_settings(&settings)), &substrings);
        assert_eq!((player.version(), player.grid().params()), (version, &parse_params("demo=lines")));
        assert_eq!(player.grid().get_weights(), compute_weights_at("demo=lines", 10));
    }
}

#[test]
fn typed_params_out_of_range_are_rejected() {
    let lines = || Params { demo: Demo::Lines, ..Params::default() };
    for (params, substrings) in [
        (Params { columns: Some(0), ..lines() }, ["columns", "\"0\"", "1 to 512"]),
        (Params { rows: Some(513), ..lines() }, ["rows", "\"513\"", "1 to 512"]),
        (Params { rows: Some(usize::MAX), ..lines() }, ["rows", "cannot be", "1 to 512"]),
        (Params { iterations: Some(0), ..lines() }, ["iterations", "\"0\"", "1 to 100000000"]),
        (Params { iterations: Some(100_000_001), ..lines() }, ["iterations", "\"100000001\"", "1 to 100000000"]),
        (Params { rate: Some(1.5), ..lines() }, ["rate", "\"1.5\"", "0 to 1"]),
        (Params { rate: Some(f64::NAN), ..lines() }, ["rate", "\"NaN\"", "0 to 1"]),
        (Params { final_rate: Some(-0.5), ..lines() }, ["final-rate", "\"-0.5\"", "0 to 1"]),
        (Params { final_rate: Some(f64::NAN), ..lines() }, ["final-rate", "\"NaN\"", "0 to 1"]),
        (Params { radius: Some(f64::INFINITY), ..lines() }, ["radius", "\"Infinity\"", "0 to 512"]),
        (Params { radius: Some(f64::NAN), ..lines() }, ["radius", "\"NaN\"", "0 to 512"]),
        (Params { final_radius: Some(f64::NAN), ..lines() }, ["final-radius", "\"NaN\"", "0 to 512"]),
    ] {
        assert_error_contains(SomGrid::new(params), &substrings);
    }
}

#[test]
fn typed_params_that_the_demo_does_not_support_are_rejected() {
    let (classic, colors) = (Params::default, || Params { demo: Demo::Colors, ..Params::default() });
    for (params, substrings) in [
        (Params { iterations: Some(10), ..classic() }, ["iterations", "\"10\"", "classic"]),
        (Params { rate: Some(0.5), ..classic() }, ["rate", "\"0.5\"", "classic"]),
        (Params { lattice: LatticeKind::Hex, ..classic() }, ["lattice", "\"hex\"", "classic"]),
        (Params { wrap: true, ..classic() }, ["wrap", "\"true\"", "classic"]),
        (Params { initial: Some(Initialization::Pca), ..classic() }, ["initial", "\"pca\"", "classic"]),
        (Params { shape: Some(Shape::Ring), ..colors() }, ["shape", "\"ring\"", "use demo lines"]),
        (Params { drawing: Drawing::decode("AB"), ..colors() }, ["drawing", "\"AB\"", "use demo lines"]),
        (Params { scale: Some(Scaling::Range), ..colors() }, ["scale", "\"range\"", "use demo table"]),
    ] {
        assert_error_contains(SomGrid::new(params), &substrings);
    }
}

#[test]
fn classic_accepts_its_own_fixed_values() {
    assert_eq!(create_grid("lattice=square wrap=false initial=random").get_weights(), create_grid("").get_weights());
}

#[test]
fn each_interface_accepts_only_its_own_settings() {
    let validate = |settings, interface| ValidSettings::from_entries(&parse_entries(settings), interface);
    assert_error_contains(validate("speed=5", Interface::Constructor), &["speed", "\"5\"", "<som-grid>"]);
    assert_error_contains(validate("seed=5", Interface::LoadTable), &["seed", "\"5\"", "loadTable"]);
    let params = validate("demo=table scale=none", Interface::Constructor).unwrap().into_inner().params;
    assert_eq!(params, Params { demo: Demo::Table, scale: Some(Scaling::None), ..Params::default() });
    let options = validate("label=a firstDataLine=3 lastDataLine=9", Interface::LoadTable).unwrap().into_inner();
    assert_eq!((options.columns.label.as_deref(), options.read.first_data_line), (Some("a"), Some(3)));
    assert_eq!(options.read.last_data_line, Some(9));
}

#[test]
fn given_values_determine_the_lattice_and_the_schedule() {
    let grid = create_grid(
        "demo=lines columns=5 rows=8 lattice=hex wrap iterations=9 rate=.3 finalRate=.1 radius=4 finalRadius=2",
    );
    assert_eq!(
        get_lattice(&grid),
        Lattice { size: GridSize { columns: 5, rows: 8 }, kind: LatticeKind::Hex, wrap: true }
    );
    let expected = Schedule {
        iterations: 9,
        rate: 0.3,
        final_rate: 0.1,
        radius: 4.0,
        final_radius: 2.0,
        has_adaptive_min_radius: false,
    };
    assert_eq!(grid.schedule(), Some(&expected));
}
