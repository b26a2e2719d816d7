import { homedir } from "node:os";
import { join } from "node:path";

const home = () => process.env.HOME || homedir();

/** Where each client keeps the user's own MCP servers. */
export const settingsFiles = {
  claude: () => join(process.env.CLAUDE_CONFIG_DIR || home(), ".claude.json"),
  codex: () => join(process.env.CODEX_HOME || join(home(), ".codex"), "config.toml"),
  gemini: () => join(process.env.GEMINI_CLI_HOME || home(), ".gemini/settings.json"),
  kimi: () => join(process.env.KIMI_CODE_HOME || join(home(), ".kimi-code"), "mcp.json"),
  cursor: () => join(home(), ".cursor/mcp.json"),
};
export type Client = keyof typeof settingsFiles;
