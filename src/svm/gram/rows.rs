//! A kernel matrix kept as cached rows, each holding only the blocks within the kernel's reach.

use std::rc::Rc;

use super::{BLOCK, Gram};
use crate::columns::{Columns, extent, squared_gap};
use crate::kernel::{Kernel, NEGLIGIBLE};
use crate::simd;

const ABSENT: u32 = u32::MAX;

#[derive(Default)]
struct Row {
    /// The stored stretches of slots, as (start, length), in the order of `values`.
    runs: Vec<(usize, usize)>,
    /// Where each block starts in `values`. Blocks that are `ABSENT` or past the end are zero.
    offsets: Vec<u32>,
    values: Vec<f64>,
    last_use: u64,
}

impl Row {
    fn position(&self, slot: usize) -> Option<usize> {
        let offset = self.offsets.get(slot / BLOCK).filter(|&&offset| offset != ABSENT)?;
        Some(*offset as usize + slot % BLOCK)
    }

    fn get(&self, slot: usize) -> f64 {
        self.position(slot).map_or(0.0, |position| self.values[position])
    }

    fn set(&mut self, slot: usize, value: f64) {
        if let Some(position) = self.position(slot) {
            self.values[position] = value;
        } else if value != 0.0 {
            let offset = self.values.len();
            self.list_block(slot / BLOCK, offset);
            self.values.reserve_exact(BLOCK);
            self.values.resize(offset + BLOCK, 0.0);
            self.values[offset + slot % BLOCK] = value;
        }
    }

    fn list_block(&mut self, block: usize, offset: usize) {
        if self.offsets.len() <= block {
            self.offsets.resize(block + 1, ABSENT);
        }
        self.offsets[block] = offset as u32;
        match self.runs.last_mut() {
            Some((start, len)) if *start + *len == block * BLOCK => *len += BLOCK,
            _ => self.runs.push((block * BLOCK, BLOCK)),
        }
    }

    /// Each run's first slot and values.
    fn stretches(&self) -> impl Iterator<Item = (usize, &[f64])> {
        self.runs.iter().scan(0, |offset, &(start, len)| {
            *offset += len;
            Some((start, &self.values[*offset - len..*offset]))
        })
    }

    fn add_to(&self, sum: &mut [f64], factor: f64) {
        for (start, values) in self.stretches() {
            simd::join_in_place(&mut sum[start..], values, |sum, value| sum + value * factor);
        }
    }

    fn bytes(&self) -> usize {
        8 * self.values.capacity() + 4 * self.offsets.capacity() + 16 * self.runs.capacity()
    }
}

pub struct Rows {
    kernel: Rc<dyn Kernel>,
    reach: f64,
    points: Columns,
    diagonal: Vec<f64>,
    /// Per axis, each block's least and greatest coordinate.
    boxes: Vec<Vec<[f64; 2]>>,
    rows: Vec<Option<Row>>,
    cached: Vec<usize>,
    bytes: usize,
    byte_limit: usize,
    clock: u64,
    spare: Row,
    gathered: Columns,
    gaps: Vec<f64>,
}

impl Rows {
    pub fn new(kernel: Rc<dyn Kernel>, points: Columns, byte_limit: usize) -> Self {
        let mut rows = Self {
            reach: kernel.reach(NEGLIGIBLE),
            kernel,
            boxes: vec![Vec::new(); points.dimensions()],
            points,
            diagonal: Vec::new(),
            rows: Vec::new(),
            cached: Vec::new(),
            bytes: 0,
            byte_limit,
            clock: 0,
            spare: Row::default(),
            gathered: Columns::default(),
            gaps: Vec::new(),
        };
        rows.fill_new_slots();
        rows
    }

    fn fill_new_slots(&mut self) {
        let (start, end) = (self.diagonal.len(), self.points.len());
        self.diagonal.extend((start..end).map(|slot| self.kernel.diagonal(&self.points.get(slot))));
        self.rows.resize_with(end, || None);
        for (boxes, column) in self.boxes.iter_mut().zip(&self.points.axes) {
            boxes.extend(column[start..].chunks(BLOCK).map(|block| extent(block.iter().copied())));
        }
    }

