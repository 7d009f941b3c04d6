//! Training data: datasets, pictures and distributions, and their scaling.

mod color_set;
mod dataset;
mod distribution;
mod drawing;
pub mod limits;
mod pca;
mod picture;
mod projection;
mod sampler;
mod scaler;
mod source;

pub use color_set::Color;
pub(crate) use color_set::compute_squared_rgb_distance;
pub use dataset::{Dataset, DatasetBuilder};
pub(crate) use distribution::Distribution;
pub use distribution::Shape;
pub use drawing::Drawing;
pub(crate) use pca::Pca;
pub use picture::{Picture, PictureBuilder};
pub(crate) use projection::Projection;
pub(crate) use sampler::Sampler;
pub(crate) use scaler::Scaler;
pub use scaler::Scaling;
pub(crate) use source::Source;
pub use source::TEN_COLORS;
