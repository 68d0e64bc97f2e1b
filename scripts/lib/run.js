// Runs the programs that the scripts depend on, and explains when one is missing.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @type {import("node:child_process").StdioOptions} */
const SHOWN = ["ignore", "inherit", "inherit"];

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
 * @param {NodeJS.ProcessEnv} env
 */
export function attempt(program, args, env = process.env) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && program === "npm";
  return spawnSync(program, args, { cwd: ROOT, stdio: SHOWN, shell, env }).status === 0;
}

/**
 * As `attempt`, but a failure ends the script.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export function run(program, args, env = process.env) {
  if (!attempt(program, args, env)) fail(`failed: ${[program, ...args].join(" ")}`);
}

/**
 * As `run`, but other work can go on meanwhile. If the script ends first, so does the program.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} env
 */
export async function runAsync(program, args, env = process.env) {
  const child = spawn(program, args, { cwd: ROOT, stdio: SHOWN, env });
  process.once("exit", () => child.kill());
  const [status] = await once(child, "exit").catch(() => []);
  if (status !== 0) fail(`failed: ${[program, ...args].join(" ")}`);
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
