// For tests of programs that embed Railyard: `railyard/testing`.
export { type Script, scriptedProvider } from "./scripted.ts";
