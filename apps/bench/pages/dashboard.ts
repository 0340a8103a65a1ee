// By glob, which keeps the untyped test fixture out of the type check.
const found = import.meta.glob<() => Promise<void>>("../../../tests/browser/pages/page-dom/dashboard.ts", {
  eager: true,
  import: "buildDashboard",
});

/** Fills the document with a dashboard of about 3,000 elements. */
export const buildDashboard = Object.values(found)[0] as () => Promise<void>;
