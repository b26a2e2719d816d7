import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Confinement, Variables } from "@railyard/core";

/** Below the home folder: keys, logins, and the sockets of programs that act with the user's rights. */
const KEYS =
  `.ssh .gnupg .aws .azure .kube .docker .colima .orbstack .lima .netrc .git-credentials .git-credential-cache
  .pypirc .pgpass .vault-token .password-store .1password .Xauthority .railyard .cargo/credentials .cargo/credentials.toml
  .gem/credentials .terraform.d/credentials.tfrc.json .bash_history .zsh_history .mozilla .pki .local/share/keyrings
  .local/share/kwalletd .local/share/forgejo-cli .cache/huggingface/token .cache/git Library/Keychains Library/Cookies`.split(
    /\s+/,
  );
const KEYS_IN_CONFIG = "gh hub glab-cli tea gcloud op sops git/credentials github-copilot google-chrome chromium".split(
  " ",
);
/** Only root could read these anyway. */
const MACHINE_KEYS = ["/etc/shadow", "/etc/gshadow", "/etc/ssl/private"];

export function keysOf(home: string, env: Variables) {
  const config = env.XDG_CONFIG_HOME || join(home, ".config");
  return [
    ...KEYS.map((name) => join(home, name)),
    ...KEYS_IN_CONFIG.map((name) => join(config, name)),
    ...MACHINE_KEYS,
    ...[env.GNUPGHOME, env.GH_CONFIG_DIR, env.SSH_AUTH_SOCK].flatMap((path) => path || []),
  ];
}

/** A tool's folder below the home, the variable that moves it, and the parts of it that are only cache. */
const CACHES: [folder: string, variable: string | null, parts: string[]][] = [
  [".cache", "XDG_CACHE_HOME", ["."]],
  [".npm", "npm_config_cache", ["."]],
  [".local/share/pnpm", "PNPM_HOME", ["store"]],
  [".yarn/berry", "YARN_GLOBAL_FOLDER", ["."]],
  [".bun/install/cache", "BUN_INSTALL_CACHE_DIR", ["."]],
  [".cargo", "CARGO_HOME", ["registry", "git"]],
  ["go", "GOPATH", ["pkg"]],
  [".gradle", "GRADLE_USER_HOME", ["caches", "wrapper", "daemon", "native", ".tmp"]],
  [".nuget/packages", "NUGET_PACKAGES", ["."]],
  [".m2", null, ["repository"]],
  ["Library/Caches", null, ["."]],
  ["Library/pnpm", null, ["store"]],
];

/** A tool that has no folder yet could not make one in a read-only home, so it is sent to one in `own`. */
export function cachesOf(home: string, env: Variables, own: string) {
  const writable = [join(own, "tools"), ...[env.GOCACHE, env.GOMODCACHE].flatMap((path) => path || [])];
  const variables: Variables = {};
  for (const [name, variable, parts] of CACHES) {
    const folder = (variable && env[variable]?.split(":")[0]) || join(home, name);
    if (existsSync(folder)) writable.push(...parts.map((part) => join(folder, part)));
    else if (variable) variables[variable] = join(own, "tools", variable.toLowerCase());
  }
  return { writable, variables };
}

const NPM_LOGIN = /^.*(?:_auth|_authToken|_password|\bkey)\s*=.*$/gim;

/** npm needs its registry from ~/.npmrc, and not the logins. What `npx` has installed, Railyard perhaps, runs outside. */
export function npmStandIns(home: string, own: string): Confinement["standIns"] {
  const standIns = [];
  const [settings, programs] = [join(home, ".npmrc"), join(home, ".npm/_npx")];
  if (existsSync(settings)) {
    const text = readFileSync(settings, "utf8").replace(NPM_LOGIN, "");
    const by = join(own, `npmrc-${createHash("sha256").update(text).digest("hex").slice(0, 12)}`);
    if (!existsSync(by)) {
      mkdirSync(own, { recursive: true, mode: 0o700 });
      writeFileSync(`${by}.new`, text, { mode: 0o400 });
      renameSync(`${by}.new`, by);
    }
    standIns.push({ path: settings, by });
  }
  if (existsSync(programs)) {
    mkdirSync(join(own, "npx"), { recursive: true, mode: 0o700 });
    standIns.push({ path: programs, by: join(own, "npx") });
  }
  return standIns;
}
