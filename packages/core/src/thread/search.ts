/** Text as a person would type it to find it: in lower case, without accents or Markdown's marks. */
export function searchable(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\]\([^()\s]*\)|[\u0300-\u036f*_~`[]/g, "")
    .replace(/\s+/g, " ")
    .normalize()
    .toLowerCase();
}

export function matchesSearch(text: string, query: string): boolean {
  const wanted = searchable(query);
  return text.toLowerCase().includes(query.toLowerCase()) || (wanted !== "" && searchable(text).includes(wanted));
}
