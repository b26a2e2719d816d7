import { refuse } from "../errors.ts";
import { isDotenv } from "../secrets/known.ts";
import { KEY_FILE } from "../secrets/scan.ts";

const DENIED_NAMES = new Set(
  `.git .railyard .ssh .aws .azure .gnupg .kube .netrc _netrc .npmrc .pypirc .pgpass .htpasswd .vault-token
  .credentials.json .secrets kubeconfig`.split(/\s+/),
);
const DENIED_FILE =
  /\.(?:pem|key|p8|tfvars|tfvars\.json|tfstate|tfstate\.backup)$|(?:^|\/)(?:(?:secrets?|credentials|client_secret[^/]*|service[-_]?account[-_]?key)\.(?:json|ya?ml|toml|ini|txt)|service[-_]?account[^/]*\.json|\.docker\/config\.json|\.claude\/settings\.local\.json|\.codex\/auth\.json|\.gemini\/oauth_creds\.json)$/;
const SAMPLE = /\.(?:example|sample|template|dist)$/;
const BACKUP = /(?:~|\.(?:bak|old|orig))$/;

/** As the most forgiving file system would compare it. Some drop invisible characters. */
const fold = (path: string) =>
  path
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .toLowerCase();

/** Files that usually hold secrets, and all that lies in git's own folder. */
export function isDenied(given: string) {
  const path = fold(given).replace(BACKUP, "");
  const names = path.split("/");
  const holdsSettings = (name: string) => (isDotenv(name) || name.startsWith(".env-")) && !SAMPLE.test(name);
  return (
    names.some((name) => DENIED_NAMES.has(name) || holdsSettings(name)) || DENIED_FILE.test(path) || KEY_FILE.test(path)
  );
}

/** The rules that need only the path's text. Links and ignored files are the checkout's to refuse. */
export function refuseCodePath(path: string) {
  const shown = JSON.stringify(path.slice(0, 200));
  if (/[\0\p{Cs}]/u.test(path) || path.split("/").some((name) => ["", ".", ".."].includes(name)))
    return refuse(
      "invalid_path",
      `${shown} is no plain path. Give one from the repository's root, such as src/app.ts.`,
    );
  return isDenied(path)
    ? refuse("file_withheld", `${shown} may hold secrets, so Railyard does not show it. Open it in your own editor.`)
    : undefined;
}
