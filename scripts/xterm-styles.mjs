/** An element that behaves as `<style>` does for xterm.js, through a constructed sheet. */
const SHEET_ELEMENT = `
function sheetElement() {
  const sheet = new CSSStyleSheet();
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const remove = () => (document.adoptedStyleSheets = document.adoptedStyleSheets.filter((one) => one !== sheet));
  return Object.defineProperties(document.createElement("template"), {
    textContent: { set: (rules) => sheet.replaceSync(rules) },
    remove: { value: remove },
  });
}`;

const REWRITES = [
  [/[\w$.]+\.createElement\("style"\)/g, "sheetElement()"],
  [/\.setAttribute\("style",/g, ".style.cssText=("],
];

/**
 * xterm.js writes `<style>` elements and style attributes, and has no option that reaches them all. The content security
 * policy allows neither, but does allow the same rules through the object model.
 */
export const xtermStyles = () => ({
  name: "xterm-styles",
  transform(code, id) {
    if (!id.endsWith("/@xterm/xterm/lib/xterm.mjs")) return undefined;
    let rewritten = code;
    for (const [pattern, replacement] of REWRITES) {
      if (!code.match(pattern)) this.error(`xterm.js no longer has ${pattern}. See how it sets its styles now.`);
      rewritten = rewritten.replace(pattern, replacement);
    }
    return `${rewritten}\n${SHEET_ELEMENT}`;
  },
});
