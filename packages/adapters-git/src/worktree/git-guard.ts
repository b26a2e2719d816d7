import { accessSync, constants, mkdirSync, statSync, writeFileSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { insideFolder, privateGitDir } from "./private-git.ts";
import type { Site } from "./site.ts";

export const guardFolder = (site: Site) => join(site.stateFolder, "bin");

/** Takes what would have been written to the shared configuration. */
export const privateConfig = (site: Site) => join(insideFolder(site), "config");

const quote = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

function isProgram(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

const SCRIPT = `
# In a run over several repositories, each has a guard, and one hands on to the next.
[ -x "$next" ] && git=$next
leading=0 value= verb=
for argument do
  if [ -n "$value" ]; then value=; else
    case $argument in
      -C|-c|--git-dir|--work-tree|--namespace|--config-env) value=1 ;;
      -*) ;;
      *) verb=$argument; break ;;
    esac
  fi
  leading=$((leading + 1))
done
case $verb in
  stash|push|config) ;;
  branch|tag|update-ref)
    case " $* " in
      *" -"[dDfmM]" "*|*" --delete "*|*" --force "*|*" --move "*|*" update-ref "*) ;;
      *) exec "$git" "$@" ;;
    esac ;;
  *) exec "$git" "$@" ;;
esac

# Other repositories, such as those that a test suite makes, are left alone.
is_shared() {
  total=$# index=0
  for argument do
    [ $index -lt $leading ] && set -- "$@" "$argument"
    index=$((index + 1))
  done
  shift $total
  found=$("$git" "$@" rev-parse --path-format=absolute --git-common-dir 2>/dev/null)
  [ "$found" -ef "$shared" ] || [ "$found" -ef "$copy" ]
}
is_shared "$@" || exec "$git" "$@"

case $verb in push|branch|tag|update-ref)
  echo "railyard: branches and tags are shared, so do not push, move or delete any. Leave your changes in the files." >&2
  exit 1
esac

if [ "$verb" = stash ]; then
  action=$(shift $((leading + 1)); echo "$1")
  case $action in list|show|create) exec "$git" "$@" ;; esac
  echo "railyard: the stash is shared with other checkouts, so it is closed here. To set changes aside, use" >&2
  echo '  git diff >"$TMPDIR/wip.patch" && git apply -R "$TMPDIR/wip.patch"' >&2
  exit 1
fi

words=0 writes= reads= index=0
for argument do
  index=$((index + 1))
  [ $index -gt $((leading + 1)) ] || continue
  case $words:$argument in
    *:-f|*:--file|*:--file=*|*:--blob|*:--blob=*) exec "$git" "$@" ;;
    *:--global) [ "$HOME:$GIT_CONFIG_GLOBAL" = "$user_files" ] || exec "$git" "$@" ;;
    *:--get*|*:-l|*:--list|*:--default*|0:get|0:list) reads=1 ;;
    *:--add|*:--unset*|*:--replace-all|*:--rename-section|*:--remove-section|*:-e|*:--edit|0:edit) writes=1 ;;
    *:--type|*:-t) words=$((words - 1)) ;;
    *:-*) ;;
    *) words=$((words + 1)) ;;
  esac
done
if [ -n "$reads" ] || { [ -z "$writes" ] && [ $words -lt 2 ]; }; then
  exec "$git" -c "include.path=$private" "$@"
fi
for argument do
  shift
  case $argument in --local|--global|--system|--worktree) ;; *) set -- "$@" "$argument" ;; esac
done
GIT_CONFIG=$private exec "$git" "$@"
`;

/**
 * Puts a `git` in front of the real one that closes the stash, refuses to push or delete refs, and keeps configuration writes private.
 * It prevents accidents and is no barrier: `mend` still checks afterwards.
 */
export function installGitGuard(site: Site) {
  mkdirSync(insideFolder(site), { recursive: true });
  const folders = (site.env.PATH ?? "/usr/bin:/bin").split(delimiter).filter((folder) => isAbsolute(folder));
  const git = folders.map((folder) => join(folder, "git")).find(isProgram);
  if (git === undefined) return;
  const values = {
    git,
    next: site.nextFolder ? join(site.stateFolder, "..", site.nextFolder, "bin/git") : "",
    shared: site.repository.gitDir,
    copy: privateGitDir(site),
    private: privateConfig(site),
    user_files: `${site.env.HOME ?? ""}:${site.env.GIT_CONFIG_GLOBAL ?? ""}`,
  };
  const header = Object.entries(values).map(([name, value]) => `${name}=${quote(value)}`);
  mkdirSync(guardFolder(site), { recursive: true });
  writeFileSync(join(guardFolder(site), "git"), ["#!/bin/sh", ...header, SCRIPT].join("\n"), { mode: 0o755 });
}
