//! Whether a map preserves the topology of its data.

use super::assignments::BmuAssignments;
use crate::map::GridSize;
use crate::model::Model;

/// Above this topographic error, distance on the map does not indicate distance in the data.
const MAX_ORDERED_ERROR: f64 = 0.15;
/// Above this fraction of a mesh's area, flipped quads are a fold. An ordered mesh can have a few thin ones, where it
/// is compressed along an edge of the data.
const MAX_FLIPPED_AREA_FRACTION: f64 = 0.015;

/// A summary of a map's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TopologyStatus {
    /// No step has been taken.
    Untrained,
    /// More than 1.5% of the mesh's area has the opposite orientation.
    Folded {
        /// The number of quads with that orientation.
        quad_count: usize,
    },
    /// The topographic error is high.
    Discontinuous,
    /// Neighbors on the map are neighbors in the data.
    Ordered,
}

impl TopologyStatus {
    /// The status of a model that has been trained.
    pub(crate) fn classify(model: &Model, assignments: &BmuAssignments) -> Self {
        if let Some([flipped, unflipped]) = group_quads_by_orientation(model)
            && flipped.area > MAX_FLIPPED_AREA_FRACTION * (flipped.area + unflipped.area)
        {
            Self::Folded { quad_count: flipped.quads.len() }
        } else if assignments.errors.topographic > MAX_ORDERED_ERROR {
            Self::Discontinuous
        } else {
            Self::Ordered
        }
    }
}

/// The quads of one orientation.
#[derive(Default)]
struct QuadGroup {
    quads: Vec<[usize; 4]>,
    area: f64,
}

/// The corner nodes of each quad that has the orientation with the smaller total area.
///
/// `None` unless the model is an unwrapped lattice of at least 2 × 2 nodes in two dimensions.
pub fn find_flipped_quads(model: &Model) -> Option<Vec<[usize; 4]>> {
    group_quads_by_orientation(model).map(|[flipped, _]| flipped.quads)
}

/// The group with the smaller area comes first. A quad without area is in neither.
fn group_quads_by_orientation(model: &Model) -> Option<[QuadGroup; 2]> {
    let lattice = model.topology.as_lattice()?;
    let GridSize { columns, rows } = lattice.size;
    if model.dimension_count() != 2 || columns < 2 || rows < 2 || lattice.wrap {
        return None;
    }
    let [x, y] = [0, 1].map(|dimension| model.codebook.get_component_plane(dimension));
    let (mut positive, mut negative) = (QuadGroup::default(), QuadGroup::default());
    for a in (0..(rows - 1) * columns).filter(|node| node % columns < columns - 1) {
        let (b, c, d) = (a + 1, a + columns + 1, a + columns);
        let signed_area = ((x[c] - x[a]) * (y[d] - y[b]) - (y[c] - y[a]) * (x[d] - x[b])) / 2.0;
        if signed_area != 0.0 {
            let group = if signed_area > 0.0 { &mut positive } else { &mut negative };
            group.quads.push([a, b, c, d]);
            group.area += f64::from(signed_area.abs());
        }
    }
    Some(if positive.area < negative.area { [positive, negative] } else { [negative, positive] })
}
