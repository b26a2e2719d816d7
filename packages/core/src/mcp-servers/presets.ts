import type { McpServers } from "../providers/mcp.ts";

/**
 * Serena would put a `.serena` folder into the worktree, and only its settings file can move that. So it gets a home of its
 * own in the run's temporary folder. What it and uv download is shared through the cache, which the sandbox can write to.
 */
const SERENA = `set -e
cache=$(printenv XDG_CACHE_HOME || echo "$HOME/.cache")/railyard-serena
SERENA_HOME=$(mktemp -d "$TMPDIR/serena.XXXXXX")
export SERENA_HOME
mkdir -p "$cache/language_servers" "$SERENA_HOME/project"
ln -s "$cache/language_servers" "$SERENA_HOME/language_servers"
cat >"$SERENA_HOME/serena_config.yml" <<END
projects: []
web_dashboard: false
web_dashboard_open_on_launch: false
gui_log_window: false
project_serena_folder_location: "$SERENA_HOME/project"
END
set -- serena start-mcp-server --context ide --project-from-cwd
if command -v serena >/dev/null; then exec "$@"; fi
command -v uvx >/dev/null || { echo "Serena needs uv. Install it: https://docs.astral.sh/uv/" >&2; exit 127; }
export UV_TOOL_DIR="$cache/tools" UV_PYTHON_INSTALL_DIR="$cache/python"
exec uvx -p 3.13 --from serena-agent "$@"`;

export const mcpPresets = new Map<string, { description: string; server: McpServers[string] }>([
  [
    "serena",
    {
      description: "Finds and edits code by symbol, through language servers. It needs uv.",
      server: { command: "/bin/sh", args: ["-c", SERENA] },
    },
  ],
]);
