/** Most browsers also claim to be those below them, and Android to be Linux, so the first match wins. */
const BROWSERS = {
  Edg: "Edge",
  OPR: "Opera",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  Chrome: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  CrOS: "ChromeOS",
  Windows: "Windows",
  Macintosh: "macOS",
  Linux: "Linux",
};

/** Such as "Firefox on Linux". No word of the header itself gets into it. */
export function browserName(userAgent: string) {
  const among = (names: Record<string, string>) =>
    Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1];
  return [among(BROWSERS) ?? "Browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}
