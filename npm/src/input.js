// Refuses the bad input that Go could not see, because JSON would hide it.

export class InputError extends Error {
  name = /** @type {const} */ ("InputError");
}

/** @param {unknown} value */
const kindOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/**
 * JSON.stringify alone would turn NaN into null and a Map into {}, and so solve another problem without a word.
 * @param {string} name
 * @param {unknown} value
 */
export function toJSON(name, value) {
  if (kindOf(value) !== "Object") throw new InputError(`${name}: expected an object, not ${kindOf(value).toLowerCase()}`);
  const fault = findFault(value, 0);
  if (fault) throw new InputError(`${name}: ${fault.replace(/^\./, "")}`);
  return JSON.stringify(value);
}

/**
 * Returns the path to a value that JSON cannot hold, with the cause.
 * @param {unknown} value
 * @param {number} depth
 * @returns {string | undefined}
 */
function findFault(value, depth) {
  const deepest = 8;
  if (typeof value === "number") return Number.isFinite(value) ? undefined : `: ${value} is not a finite number`;
  if (value === null || typeof value === "string" || typeof value === "boolean") return undefined;
  if (depth > deepest) return ": it is nested too deeply, or holds itself";
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) {
      const fault = findFault(value[i], depth + 1);
      if (fault) return `[${i}]${fault}`;
    }
    return undefined;
  }
  if (kindOf(value) !== "Object") return `: expected plain data, not ${value === undefined ? value : `a ${kindOf(value)}`}`;
  for (const [key, field] of Object.entries(/** @type {object} */ (value))) {
    const fault = field !== undefined && findFault(field, depth + 1);
    if (fault) return `.${key}${fault}`;
  }
  return undefined;
}

/** @param {unknown} value */
const isFunction = (value) => typeof value === "function";

/** @satisfies {Record<string, [wanted: string, holds: (value: unknown) => boolean]>} */
const optionRules = {
  timeLimit: ["seconds above 0, or Infinity", (value) => typeof value === "number" && value > 0],
  gap: ["a share from 0 to 1", (value) => typeof value === "number" && value >= 0 && value <= 1],
  seed: ["a whole number of 0 or more", (value) => Number.isSafeInteger(value) && Number(value) >= 0],
  signal: ["an AbortSignal", (value) => kindOf(value) === "AbortSignal"],
  onProgress: ["a function", isFunction],
  onWarning: ["a function", isFunction],
};

/** @param {object} options @param {(keyof typeof optionRules)[]} known */
export function checkOptions(options, known) {
  if (kindOf(options) !== "Object") throw new InputError(`options: expected an object, not ${kindOf(options).toLowerCase()}`);
  for (const [key, value] of Object.entries(options)) {
    const name = known.find((name) => name === key);
    if (!name) throw new InputError(`${key}: unknown option; the options are ${known.join(", ")}`);
    const [wanted, holds] = optionRules[name];
    if (value !== undefined && !holds(value)) throw new InputError(`${name}: expected ${wanted}`);
  }
}
