import { expect, it } from "vitest";
import { explainDenial } from "./denials.ts";
import type { Confinement } from "./sandbox.ts";

const confinement: Confinement = {
  tool: { name: "bubblewrap", path: "/usr/bin/bwrap" },
  network: false,
  hidden: ["~/diary"],
  readable: ["/repo"],
  writable: ["/tmp/data/worktree"],
  sealed: ["/repo/.git"],
  sockets: [],
  standIns: [],
};

it.each([
  ["mkdir: cannot create directory ‘/home/zoë/.tool’: Read-only file system", "sandboxWritable '/home/zoë/.tool'"],
  ["/bin/sh: 1: cannot create /opt/tool/log: Read-only file system", "sandboxWritable '/opt/tool'"],
  ["Error: EROFS: read-only file system, open '/opt/tool/log'", "sandboxWritable '/opt/tool'"],
  ["/bin/sh: 1: cannot create log: Read-only file system", "sandboxWritable opens more"],
  ["OSError: [Errno 30] Read-only file system: '/repo/.git/hooks/pre-commit'", "Only RAILYARD_SANDBOX=off"],
  ["Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is it running?", "'/var/run/docker.sock'"],
  ["Error: connect ECONNREFUSED /srv/db.sock", "sandboxSockets"],
  ["cat: /home/a/.ssh/config: No such file or directory", "sandboxReadable"],
  ["cat: /home/a/diary/monday: No such file or directory", "sandboxReadable"],
  ["/bin/sh: 1: /tmp/agent.sh: not found", "sandboxReadable '/tmp/agent.sh'"],
  [
    "sh: 1: cannot create /home/a/.toolrc: Read-only file system",
    "create that file, and run `railyard config add sandboxWritable '/home/a/.toolrc'`",
  ],
  ["mkdir: cannot create directory ‘/home/a/My Tools’: Read-only file system", "sandboxWritable '/home/a/My Tools'"],
  ["Error: ENOENT: no such file or directory, mkdir '/home/a/.tool'", "sandboxWritable '/home/a/.tool'"],
  ["Error: EXDEV: cross-device link not permitted, rename 'a' -> 'b'", "has to be copied"],
  ["npm error code E401", "~/.npmrc"],
  ["curl: (6) Could not resolve host: example.com", "sandboxNetwork open"],
])("names what lifts %s", (line, remedy) => expect(explainDenial(line, confinement, "/home/a")).toContain(remedy));

it.each([
  "cat: /tmp/data/worktree/a: No such file or directory",
  "cat: /etc/tool.conf: No such file or directory",
  "Error: ENOENT: no such file or directory, mkdir '/tmp/data/worktree/a/b'",
  "Listening on /srv/db.sock",
  "chown: /opt/a: Operation not permitted",
])("does not blame the sandbox for %s", (line) => expect(explainDenial(line, confinement, "/home/a")).toBeUndefined());
