const words = (...values) => values.flatMap((value) => [(value >> 8) & 255, value & 255]);
const longs = (...values) => values.flatMap((value) => words(value >>> 16, value));
const zeros = (count) => new Array(count).fill(0);

/** A TrueType font, as a data URL, in which every capital letter is a solid wedge. No fallback font looks like it. */
export function wedgeFont() {
  const glyph = [...words(1, 0, 0, 900, 800, 3, 0), 1, 1, 1, 1, ...words(0, 0, 900, 0, 0, 800, -500, -300), 0, 0];
  const tables = Object.entries({
    "OS/2": [...words(1, 1000, 400, 5), ...zeros(54), ...words(64, 65, 90, 800, -200, 0, 800, 200), ...longs(1, 0)],
    cmap: [...words(0, 1, 3, 10), ...longs(12), ...words(12, 0), ...longs(328, 0, 26)].concat(
      Array.from({ length: 26 }, (_, index) => longs(65 + index, 65 + index, 1)).flat(),
    ),
    glyf: glyph,
    head: [...longs(0x10000, 0x10000, 0, 0x5f0f3cf5), ...words(0, 1000), ...zeros(16)].concat(
      words(0, 0, 900, 800, 0, 8, 2, 0, 0),
    ),
    hhea: [...longs(0x10000), ...words(800, -200, 0, 1000, 0, 0, 900, 1), ...zeros(14), ...words(2)],
    hmtx: words(1000, 0, 1000, 0),
    loca: words(0, 0, glyph.length / 2),
    maxp: [...longs(0x10000), ...words(2, 4, 1, 0, 0, 2), ...zeros(16)],
    name: words(0, 1, 18, 3, 1, 0x409, 1, 2, 0, 87),
    post: [...longs(0x30000), ...zeros(28)],
  });
  const directory = [...longs(0x10000), ...words(tables.length, 128, 3, 32)];
  const data = [];
  for (const [tag, bytes] of tables) {
    directory.push(...new TextEncoder().encode(tag), ...longs(0, 12 + 16 * tables.length + data.length, bytes.length));
    data.push(...bytes, ...zeros(-bytes.length & 3));
  }
  return `data:font/ttf;base64,${btoa(String.fromCharCode(...directory, ...data))}`;
}
