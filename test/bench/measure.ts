import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";

export const print = (line) => process.stdout.write(`${line}\n`);

/** One line of the results. A figure above `atMost` or below `atLeast` fails the benchmark, which goes on. */
export function report(what, value, unit, { atMost = Infinity, atLeast = -Infinity } = {}) {
  const target = atMost < Infinity ? `at most ${atMost}` : atLeast > -Infinity ? `at least ${atLeast}` : "";
  const isMet = value <= atMost && value >= atLeast;
  const shown = value.toFixed(Number.isInteger(value) || Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 2);
  print(`${what.padEnd(72)}${shown.padStart(8)} ${unit.padEnd(8)}${target}${isMet ? "" : ", MISSED"}`.trimEnd());
  expect.soft(isMet, `${what}: ${shown} ${unit}, and the target is ${target}`).toBe(true);
}

/** By nearest rank. */
export const percentile = (values, rank) =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
export const median = (values) => percentile(values, 50);

export async function millisecondsOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Each side's results. The sides take turns, so that a change in the machine's speed bears on all alike. */
export async function inTurns(rounds, sides) {
  const results = Object.fromEntries(Object.keys(sides).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++)
    for (const [name, side] of Object.entries(sides)) results[name].push(await side(round));
  return results;
}

export const manyFiles = (total, folder = "src") =>
  Object.fromEntries(Array.from({ length: total }, (_, index) => [`${folder}/${index}.txt`, `${folder} ${index}\n`]));

/** Resident, in MiB. */
export const memoryOf = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

/** A process and its descendants. `ticks` are Linux's hundredths of a second: its own two, and its ended children's two. */
export function familyOf(pid) {
  const table = readdirSync("/proc").flatMap((name) => {
    try {
      const fields = /^\d+$/.test(name) && readFileSync(`/proc/${name}/stat`, "utf8").split(") ").at(-1).split(" ");
      return fields ? { pid: Number(name), parent: Number(fields[1]), ticks: fields.slice(11, 15).map(Number) } : [];
    } catch {
      return [];
    }
  });
  const from = (one) => [one, ...table.filter(({ parent }) => parent === one.pid).flatMap(from)];
  return from(table.find((one) => one.pid === pid));
}

/** Seconds of CPU: the process's own, and with all that it has started. */
export function cpuOf(pid) {
  const family = familyOf(pid);
  const [user, system] = family[0].ticks;
  return { own: (user + system) / 100, whole: family.flatMap(({ ticks }) => ticks).reduce((a, b) => a + b) / 100 };
}
