import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, copyFileSync, existsSync, linkSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { freePort } from "../support/free-port.ts";

const INSTALLED = fileURLToPath(new URL("clis/node_modules/.gitea/bin/gitea", import.meta.url));
const NOBODY = 65_534;
const PASSWORD = "made-up-password";

// The queues are the default ones. Those of type `channel` are quicker, but can leave a pull request unchecked for good.
const settingsFor = (port) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/git/
USE_SUB_URL_PATH = true
LOCAL_ROOT_URL = http://127.0.0.1:${port}/git/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1$32
[api]
MAX_RESPONSE_ITEMS = 2
[indexer]
ISSUE_INDEXER_TYPE = db
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[log]
logger.router.MODE =
`;

/** A real Gitea on loopback, with two items to a page. `boss` administers it, and owns the organisation `acme`. */
export async function startGitea() {
  if (!existsSync(INSTALLED)) throw new Error("This test needs Gitea. `npm run test:real` installs it.");
  const home = mkdtempSync(join(tmpdir(), "railyard-gitea-"));
  const [program, settings, port] = [join(home, "gitea"), join(home, "app.ini"), await freePort()];
  // Another user may not be able to reach the checkout.
  try {
    linkSync(INSTALLED, program);
  } catch {
    copyFileSync(INSTALLED, program);
  }
  writeFileSync(settings, settingsFor(port));
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) for (const path of [home, settings]) chownSync(path, NOBODY, NOBODY);
  const options = {
    ...user,
    cwd: home,
    env: { HOME: home, USER: "gitea", PATH: "/usr/bin:/bin", GITEA_WORK_DIR: home },
  };

  const child = spawn(program, ["web", "--config", settings], { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  async function stop() {
    child.kill("SIGKILL");
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }

  const server = `http://127.0.0.1:${port}/git`;
  async function api(login, method, route, body) {
    const response = await fetch(`${server}/api/v1/${route}`, {
      method,
      headers: { authorization: `Basic ${btoa(`${login}:${PASSWORD}`)}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${route}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }

  try {
    let said = "";
    await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => (said += text).includes("Starting new Web server") && resolve());
      void ended.then(() => reject(new Error(`Gitea ended: ${said}`)));
    });
    const boss = ["--admin", "--username=boss", "--email=boss@example.com", `--password=${PASSWORD}`];
    await promisify(execFile)(program, ["admin", "user", "create", "--config", settings, ...boss], options);
    for (const username of ["dev", "ana", "stranger"]) {
      const account = { username, email: `${username}@example.com`, password: PASSWORD, must_change_password: false };
      await api("boss", "POST", "admin/users", account);
    }
    await api("boss", "POST", "orgs", { username: "acme" });
    const scopes = ["write:repository", "read:organization"];
    const { sha1: token } = await api("dev", "POST", "users/dev/tokens", { name: "railyard", scopes });
    return { server, host: `127.0.0.1:${port}`, token, api, stop, home };
  } catch (error) {
    await stop();
    throw error;
  }
}
