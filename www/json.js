// A scene that the host page gives as an object, written as the JSON that the lab reads.

/** As src/formats/json.rs has it. */
const TOO_DEEP = "a scene may be nested at most 127 deep, and may not contain itself";

/**
 * JSON has no words for these, and would write `null`, which the lab takes as left out.
 * @param {string} _name
 * @param {unknown} value
 */
function spelled(_name, value) {
  if (value === Infinity) return "inf";
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return ArrayBuffer.isView(value) ? Array.from(/** @type {Float64Array} */ (value)) : value;
}

/** @param {unknown} scene */
export function sceneJson(scene) {
  try {
    return JSON.stringify(scene ?? null, spelled);
  } catch (cause) {
    throw new Error(TOO_DEEP, { cause });
  }
}
