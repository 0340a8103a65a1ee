import * as Leaflet from "leaflet";
import "leaflet/dist/leaflet.css";
import { widget } from "../widget.js";

const SITE = '<div role="application" aria-label="Site map" style="width: 600px; height: 400px"></div>';

/** With no tiles. One unit is 50 pixels, and 0, 0 is the middle. */
export const SiteMap = widget(SITE, null, (box, setState) => {
  const map = Leaflet.map(box.firstChild, { crs: Leaflet.CRS.Simple, center: [0, 0], zoom: 0 });
  map.on("click", ({ latlng }) => {
    Leaflet.circleMarker(latlng).addTo(map);
    setState({ east: Math.round(latlng.lng / 50), north: Math.round(latlng.lat / 50) });
  });
});
