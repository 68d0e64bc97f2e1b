// Seeded data of several shapes, for the benchmarks.

/** @typedef {{ X: number[][], y: number[] }} Data */
/** @typedef {(side: number, along: number) => number[]} Shape gives a place before noise */

/** @type {Record<string, { noise: number, place: Shape }>} */
export const SHAPES = {
  moons: {
    noise: 0.35,
    place: (side, along) => [
      side * (0.7 - 1.4 * Math.cos(Math.PI * along)),
      side * (0.35 - 1.4 * Math.sin(Math.PI * along)),
    ],
  },
  rings: {
    noise: 0.3,
    place: (side, along) =>
      [Math.cos, Math.sin].map((wave) => (1.4 + 0.55 * side) * wave(2 * Math.PI * along)),
  },
  blobs: { noise: 0.8, place: (side) => [0.9 * side + 0.4, 0.5 * side + 0.3] },
  spiral: {
    noise: 0.12,
    place: (side, along) => [Math.cos, Math.sin].map((wave) => side * (0.3 + 2.2 * along) * wave(7 * along)),
  },
  corners: { noise: 0.6, place: (side, along) => [1, side].map((sign) => (along < 0.5 ? sign : -sign)) },
};

/**
 * Two classes; or for regression, the same places with a noisy smooth target.
 * @param {string} shape
 * @param {number} size
 * @param {string} [task]
 * @returns {Data}
 */
export function sample(shape, size, task = "svc") {
  let state = 12345 + size;
  const uniform = () => ((state = (Math.imul(state, 1103515245) + 12345) >>> 0) + 0.5) / 2 ** 32;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const { noise, place } = SHAPES[shape];
  const sides = Array.from({ length: size }, (_, row) => (row % 2 ? 1 : -1));
  const X = sides.map((side) => place(side, uniform()).map((value) => value + noise * normal()));
  return {
    X,
    y: task.endsWith("svr") ? X.map(([a, b]) => Math.sin(1.5 * a) + 0.4 * b + 0.2 * normal()) : sides,
  };
}
