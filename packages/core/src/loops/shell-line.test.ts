import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { bindTokens } from "./shell-line.ts";

const PLACES = [
  "printf %s {{spec}}",
  'printf %s "{{spec}}"',
  "printf %s '{{spec}}'",
  `printf %s "$(printf %s {{spec}})"`,
  `printf %s "$(printf %s "{{spec}}")"`,
  `: "it's"; printf %s {{spec}}`,
  `: \\" # it's\nprintf %s {{spec}}`,
  'x={{spec}}; (printf %s "$x")',
  `sh -c 'printf %s "$1"' sh {{spec}}`,
];

it.each(["/bin/sh", "/bin/bash"])("gives %s a value as it is, however the token is quoted", (shell) => {
  const { line, problem } = bindTokens(PLACES.join("; printf '\\0'\n"));
  expect(problem).toBeUndefined();
  const pieces = ["$(echo x)", "`echo x`", "'", '"', "; exit 1", " *  ", "\n", "\\", "$HOME", "{{spec}}", "é"];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { minLength: 1 }), (parts) => {
      const value = `${parts.join("")}.`;
      const env = { PATH: "/usr/bin:/bin", HOME: "/nonexistent", RAILYARD_VALUE_1: value };
      expect(
        execFileSync(shell, ["-c", line], { env, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] }).split("\0"),
      ).toEqual(PLACES.map(() => value));
    }),
    { seed: 1, numRuns: 20 },
  );
});

it.each([
  "{{spec}}",
  "true && A=1 {{spec}}",
  "if {{spec}}; then :; fi",
  'echo "$({{spec}})"',
  "eval echo {{spec}}",
  'bash -lc "echo {{spec}}"',
  "env /bin/sh -c 'echo {{spec}}'",
  'bash -ce "echo {{spec}}"',
  'bash -c -- "echo {{spec}}"',
  'bash -o pipefail -c -e "echo {{spec}}"',
  "sh {{spec}}",
  'echo "echo {{spec}}" | sh',
  "echo {{spec}} | sudo -E /bin/bash -s; true",
  "timeout 60 {{spec}}",
  "env -i {{spec}}",
  "echo $(( {{spec}} + 1 ))",
  "echo `echo {{spec}}`",
  "cat <<END\n{{spec}}\nEND",
  "echo ${{spec}}",
])("refuses %j, where a value could be run", (line) => {
  expect(bindTokens(line).problem).toMatch(/a token/);
});

it.each(["sh deploy.sh {{spec}}", "echo {{spec}} | sh count.sh", "grep -c sh {{spec}}", "timeout 60 make {{spec}}"])(
  "takes %j, where it is data",
  (line) => {
    expect(bindTokens(line).problem).toBeUndefined();
  },
);
