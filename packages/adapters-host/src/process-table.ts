import { execFileSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";

export const MARKER_VARIABLE = "RAILYARD_ATTEMPT";

export interface Family {
  /** Matches every marker that begins with it. */
  marker?: string;
  /** A process that was started as the leader of its own group. */
  leader?: number;
  /** Members seen a moment ago: a descendant stays one after its parent has ended. */
  known?: readonly number[];
  /** No member is older than this, in epoch milliseconds. */
  since: number;
}

interface Row {
  pid: number;
  parent: number;
  group: number;
  /** Null if that cannot be told at this moment. */
  marked: boolean | null;
  commandLine(): string;
}

const TICKS_PER_SECOND = 100;
const CLOCK_SLACK_SECONDS = 60;

/** Fields of /proc/PID/stat, counted from the one after the name. */
const [FLAGS, START_TIME, START_OF_CODE, START_OF_STACK] = [6, 19, 23, 25];
const KERNEL_THREAD = 0x20_0000;

/** Files in /proc tell no size, so `readFileSync` would allocate 64 KB for each. */
const buffer = Buffer.allocUnsafe(4096);

function readOrEmpty(path: string) {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    let text = "";
    for (let size; (size = readSync(file, buffer)) > 0;) text += buffer.toString("latin1", 0, size);
    return text;
  } catch {
    // It has just ended, or belongs to another user.
    return "";
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** The program's name comes first, in brackets, and may hold anything. Empty if the process has ended. */
function statOf(pid: string) {
  const stat = readOrEmpty(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return !stat || fields[0] === "Z" ? [] : fields;
}

/** In the middle of an `exec`, a process shows no environment. Null then, until its new program has been loaded. */
function environmentOf(pid: string) {
  const read = () => readOrEmpty(`/proc/${pid}/environ`);
  const first = read();
  if (first) return first;
  const before = statOf(pid);
  if (before.length === 0 || Number(before[FLAGS]) & KERNEL_THREAD) return "";
  // Where the code begins is the last thing that an `exec` sets. Another user's process shows 1.
  const isLoaded = before[START_OF_CODE] !== "0";
  return read() || (isLoaded && statOf(pid)[START_OF_STACK] === before[START_OF_STACK] ? "" : null);
}

/** What the kernel itself has started is most of a quiet machine's table. In a container, process 2 is an ordinary one. */
const kernelsOwn = () =>
  new Set(Number(statOf("2")[FLAGS]) & KERNEL_THREAD ? readOrEmpty("/proc/2/task/2/children").split(" ") : []);

function linuxRows({ marker, since }: Family): Row[] {
  const uptimeSeconds = Number.parseFloat(readFileSync("/proc/uptime", "latin1"));
  const oldestTick = (uptimeSeconds - (Date.now() - since) / 1000 - CLOCK_SLACK_SECONDS) * TICKS_PER_SECOND;
  function rowOf(pid: string): Row[] {
    const fields = statOf(pid);
    const startTick = Number(fields[START_TIME]);
    // Older processes cannot be ours, so their environments are never opened. Some sandboxes report no start time.
    if (fields.length === 0 || (startTick > 0 && startTick < oldestTick)) return [];
    const environment = marker === undefined ? "" : environmentOf(pid);
    const marked = environment === null ? null : `\0${environment}`.includes(`\0${MARKER_VARIABLE}=${marker}`);
    const commandLine = () => readOrEmpty(`/proc/${pid}/cmdline`);
    return [{ pid: Number(pid), parent: Number(fields[1]), group: Number(fields[2]), marked, commandLine }];
  }
  const list = () => readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const listed = new Set(list());
  const kernels = kernelsOwn();
  const rows = [...listed].filter((pid) => !kernels.has(pid)).flatMap(rowOf);
  // One that has ended meanwhile may have left a child, as a daemon does.
  return [...rows, ...list().flatMap((pid) => (listed.has(pid) ? [] : rowOf(pid)))];
}

function bsdRows({ marker }: Family): Row[] {
  const table = execFileSync("/bin/ps", ["-xEww", "-o", "pid=,ppid=,pgid=,stat=,command="], {
    encoding: "latin1",
    maxBuffer: 256 * 1024 * 1024,
  });
  return table.split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...words] = line.trim().split(/\s+/);
    if (state === undefined || state.startsWith("Z")) return [];
    const marked = marker !== undefined && words.some((word) => word.startsWith(`${MARKER_VARIABLE}=${marker}`));
    return { pid: Number(pid), parent: Number(parent), group: Number(group), marked, commandLine: () => line };
  });
}

const rowsFor = (family: Family) => (process.platform === "linux" ? linuxRows(family) : bsdRows(family));

/** Whether a process that carries the marker has this in its command line. */
export const hasMemberRunning = (family: Family, text: string) =>
  rowsFor(family).some((row) => row.marked && row.commandLine().includes(text));

/**
 * The living processes that carry the marker, are in the leader's group, or descend from one that is either. `undecided`
 * are those that may turn out to be members at the next look.
 */
export function survey(family: Family) {
  const rows = rowsFor(family);
  const belongs = (row: Row) => row.marked || row.group === family.leader || family.known?.includes(row.pid);
  const members = new Set(rows.filter(belongs).map(({ pid }) => pid));
  for (const pid of members) for (const row of rows) if (row.parent === pid) members.add(row.pid);
  members.delete(process.pid);
  return { members: [...members], undecided: rows.flatMap(({ pid, marked }) => (marked === null ? pid : [])) };
}
