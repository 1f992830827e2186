//! The files of the OCR models, and loading them.

use std::fmt;

use rten::{Model, ModelOptions, op_registry};
use rten_tensor::NdTensor;
use yaml_rust2::{Yaml, YamlLoader};

pub(super) const DETECTION: &str = "detection.onnx";
pub(super) const RECOGNITION: &str = "recognition.onnx";
pub(super) const SETTINGS: &str = "recognition.yml";

/// The contents of a folder of OCR models.
pub struct ModelFiles([Vec<u8>; 3]);

impl ModelFiles {
    /// The files' names: the model that finds lines, the model that reads them, and the second
    /// one's settings, which list its alphabet.
    pub const NAMES: [&str; 3] = [DETECTION, RECOGNITION, SETTINGS];

    /// Takes the files' contents, in the order of [`Self::NAMES`].
    pub fn new(contents: [Vec<u8>; 3]) -> Self {
        Self(contents)
    }

    pub(super) fn into_contents(self) -> [Vec<u8>; 3] {
        self.0
    }
}

impl fmt::Debug for ModelFiles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("ModelFiles")
    }
}

/// One of the [`ModelFiles`] cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file} is not the OCR model's file that it should be ({cause})")]
#[non_exhaustive]
pub struct BadModel {
    /// Its name, one of [`ModelFiles::NAMES`].
    pub file: &'static str,
    /// What is wrong with it.
    pub cause: String,
}

pub(super) fn load(onnx: Vec<u8>) -> Result<Model, String> {
    // Only the operators of PP-OCR's exports, as all of them would double the size of the code.
    #[rustfmt::skip]
    let operators = op_registry!(
        Add, AveragePool, BatchNormalization, Cast, Clip, Concat, Conv, ConvTranspose, Div, Erf,
        Gelu, GlobalAveragePool, HardSigmoid, HardSwish, Identity, LayerNormalization, MatMul,
        MaxPool, Mul, Pow, ReduceMean, Relu, Reshape, Resize, Shape, Sigmoid, Slice, Softmax, Sqrt,
        Squeeze, Sub, Transpose, Unsqueeze
    );
    ModelOptions::with_ops(operators).load(onnx).map_err(|error| error.to_string())
}

/// Runs a model that takes one picture and gives one tensor of `N` dimensions.
pub(super) fn run<const N: usize>(
    model: &Model,
    picture: NdTensor<f32, 4>,
) -> Result<NdTensor<f32, N>, String> {
    let output = model.run_one(picture.into(), None).map_err(|error| error.to_string())?;
    output.try_into().map_err(|_| "its output has another shape".into())
}

/// The characters that the recognition model's settings list.
pub(super) fn alphabet(settings: &[u8]) -> Result<Vec<String>, BadModel> {
    let bad = |cause| BadModel { file: SETTINGS, cause };
    let documents = YamlLoader::load_from_str(&String::from_utf8_lossy(settings))
        .map_err(|error| bad(error.to_string()))?;
    let letter = |letter: &Yaml| match letter {
        Yaml::Integer(digit) => Some(digit.to_string()),
        letter => letter.as_str().map(str::to_owned),
    };
    let listed = documents.first().and_then(|all| all["PostProcess"]["character_dict"].as_vec());
    listed
        .and_then(|letters| letters.iter().map(letter).collect())
        .ok_or_else(|| bad("it has no list of characters under character_dict".into()))
}
