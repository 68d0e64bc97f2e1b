// The share of the plot's own frame rate that is left with each lift open, while a point is dragged.
import { close, frameRate, moons, show } from "./driver.js";
import { figure } from "./peer.js";
import { SIZES } from "./workloads.js";

const LIFTS = ["surface", "features", "kernel"];
const ROUNDS = 3;

console.log("\nFrames a second while a support vector is dragged, as the median of three rounds");
for (const size of SIZES) {
  const data = moons(size, { kernel: "rbf", C: 1, gamma: 1 });
  for (const lift of LIFTS) {
    /** @type {number[][]} */
    const rates = [[], []];
    for (let round = 0; round < ROUNDS; round++)
      for (const [index, panels] of [[], ["lift"]].entries()) {
        const scene = { ...data, lift, panels };
        rates[index].push(await frameRate((await show(scene)).at));
      }
    const [alone, beside] = rates.map((list) => list.sort((a, b) => a - b)[ROUNDS >> 1]);
    console.log(
      `${size} ${lift}: ${figure(beside)} against ${figure(alone)} alone, or ${figure((100 * beside) / alone)}%`,
    );
  }
}
await close();
