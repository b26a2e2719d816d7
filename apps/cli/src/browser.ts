import { spawn } from "node:child_process";

/** The program that opens an address, if there is a display for it. Without one, xdg-open would start a text browser. */
function opener({ DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION }: NodeJS.ProcessEnv) {
  if (process.platform === "darwin") return SSH_CONNECTION ? undefined : "open";
  return DISPLAY || WAYLAND_DISPLAY ? "xdg-open" : undefined;
}

/** Failure is no error, because the address has been printed. The browser outlives this process and its Ctrl-C. */
export function openInBrowser(url: string) {
  const program = opener(process.env);
  if (!program) return;
  spawn(program, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
