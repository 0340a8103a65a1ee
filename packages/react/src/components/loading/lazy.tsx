import type { ReactNode } from "react";
import { Failure } from "../controls/notice.js";
import { type Chunk, useChunk } from "./chunk.js";

interface LazyProps<Module> {
  code: Chunk<Module>;
  show: (module: Module) => ReactNode;
  /** Buttons beside Retry, if the code cannot be loaded. */
  children?: ReactNode;
}

export function Lazy<Module>({ code, show, children }: LazyProps<Module>): ReactNode {
  const module = useChunk(code);
  return module === null ? (
    <Failure cause="loadFailed" retry={code.load}>
      {children}
    </Failure>
  ) : (
    module && show(module)
  );
}
