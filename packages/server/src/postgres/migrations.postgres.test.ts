import { postgresStorage } from "sightline/postgres";
import { describe, expect, it } from "vitest";
import { openSchema } from "#support/runtime/database";

describe("migrations", () => {
  it("run once when instances start together", async () => {
    for (let round = 0; round < 3; round++) {
      const fresh = await openSchema();
      try {
        await Promise.all(Array.from({ length: 8 }, () => fresh.db.query("select pg_sleep(0.01)")));
        await Promise.all(Array.from({ length: 8 }, () => postgresStorage(fresh.db).migrate()));
        expect((await fresh.db.query("select version from sightline_migrations")).rows).toEqual([
          { version: 1 },
          { version: 2 },
        ]);
      } finally {
        await fresh.close();
      }
    }
  });
});
