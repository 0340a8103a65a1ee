import jQuery from "jquery";

// Its plug-ins look for this global as they load.
window.jQuery = jQuery;

export const $ = jQuery;
