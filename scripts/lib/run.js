// Runs the programs that the scripts depend on, and explains when one is missing.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string[]} parts */
export const inRoot = (...parts) => join(ROOT, ...parts);

/**
 * Ends the script with one line.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`svm-lab: ${message}`);
  process.exit(1);
}

/**
 * Runs a program in the project's folder with its output shown, and tells whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 */
export function attempt(program, args) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  return spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", "inherit", "inherit"], shell }).status === 0;
}

/**
 * As `attempt`, but a failure ends the script.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  if (!attempt(program, args)) fail(`failed: ${[program, ...args].join(" ")}`);
}

/**
 * What a program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function ask(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a Node script from an installed package.
 * @param {string} script its path below node_modules
 * @param {string[]} args
 */
export function runPackage(script, args) {
  run(process.execPath, [`node_modules/${script}`, ...args]);
}
