// Reads users' arrays for the library. Each value that Rust takes as an object costs several calls,
// and a number only one. Anything but a number gives NaN, and Rust then looks at what it is.

/** @type {(list: ArrayLike<unknown>, index: number) => number} */
export function numberAt(list, index) {
  const value = list[index];
  return typeof value === "number" ? value : NaN;
}

/** The length of a row that is an array, or else 0. @type {(rows: unknown[], row: number) => number} */
export function lengthAt(rows, row) {
  const value = rows[row];
  return Array.isArray(value) ? value.length : 0;
}

/** @type {(rows: unknown[][], row: number, index: number) => number} */
export const cellAt = (rows, row, index) => numberAt(rows[row], index);
