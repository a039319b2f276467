// The package's entry in browsers.
import { bind } from "./api.js";
import { spawn } from "./browser-spawn.js";

export { InputError } from "./input.js";

export const { solve, matrix, check } = bind(spawn);
