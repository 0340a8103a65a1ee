// Writes the licences of the packages whose code a build took in.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

export interface LicenceNotices {
  /** Goes into each build, and each build of a worker, that the notices are to cover. */
  plugin(): Plugin;
  write(path: string): void;
}

export function licenceNotices(): LicenceNotices {
  const folders = new Set<string>();
  return {
    plugin: () => ({
      name: "licence-notices",
      generateBundle(_, files) {
        const ids = Object.values(files).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
        for (const id of ids) {
          const folder = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id)?.[0];
          if (folder) folders.add(folder);
        }
      },
    }),
    write(path) {
      const notices = [...new Set([...folders].map(noticeOf))].sort();
      writeFileSync(path, `# Third-party notices\n\nThese packages are bundled here.\n\n${notices.join("\n")}`);
    },
  };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const files = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  const texts = files.filter((file) => /^(licen[cs]e|copying|copyright|notice)/i.test(file)).map(read);
  if (!texts.length) {
    if (!license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
    const readme = files.filter((file) => /^readme/i.test(file)).map(read)[0] ?? "";
    const section = /^#+ licen[cs]e\s+(.*copyright.*)/ims.exec(readme)?.[1];
    texts.push(section ?? `Published under ${license} by ${author?.name ?? author ?? "its authors"}.`);
  }
  return `## ${name} ${version}${license ? ` (${license})` : ""}\n\n${texts.join("\n\n")}\n`;
}
