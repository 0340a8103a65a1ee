export const viewerLabels = {
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
};
