/** Hands a text to the browser, to be saved as a file. */
export function downloadText(fileName: string, text: string, type: string) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
