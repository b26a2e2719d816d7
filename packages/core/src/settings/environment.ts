import { z } from "zod";
import { digest } from "../text/digest.ts";

export const variablesSchema = z.record(z.string().max(256), z.string().max(131_072));
export type Variables = Record<string, string>;

/** What programs need to find their tools and their user's files. None is a secret, so a launch stores them. */
const PLAIN = `PATH HOME USER LOGNAME SHELL LANG LANGUAGE LC_* TZ XDG_*
  SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GIT_SSL_CAINFO
  NVM_DIR VOLTA_HOME PNPM_HOME COREPACK_HOME BUN_INSTALL ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR PYENV_ROOT PYENV_VERSION
  CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN GOROOT GOPATH GOCACHE GOMODCACHE GOTOOLCHAIN JAVA_HOME SDKROOT DEVELOPER_DIR
  GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM GIT_CONFIG_NOSYSTEM
  GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_COMMITTER_NAME GIT_COMMITTER_EMAIL EMAIL`.split(/\s+/);

/** A proxy's address may hold a password. */
const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]);

/** For fetching and signing. Agents and checks never get these. */
const GIT_ACCESS = `SSH_AUTH_SOCK SSH_ASKPASS GIT_SSH GIT_SSH_COMMAND GIT_ASKPASS GNUPGHOME GPG_TTY
  DISPLAY WAYLAND_DISPLAY DBUS_SESSION_BUS_ADDRESS`.split(/\s+/);

/** The names that every launch carries. A trailing `*` matches any ending. */
export const commonVariables = [...PLAIN, ...PROXIES, ...GIT_ACCESS];

export function pickVariables(env: Record<string, string | undefined>, names: readonly string[]): Variables {
  const allowed = (name: string) =>
    names.some((pattern) => (pattern.endsWith("*") ? name.startsWith(pattern.slice(0, -1)) : name === pattern));
  return Object.fromEntries(
    Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined && allowed(entry[0])),
  );
}

export const plainVariables = (env: Variables) => pickVariables(env, PLAIN);

export const gitVariables = (env: Variables) => pickVariables(env, commonVariables);

/** For an agent, a check or a set-up command: the basics, and what was declared for it. */
export const programVariables = (env: Variables, declared: readonly string[]) =>
  pickVariables(env, [...PLAIN, ...PROXIES, ...declared]);

export function fingerprintSecrets(env: Variables, names: readonly string[], salt: string) {
  const plain = plainVariables(env);
  const secrets = Object.entries(pickVariables(env, names)).filter(([name]) => !(name in plain));
  return Object.fromEntries(secrets.map(([name, value]) => [name, digest([salt, value])]));
}

/**
 * A run's variables after a restart. A secret is taken from the server's own only if it is the very one that the launch
 * had. Sockets and proxies belong to the machine, and are taken as they are now.
 */
export function recoverVariables(launch: { env: Variables; secrets: Variables }, salt: string, server: Variables) {
  const names = Object.keys(launch.secrets);
  const known = fingerprintSecrets(server, names, salt);
  const missing = names.filter((name) => known[name] !== launch.secrets[name]);
  const same = names.filter((name) => !missing.includes(name));
  return { env: { ...pickVariables(server, [...PROXIES, ...GIT_ACCESS, ...same]), ...launch.env }, missing };
}

/** Holds the variables of each unfinished run and each undecided lineage of deliveries, secrets among them. It must not write them anywhere. */
export interface Vault {
  get(runId: string): Variables | undefined;
  set(runId: string, variables: Variables): unknown;
  delete(runId: string): unknown;
}
