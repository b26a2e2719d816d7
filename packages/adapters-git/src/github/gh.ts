import type { ForgeContext, ForgeError, ForgeRepository } from "@railyard/kernel/plugin";

const QUIET = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_TELEMETRY: "0",
  GH_PAGER: "cat",
  NO_COLOR: "1",
};
const EXIT_NOT_LOGGED_IN = 4;

const failure = (message: string, flags: Partial<ForgeError> = {}): ForgeError =>
  Object.assign(new Error(message), flags);

/** `gh` tells its failures apart only in words. */
function failureOf(host: string, exitCode: number | null, stderr: string) {
  const said = stderr
    .replace(/^[X!✓] /gm, "")
    .trim()
    .slice(0, 1500);
  if (exitCode === 127) return failure("GitHub's `gh` is not on the PATH. Install it, and run `gh auth login`.");
  if (exitCode === null) return failure(`${host} did not answer in time. Try again.`);
  if (exitCode === EXIT_NOT_LOGGED_IN || /HTTP 401/.test(said))
    return failure(
      `\`gh\` is not logged in to ${host}, or its token was rejected. Run \`gh auth login --hostname ${host}\`.`,
    );
  if (/rate limit|HTTP 429/i.test(said))
    return failure(`${host} is limiting requests. Try again later.`, { rateLimited: true });
  return failure(`GitHub refused: ${said}`, {
    notFound: /Could not resolve to a (PullRequest|Repository)|HTTP 404|HTTP 410/.test(said),
  });
}

/** Runs `gh` for one repository. Every value is joined to its flag, so that none can be taken for a flag itself. */
export function ghFor({ host, path }: ForgeRepository, context: ForgeContext) {
  async function gh(args: string[], stdin?: string) {
    const { exitCode, stdout, stderr } = await context.run({
      command: "gh",
      args,
      env: { ...context.env, ...QUIET },
      stdin,
    });
    if (exitCode !== 0) throw failureOf(host, exitCode, stderr);
    return stdout;
  }
  return {
    gh,
    pr: (args: string[], stdin?: string) => gh(["pr", ...args, `--repo=${host}/${path}`], stdin),
    /** The REST API, below this repository. */
    api: (route: string, args: string[] = [], stdin?: string) =>
      gh(["api", `repos/${path}/${route}`, `--hostname=${host}`, ...args], stdin),
  };
}
