import type { ReactNode } from "react";
import type { OwnViewSchema } from "#client/views/view";
import type { ArgsOf, Erased, ToolSchema } from "#core/tools/tool";

export interface OwnView<Schema extends ToolSchema = Erased> extends OwnViewSchema<Schema> {
  /** Gets only props that fit the schema. It may use hooks. */
  render: (props: ArgsOf<Schema>) => ReactNode;
}
