// Writes numbers for people.

const grouped = new Intl.NumberFormat("en");

/** @param {number} n */
export const count = (n) => grouped.format(n);

/** @param {number} n @param {string} one @param {string} [many] */
export const plural = (n, one, many = one + "s") => `${count(n)} ${n === 1 ? one : many}`;

/** @param {number} n */
export function bytes(n) {
  const units = ["B", "KiB", "MiB", "GiB"];
  const power = Math.min(Math.floor(Math.log2(Math.max(n, 1)) / 10), units.length - 1);
  return `${(n / 1024 ** power).toFixed(power && 1)} ${units[power]}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  return seconds < 1e-3 ? `${(seconds * 1e6).toFixed(1)} µs` : `${(seconds * 1e3).toFixed(2)} ms`;
}

/** Rounds a number to what fits a small box, but never to 0. @param {number} n */
export function short(n) {
  if (!Number.isFinite(n) || Number.isInteger(n)) return String(n);
  return Math.abs(n) < 0.001 ? n.toExponential(1) : String(Number(n.toFixed(Math.abs(n) < 100 ? 3 : 1)));
}

/** Writes any value of JSON on one line. @param {unknown} value @returns {string} */
export function brief(value) {
  if (typeof value === "number") return short(value);
  if (Array.isArray(value)) return `[${value.map(brief).join(", ")}]`;
  if (value && typeof value === "object") return `{${Object.entries(value).map(([key, part]) => `${key}: ${brief(part)}`).join(", ")}}`;
  return JSON.stringify(value) ?? "";
}

/** Rounds the long numbers in the text of a value, but for those within quotes. @param {string} text */
export const rounded = (text) => text.replace(/"(?:\\.|[^"\\])*"|\d+\.\d{4,}(?:e[-+]\d+)?/g, (part) => (part.startsWith('"') ? part : short(Number(part))));

/** Rounds the two sides of a change, unless that would hide it. @param {string} from @param {string} to */
export const roundedChange = (from, to) => (rounded(from) === rounded(to) ? [from, to] : [rounded(from), rounded(to)]);
