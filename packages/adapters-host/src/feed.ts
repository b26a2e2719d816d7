import type { ChildProcess } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Feed } from "@railyard/core";

/**
 * Runs a recording with its input fed from the `stdin` file, which may grow. The feeder is told of each addition on its
 * own input. Once that has closed, the server is gone: it then looks for itself, so that a later server can add to the
 * file, and so that the program gets to its end if none comes. Descriptor 3 says that the program has exited.
 */
export const feeding = (recording: string) => `until=$1 folder=\${0%/*}; shift
feed() {
  while command -p cat <&4 || return; read -r word; do [ "$word" = more ] || return; done
  until [ -e "$0" ] || command -p grep -qF -e "$until" "$folder/stdout"; do
    command -p cat <&4 || return
    command -p sleep 0.2
  done
}
feed 3>&- 4<"$folder/stdin" 2>/dev/null | { (${recording}) 3>&-; status=$?; { : >>"$0"; echo >&3; } 2>/dev/null; exit $status; }`;

/** Adds the feed's lines to the file until it is closed. A line that an earlier server has added is left out. */
export function appendFeed({ subscribe }: Feed, folder: string, onAdded = () => {}) {
  const file = join(folder, "stdin");
  let isOpen = !existsSync(join(folder, "exit"));
  subscribe((line) => {
    try {
      if (!isOpen || readFileSync(file, "utf8").split("\n").includes(line)) return;
      appendFileSync(file, `${line}\n`);
      onAdded();
    } catch {
      // The program never acknowledges the line, and its caller goes by that.
      isOpen = false;
    }
  });
  return () => void (isOpen = false);
}

/** For a child that runs `feeding`. Gives what is to be called with each line of its output. */
export function driveFeeder(child: ChildProcess, feed: Feed, folder: string) {
  child.stdin?.on("error", () => {});
  const stopAdding = appendFeed(feed, folder, () => void child.stdin?.write("more\n"));
  function close() {
    stopAdding();
    if (child.stdin?.writable) child.stdin.end("end\n");
  }
  child.stdio[3]?.on("data", close).on("error", close);
  child.once("exit", stopAdding);
  return (line: string) => {
    if (line.includes(feed.until)) close();
  };
}