    /// Computes a slot's row into the memory of `row`.
    fn compute(&mut self, slot: usize, mut row: Row) -> Row {
        let x = self.points.get(slot);
        self.gaps.clear();
        self.gaps.resize(self.points.len() / BLOCK, 0.0);
        for (boxes, x) in self.boxes.iter().zip(&*x) {
            for (squared, &extent) in self.gaps.iter_mut().zip(boxes) {
                *squared += squared_gap(*x, extent);
            }
        }
        row.runs.clear();
        row.offsets.clear();
        row.offsets.resize(self.gaps.len(), ABSENT);
        let mut len = 0;
        for (block, &squared) in self.gaps.iter().enumerate() {
            if squared <= self.reach * self.reach {
                row.list_block(block, len);
                len += BLOCK;
            }
        }
        row.values.reserve_exact(len.saturating_sub(row.values.len()));
        row.values.resize(len, 0.0);
        let mut offset = 0;
        for &(start, len) in &row.runs {
            self.kernel.fill(&x, &self.points, start, &mut row.values[offset..offset + len]);
            offset += len;
        }
        row
    }

    fn store(&mut self, slot: usize, row: Row) {
        if self.bytes + row.bytes() > self.byte_limit {
            self.evict_oldest_quarter();
        }
        self.bytes += row.bytes();
        self.cached.push(slot);
        self.rows[slot] = Some(row);
    }

    fn evict_oldest_quarter(&mut self) {
        self.cached.sort_by_key(|&slot| self.rows[slot].as_ref().map(|row| row.last_use));
        for slot in self.cached.drain(..self.cached.len().div_ceil(4)) {
            self.bytes -= self.rows[slot].take().map_or(0, |row| row.bytes());
        }
    }
}

impl Gram for Rows {
    fn points(&self) -> &Columns {
        &self.points
    }

    fn diagonal(&self) -> &[f64] {
        &self.diagonal
    }

    fn add_columns(&mut self, terms: &[(usize, f64)], sum: &mut [f64]) -> usize {
        let mut work = 0;
        for &(slot, factor) in terms {
            if self.rows[slot].is_none() {
                let row = self.compute(slot, Row::default());
                work += row.values.len() * self.kernel.cost();
                self.store(slot, row);
            }
            let Some(row) = &mut self.rows[slot] else { unreachable!("the row was just stored") };
            self.clock += 1;
            row.last_use = self.clock;
            row.add_to(sum, factor);
            work += row.values.len();
        }
        work
    }

    fn add_columns_once(&mut self, terms: &[(usize, f64)], sum: &mut [f64]) -> usize {
        let mut work = 0;
        for &(slot, factor) in terms {
            if self.rows[slot].is_some() {
                work += self.add_columns(&[(slot, factor)], sum);
            } else {
                let spare = std::mem::take(&mut self.spare);
                self.spare = self.compute(slot, spare);
                self.spare.add_to(sum, factor);
                work += self.spare.values.len() * self.kernel.cost();
            }
        }
        work
    }

    fn entries(&mut self, slot: usize, others: &[usize], out: &mut Vec<f64>) -> usize {
        out.clear();
        if let Some(row) = &self.rows[slot] {
            out.extend(others.iter().map(|&other| row.get(other)));
            return 4 * others.len();
        }
        let axes = &self.points.axes;
        self.gathered.refill(axes.len(), others.len(), |other, axis| axes[axis][others[other]]);
        out.resize(self.gathered.len(), 0.0);
        self.kernel.fill(&self.points.get(slot), &self.gathered, 0, out);
        out.truncate(others.len());
        self.kernel.cost() * others.len()
    }

    fn move_point(&mut self, slot: usize, x: &[f64], coef: &[f64]) -> f64 {
        self.points.set(slot, x);
        self.diagonal[slot] = self.kernel.diagonal(x);
        let block = slot / BLOCK;
        for (boxes, column) in self.boxes.iter_mut().zip(&self.points.axes) {
            boxes[block] = extent(column[block * BLOCK..][..BLOCK].iter().copied());
        }
        let old = self.rows[slot].take().unwrap_or_default();
        self.bytes -= old.bytes();
        let mut row = self.compute(slot, old);
        self.cached.retain(|&other| other != slot);
        for &other in &self.cached {
            if let Some(cached) = &mut self.rows[other] {
                self.bytes -= cached.bytes();
                cached.set(slot, row.get(other));
                self.bytes += cached.bytes();
            }
        }
        let product =
            row.stretches().map(|(start, values)| simd::dot(values, &coef[start..])).sum();
        row.last_use = self.clock;
        self.store(slot, row);
        product
    }

    fn grow(&mut self) {
        self.points.pad_to(self.points.len() + BLOCK);
        self.fill_new_slots();
    }

    fn reach(&self) -> f64 {
        self.reach
    }
}
