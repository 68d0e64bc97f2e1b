// Small scenes whose answers can be worked out by hand. The lifted view is closed, since it is slow without a graphics card.

export const plain = (scene) => ({ panels: [], ...scene });

export const drawn = (params, points) => plain({ params, points, window: { x: [-4, 4], y: [-3, 3] } });

export const preset = (name, params) => plain({ preset: { name }, params });

/** f = x₁, with the first two points as its support vectors. */
export const PAIR = drawn({ kernel: "linear", C: 100 }, [
  [-1, 0, "A"],
  [1, 0, "B"],
  [-3, 1, "A"],
  [3, -1, "B"],
]);

/** Two triangles, apart. */
export const TRIANGLES = drawn({ kernel: "linear", C: "inf" }, [
  [-1, 0, "A"],
  [-3, 2, "A"],
  [-3, -2, "A"],
  [1, 0, "B"],
  [3, 2, "B"],
  [3, -2, "B"],
]);
