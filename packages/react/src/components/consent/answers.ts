import type { MouseEvent } from "react";

/**
 * Props for the box that holds a question's answers. The page must not take a click there for one outside a menu that
 * a step has opened. The attribute has the page code hide the press, which React does not need.
 */
export const ANSWERS = {
  "data-sightline-answer": "",
  onClick: ({ nativeEvent }: MouseEvent): void => nativeEvent.stopImmediatePropagation(),
};
