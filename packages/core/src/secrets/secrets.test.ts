import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { githubToken, noise } from "../../../../test/support/credentials.ts";
import { secretsInFile, secretsInVariables } from "./known.ts";
import { knownSecrets } from "./mask.ts";
import { secretsIn } from "./scan.ts";

const HEX = "0123456789abcdef";
const key = noise("key", 40);
const pem = generateKeyPairSync("ec", { namedCurve: "P-256" })
  .privateKey.export({ type: "pkcs8", format: "pem" })
  .toString();
const found = (text: string, path = "src/app.ts") => secretsIn(path, text, []).map(({ kind, line }) => [kind, line]);

describe("likely credentials", () => {
  it.each([
    ["an AWS access key", ["AK", "IA", noise(1, 16, "ABCDEFGHJKLMNP234567")]],
    ["a GitHub token", [githubToken()]],
    ["a GitHub token", ["github", "_pat_", noise(1, 22), "_", noise(2, 59)]],
    ["a GitLab token", ["gl", "pat-", noise(1, 20)]],
    ["an Anthropic key", ["sk-", "ant-", "api03-", noise(1, 95)]],
    ["an OpenAI key", ["sk-", "proj-", noise(1, 156)]],
    ["a Google API key", ["AI", "za", noise(1, 35)]],
    ["a Slack token", ["xo", "xb-", "1234567890-", "9876543210-", noise(1, 24)]],
    ["a live Stripe key", ["sk", "_live_", noise(1, 99)]],
    ["an npm token", ["npm", "_", noise(1, 36)]],
    ["a password in a URL", ["postgres://app:", noise(1, 16), "@db.acme.io/shop"]],
    ["a private key", [JSON.stringify({ private_key: pem })]],
  ])("finds %s", (kind, pieces) => {
    expect(found(`first\r\n\nuse('${pieces.join("")}')\n`)).toEqual([[kind, 3]]);
  });

  it("finds a random value by its name, but not in tests or lock files", () => {
    const line = `aws_secret_access_key = "${key}"`;
    expect(found(line)).toEqual([["a random value with a secret's name", 1]]);
    expect([found(line, "test/app.ts"), found(line, "pnpm-lock.yaml")]).toEqual([[], []]);
    expect(found(`PORT=3000\nSESSION_SECRET=${noise(1, 64, HEX)}`, ".env")).toEqual([
      ["a random value for SESSION_SECRET", 2],
    ]);
  });

  it.each([
    ["ghp", "_", "x".repeat(36)],
    ["AK", "IA", "IOSFODNN7", "EXAMPLE"],
    ["sk", "_test_", noise(1, 24)],
    ["-----BEGIN ", "PRIVATE KEY-----\\n${body}\\n-----END ", "PRIVATE KEY-----"],
    ['"integrity": "sha512-', noise(1, 86), '=="'],
    ['token = "', noise(1, 40, HEX), '"'],
    ["privateKey: Schema.Uint8ArrayFromBase64,"],
    ["const token = readOAuth2AccessTokenFromTheStore;"],
    ["postgres://app:", noise(1, 16), "@localhost:5432/shop"],
    ["https://user:${PASSWORD_1234}@db.acme.io"],
    ['apiKey: "your-api-key-goes-here-1234567890"'],
  ])("passes over %s…", (...pieces) => {
    expect(found(pieces.join(""))).toEqual([]);
  });

  it("gets through large and repetitive files", () => {
    for (const unit of ["a", " ", "://a:", "token=", "sk-", "-----BEGIN " + "PRIVATE KEY-----", 'A="\\'])
      expect(found(unit.repeat(400_000 / unit.length), ".env")).toEqual([]);
  });
});

describe("known values", () => {
  it("takes the secret ones among variables", () => {
    const secrets = secretsInVariables({
      PATH: `/opt/${key}`,
      NODE_ENV: "production",
      ANTHROPIC_MODEL: "claude-sonnet-4-5-20250929",
      CLAUDE_CODE_MAX_OUTPUT_TOKENS: "12800000",
      GOOGLE_APPLICATION_CREDENTIALS: "/home/dev/service-account.json",
      SSH_AUTH_SOCK: "/run/user/1000/keyring/ssh",
      DB_PASSWORD: "postgres",
      PASSWORD_HASH_ALGORITHM: "argon2id",
      AUTH_ADMIN_EMAIL: "admin@example.com",
      ALLOWED_HEADERS: "Content-Type, Accept",
      DEPLOY_TOKEN: "open-sesame",
      HTTPS_PROXY: "http://dev:proxy-pass-1@proxy.acme.io:3128",
      LICENCE: key,
    });
    expect(secrets).toEqual([
      { source: "DEPLOY_TOKEN", value: "open-sesame" },
      { source: "HTTPS_PROXY", value: "proxy-pass-1" },
      { source: "LICENCE", value: key },
    ]);
  });

  it.each([
    [".env", `# keys\r\nPORT=3000\r\nexport API_KEY="open \\"sesame\\"" # mine\r\n`, ['open "sesame"']],
    [".env.local", `NEXT_PUBLIC_KEY=${key}\nTOKEN=\${OTHER_TOKEN}\nEMPTY_KEY=\nNAME=shop-front`, []],
    [".env", `API_KEY=${key}\n`, [key]],
    [".npmrc", `//npm.acme.io/:_authToken=${key}`, [key]],
    ["local.json", `{\n  "key": "editor.fontSize",\n  "apiKey": "sesame-1",\n  "hash": "${key}"\n}`, ["sesame-1"]],
    ["local.json", `{"env":{"name":"shop","API_KEY":"sesame-1"}}`, ["sesame-1"]],
    ["config/master.key", `${noise(1, 32, HEX)}\n`, [noise(1, 32, HEX)]],
  ])("reads %s", (path, text, values) => {
    expect(secretsInFile({ path, text }).map(({ value }) => value)).toEqual(values);
  });

  it("masks each line of a key", () => {
    const { mask } = knownSecrets({ SIGNING: pem });
    expect(mask(pem.split("\n")[1] ?? "")).toBe("[masked]");
  });

  it("masks any value, plain or escaped, and leaves JSON readable", () => {
    const value = fc
      .string({ unit: fc.constantFrom("a", '"', "\\", "/", "é", "$&", "😀", " "), minLength: 8 })
      .map((text) => `K${text}Z`);
    const property = fc.property(value, fc.stringMatching(/^[a-z ]*$/), (secret, around) => {
      const { mask } = knownSecrets({ API_KEY: secret });
      const [text, masked] = [secret, "[masked]"].map((middle) => `${around}${middle}${around}`);
      expect(mask(text ?? "")).toBe(masked);
      expect(JSON.parse(mask(JSON.stringify({ text })))).toEqual({ text: masked });
      expect(JSON.parse(JSON.parse(mask(JSON.stringify(JSON.stringify(text)))))).toBe(masked);
    });
    fc.assert(property, { seed: 7 });
  });
});
