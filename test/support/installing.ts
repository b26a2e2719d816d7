import { execFileSync } from "node:child_process";

const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|NODE_EXTRA_CA_CERTS|SSL_CERT_\w+|\w+_PROXY|npm_config_(registry|cafile|cache))$/i.test(name),
  ),
);

/** Installing needs the machine's registry settings. The product itself only ever runs in a scratch machine. */
export const installing = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
