import { useEffect, useRef } from "react";
import { useAppState } from "./app-state.js";

/** A control from a library that does not use React. `start` builds it in a box that holds `html`. */
export function widget(html, initial, start) {
  return function Widget() {
    const [, setState] = useAppState(initial);
    const box = useRef(null);
    useEffect(() => {
      box.current.innerHTML = html;
      start(box.current, setState);
    }, [setState]);
    return <div ref={box} />;
  };
}
