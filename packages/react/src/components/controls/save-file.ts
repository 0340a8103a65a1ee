export function saveFile(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // Safari reads the file only once the person has confirmed the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
