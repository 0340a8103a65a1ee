import { defaultExclude, defineConfig } from "vitest/config";
import { sourceAliases } from "./scripts/source-aliases.js";

const node = { environment: "node", testTimeout: 30_000, hookTimeout: 60_000 } as const;

/** These need the server at DATABASE_URL: PGlite has one connection. */
const ON_POSTGRES = "{packages,tests}/**/*.postgres.test.ts";
const postgres = { extends: true as const, test: { ...node, name: "postgres", include: [ON_POSTGRES] } };

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    // By default one core is left free, which on two is half the machine.
    maxWorkers: "100%",
    projects: [
      {
        extends: true,
        test: {
          ...node,
          name: "node",
          include: ["{packages,apps/lab,tests}/**/*.test.ts"],
          exclude: [...defaultExclude, ON_POSTGRES],
        },
      },
      ...(process.env.DATABASE_URL ? [postgres] : []),
      { extends: true, test: { ...node, name: "dom", environment: "happy-dom", include: ["packages/**/*.test.tsx"] } },
      {
        // The provider layer again, on generation 4 of the AI SDK's provider packages.
        extends: true,
        resolve: {
          alias: [{ find: /^@ai-sdk\/(openai|anthropic|google|azure|openai-compatible)$/, replacement: "gen4-$1" }],
        },
        test: { ...node, name: "gen4", include: ["packages/server/src/{providers,loop,testing}/**/*.test.ts"] },
      },
    ],
  },
});
