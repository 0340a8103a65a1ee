import { useEffect } from "react";
import { useProvider } from "./context.js";

/** Has new chats named, if the Runtime has a model for `titles`. */
export function useTitles(): void {
  const { copilot, binding } = useProvider();
  useEffect(() => {
    import("#client/backend/assist").then(
      ({ assistOf }) => assistOf(copilot, () => binding.options).write("titles"),
      // A chat then keeps its first words as its title.
      () => {},
    );
  }, [copilot, binding]);
}
