export const permissionLabels = {
  permissionPage: "reading the page",
  permissionDiagnostics: "reading the page's errors",
  permissionActions: "filling in fields and opening links",
};
