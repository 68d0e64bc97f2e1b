//! The `Svm` class of the JavaScript library.

use js_sys::{Array, Float64Array};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use super::values::{
    fit_to_js, from_js, index_from_js, label_from_js, label_to_js, list, point_from_js, to_js,
};
use crate::formats::params::Params;
use crate::formats::{Unknown, refuse_unknown};
use crate::svm::{
    self, Budget, Coordinates, CrossValidation, Error, Function, Grid, Model, require,
};

/// Evenly spaced nodes, both ends of each range included.
#[derive(Deserialize, tsify::Tsify)]
#[serde(expecting = "an object with x, y, width and height")]
struct FieldGrid {
    x: [f64; 2],
    y: [f64; 2],
    width: u32,
    height: u32,
}

#[derive(Deserialize, tsify::Tsify)]
#[serde(expecting = "an object with C and folds")]
struct ValidationGrid {
    /// The columns of the result. Rising values are the fastest.
    #[serde(rename = "C")]
    c: Vec<f64>,
    /// Its rows. Without it, there is one row at the present γ.
    #[serde(default)]
    gamma: Option<Vec<f64>>,
    /// Each point's fold, numbered from 0.
    folds: Vec<usize>,
    #[serde(flatten)]
    #[tsify(type = "{}")]
    unknown: Unknown,
}

#[derive(serde::Serialize)]
struct Errors {
    training: f64,
    validation: f64,
}

/// A support vector machine that refits from its last solution. Invalid input throws an `Error`
/// and changes nothing.
#[wasm_bindgen]
pub struct Svm(svm::Svm);

#[wasm_bindgen]
impl Svm {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "Params")] params: JsValue,
    ) -> Result<Svm, JsError> {
        let params = from_js::<Option<Params>>(params)?.unwrap_or_default();
        Ok(Self(svm::Svm::new(params.over(&svm::Params::default())?)?))
    }

    /// Changes the given parameters. One that is not in use is kept and ignored.
    pub fn set(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Params")] params: JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.set_params(from_js::<Params>(params)?.over(self.0.params())?)?)
    }

    /// Replaces all the points. Each row holds 1 to 16 numbers. One-class needs no labels.
    #[wasm_bindgen(js_name = setData)]
    pub fn set_data(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>[]")] rows: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "ArrayLike<Label>")] labels: &JsValue,
    ) -> Result<(), JsError> {
        let labels = if labels.is_undefined() { None } else { Some(list(labels, "the labels")?) };
        if let Some(labels) = labels {
            let row_count = list(rows, "the rows")?.length();
            require(row_count == labels.length(), || {
                format!("there are {row_count} rows but {} labels", labels.length())
            })?;
        }
        let label = |row| labels.map_or(Ok(None), |labels| label_from_js(&labels.get(row)));
        Ok(self.0.set_data(each_row(rows, |row, x| Ok((x, label(row)?)))?)?)
    }

    /// Appends a point.
    pub fn add(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] point: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Label")] label: &JsValue,
    ) -> Result<(), JsError> {
        let in_row = Error::in_row(self.0.len());
        let point = point_from_js(point).map_err(&in_row)?;
        let label = label_from_js(label).map_err(&in_row)?;
        Ok(self.0.add(&point, label)?)
    }

    #[wasm_bindgen(js_name = move)]
    pub fn move_point(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] row: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] point: &JsValue,
    ) -> Result<(), JsError> {
        let row = index_from_js(row, "row")?;
        Ok(self.0.move_point(row, &point_from_js(point).map_err(Error::in_row(row))?)?)
    }

    pub fn relabel(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] row: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Label")] label: &JsValue,
    ) -> Result<(), JsError> {
        let row = index_from_js(row, "row")?;
        Ok(self.0.relabel(row, label_from_js(label).map_err(Error::in_row(row))?)?)
    }

    /// Later points shift down by one.
    pub fn remove(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] row: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self.0.remove(index_from_js(row, "row")?)?)
    }

    /// Makes the next fit start from nothing, which makes an indefinite kernel's result repeatable.
    pub fn restart(&mut self) {
        self.0.restart();
    }

    /// Solves, continuing from the previous solution.
    #[wasm_bindgen(unchecked_return_type = "Fit")]
    pub fn fit(&mut self) -> JsValue {
        fit_to_js(&self.0.fit())
    }

    /// f(x) of one machine (the first, by default) at each row. Fits first if need be.
    #[wasm_bindgen(js_name = decisionFunction)]
    pub fn decision_function(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>[]")] rows: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] machine: &JsValue,
    ) -> Result<Float64Array, JsError> {
        let model = self.0.model()?;
        let function = &model.machine(machine_index(machine)?)?.function;
        Ok(Float64Array::new_from_slice(&each_row(rows, |_, x| function.value(&x))?))
    }

    /// Labels; values in regression; in one-class, 1 for an inlier and −1 for an outlier.
    #[wasm_bindgen(unchecked_return_type = "Label[]")]
    pub fn predict(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>[]")] rows: &JsValue,
    ) -> Result<Array, JsError> {
        Ok(predict(&*self.0.model()?, rows)?)
    }

    /// Cross-validates every pair of C and γ on the given folds. The fit is left as it is.
    #[wasm_bindgen(js_name = crossValidate, unchecked_return_type = "({ training: number; validation: number } | null)[][]")]
    pub fn cross_validate(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ValidationGrid")] grid: JsValue,
    ) -> Result<JsValue, JsError> {
        Ok(cross_validate(&self.0, grid)?)
    }

    /// f of one machine on a grid, row by row with y ascending, within 2e-3·max(1, |f|).
    pub fn field(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "FieldGrid")] grid: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "number")] machine: &JsValue,
    ) -> Result<Float64Array, JsError> {
        let model = self.0.model()?;
        let function = &model.machine(machine_index(machine)?)?.function;
        Ok(Float64Array::new_from_slice(&field(function, grid)?))
    }
}

pub fn predict(model: &Model, rows: &JsValue) -> Result<Array, Error> {
    Ok(each_row(rows, |_, x| model.predict(&x))?.iter().map(label_to_js).collect())
}

pub fn field(function: &Function, grid: JsValue) -> Result<Vec<f64>, Error> {
    let FieldGrid { x, y, width, height } = from_js(grid)?;
    function.field(&Grid { x, y, width: width as usize, height: height as usize })
}

pub fn cross_validate(svm: &svm::Svm, grid: JsValue) -> Result<JsValue, Error> {
    let ValidationGrid { c, gamma, folds, unknown } = from_js(grid)?;
    refuse_unknown(&unknown, "field of the grid")?;
    let params = svm.params();
    let mut job = CrossValidation::new(
        params,
        svm.examples(),
        folds,
        c,
        gamma.unwrap_or_else(|| vec![params.shape.gamma]),
    )?;
    job.run(&mut Budget::unlimited());
    let cell = |errors: &Option<svm::Errors>| {
        errors.map(|errors| Errors { training: errors.training, validation: errors.validation })
    };
    Ok(to_js(
        &job.rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>()).collect::<Vec<_>>(),
    ))
}

fn machine_index(value: &JsValue) -> Result<usize, Error> {
    if value.is_undefined() { Ok(0) } else { index_from_js(value, "machine") }
}

fn each_row<T>(
    rows: &JsValue,
    read: impl Fn(u32, Coordinates) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let rows = list(rows, "the rows")?;
    let mut results = Vec::new();
    for row in 0..rows.length() {
        let result = point_from_js(&rows.get(row)).and_then(|x| read(row, x));
        results.push(result.map_err(Error::in_row(row as usize))?);
    }
    Ok(results)
}
