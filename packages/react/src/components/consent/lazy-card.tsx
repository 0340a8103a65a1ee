import type { ReactNode } from "react";
import type { ConsentRequest } from "#client/internal";
import { Button } from "../controls/button.js";
import { useLabels } from "../labels/labels.js";
import type { Chunk } from "../loading/chunk.js";
import { Lazy } from "../loading/lazy.js";

interface LazyCardProps<Module> {
  code: Chunk<Module>;
  request: ConsentRequest;
  show: (module: Module) => ReactNode;
}

/** A card that loads on demand. If it cannot, the question can still be declined. */
export function LazyCard<Module>({ code, request, show }: LazyCardProps<Module>): ReactNode {
  const labels = useLabels();
  return (
    <Lazy code={code} show={show}>
      <Button onClick={() => request.answer({ share: false })}>{labels.cancel}</Button>
    </Lazy>
  );
}
