import { refuse } from "../errors.ts";

const MAX_PATH_CHARACTERS = 1024;

/** They hold credentials, or say what git and the agents execute. */
const PROTECTED = `.git .railyard .specrails .claude .codex .gemini .kimi-code .agents .ssh .aws
  node_modules .env`.split(/\s+/);
const INSTRUCTIONS = ["agents.md", "claude.md", "gemini.md"];
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|com\d|lpt\d) *(\.|$)/;

/** A name as the most forgiving file system would compare it. */
const fold = (name: string) => name.normalize("NFKC").toUpperCase().toLowerCase();
const namesIn = (path: string) => path.split("/").map(fold);

export const isProtected = (path: string) =>
  namesIn(path).some((name) => PROTECTED.includes(name) || name.startsWith(".env."));

function defectOf(path: string) {
  if (path.length > MAX_PATH_CHARACTERS) return `is longer than ${MAX_PATH_CHARACTERS} characters`;
  // Some file systems drop invisible characters, and would take ".g\u200cit" for ".git".
  if (/[\\:\p{Cc}\p{Cf}\p{Cs}]/u.test(path)) return "holds a backslash, a colon or an invisible character";
  const names = namesIn(path);
  if (names.includes("")) return "starts or ends with a slash, or has two in a row";
  if (names.some((name) => /[. ]$/.test(name))) return "has a part that ends in a dot or a space";
  return names.some((name) => DEVICE.test(name)) ? "names a Windows device" : undefined;
}

/** The plan and the agents' instructions say what the work must be. A repair changes only the work. */
function saysWhatToDo(path: string) {
  const names = namesIn(path);
  const plans = names.indexOf("openspec");
  return (plans >= 0 && names[plans + 1] !== "specs") || INSTRUCTIONS.includes(names.at(-1) ?? "");
}

/** The rules that need only the path's text. Links and the disk's own spelling are the workspace's to refuse. */
export function refusePath(path: string, use: "read" | "patch") {
  const blocked = (why: string) => refuse("runtime_recovery_blocked", `${JSON.stringify(path.slice(0, 200))} ${why}`);
  const defect = defectOf(path);
  if (defect) return blocked(`${defect}. Give a plain path from the worktree's root, such as src/app.ts.`);
  if (isProtected(path))
    return blocked("is protected: it may hold secrets, or commands. Open it yourself in the worktree.");
  return use === "patch" && saysWhatToDo(path)
    ? blocked("is part of the plan or of the agents' instructions. Edit it yourself in the worktree.")
    : undefined;
}
