// The names that the library accepts, so that tests need no copy of its lists.
import assert from "node:assert/strict";
import { Svm } from "../../dist/svm-lab.js";

/** Every value of `parameter`, from the error that refuses any other. Call it after `init`. */
export function choices(parameter) {
  try {
    new Svm({ [parameter]: "?" });
  } catch (error) {
    return error.message.match(/must be one of (.+), not/)[1].split(", ");
  }
  assert.fail(`${parameter} takes any name`);
}
