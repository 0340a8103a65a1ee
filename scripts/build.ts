import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { build, type InlineConfig, type Plugin, type Rolldown } from "vite";
import { bundleLibraries, shareWithEmbed } from "./bundle-libraries.js";
import { licenceNotices } from "./licence-notices.js";
import { markedLexer } from "./marked-lexer.js";
import { sourceAliases } from "./source-aliases.js";

/** The oldest browsers in docs/browsers.md. */
const CSS_TARGET = ["chrome123", "firefox125", "safari17.5"];

const shared: InlineConfig = { configFile: false, logLevel: "warn", resolve: { alias: sourceAliases } };

rmSync("dist", { recursive: true, force: true });

// One output file for each source file keeps "use client" in place and lets a host's bundler drop what it does not use.
execSync("tsc -p tsconfig.build.json", { stdio: "inherit" });

const notices = licenceNotices();
await bundleLibraries(notices.plugin);
notices.write("dist/THIRD-PARTY-NOTICES.md");

await build({
  ...shared,
  build: {
    emptyOutDir: false,
    // An older target would rewrite `light-dark()` into variables that a host's own `color-scheme` does not reach.
    cssTarget: CSS_TARGET,
    rolldownOptions: { input: "packages/react/src/styles/index.css", output: { assetFileNames: "styles.css" } },
  },
});

// The embed is for pages with no bundler, so React is inside it. Its folder is copied alone, so it has its own notices.
const embedNotices = licenceNotices();

// The package shares the detector of encodings. Built with the rest, it would import the bundler's helpers from the embed.
const detector = (await build({
  ...shared,
  plugins: [embedNotices.plugin()],
  build: {
    outDir: "dist/embed",
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      input: "packages/client/src/files/encoding/guess-encoding.ts",
      preserveEntrySignatures: "strict",
      output: { entryFileNames: "[name]-[hash].js" },
    },
  },
})) as Rolldown.RolldownOutput;
const builtDetector: Plugin = {
  name: "built-detector",
  enforce: "pre",
  resolveId: (specifier) =>
    specifier.endsWith("/guess-encoding.js") ? { id: `./${detector.output[0].fileName}`, external: true } : undefined,
};

await build({
  ...shared,
  plugins: [markedLexer, builtDetector, embedNotices.plugin()],
  worker: { plugins: () => [embedNotices.plugin()] },
  base: "./",
  build: {
    outDir: "dist/embed",
    emptyOutDir: false,
    cssTarget: CSS_TARGET,
    modulePreload: false,
    rolldownOptions: {
      input: "packages/react/src/embed/index.ts",
      preserveEntrySignatures: "allow-extension",
      output: { entryFileNames: "sightline.js", chunkFileNames: "[name]-[hash].js" },
    },
  },
});
embedNotices.write("dist/embed/THIRD-PARTY-NOTICES.md");
shareWithEmbed();

// A Playwright test runs this in a page that need have none of our code.
await build({
  ...shared,
  build: {
    outDir: "dist/devtools",
    lib: {
      entry: "packages/client/src/devtools/check/in-page.ts",
      formats: ["iife"],
      name: "sightline",
      fileName: () => "in-page.js",
    },
  },
});

// Those who run the command have installed nothing else, so even the peers are inside it.
const serveNotices = licenceNotices();
await build({
  ...shared,
  plugins: [serveNotices.plugin()],
  ssr: { noExternal: true },
  build: {
    outDir: "dist/serve",
    ssr: "packages/server/src/serve/cli.ts",
    target: "node20",
    minify: true,
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      // The detector of encodings is large, and is in dist already.
      external: ["pg-native", "#client/files/encoding/guess-encoding"],
      output: { chunkFileNames: "[name]-[hash].js", keepNames: true },
    },
  },
});
serveNotices.write("dist/serve/THIRD-PARTY-NOTICES.md");
