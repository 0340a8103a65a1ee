import { createContext, type MutableRefObject, type Ref, useCallback, useContext } from "react";

/** The elements that the parts of one chat need of each other. */
interface ChatRefs {
  root: MutableRefObject<HTMLDivElement | null>;
  /** The composer's. Empty if the host has replaced the composer. */
  textBox: MutableRefObject<HTMLTextAreaElement | null>;
}

export function createChatRefs(): ChatRefs {
  return { root: { current: null }, textBox: { current: null } };
}

export const ChatRefsContext = createContext(createChatRefs());

export function useChatRefs(): ChatRefs {
  return useContext(ChatRefsContext);
}

/** For a control that is about to disappear: the keyboard goes on from the text box, not from the top of the page. */
export function useFocusComposer(): () => void {
  const { textBox } = useChatRefs();
  return useCallback(() => textBox.current?.focus({ preventScroll: true }), [textBox]);
}

/** Makes the handler for such a control: it moves the focus, and then acts. */
export function useThenType(): (action: () => unknown) => () => void {
  const focusComposer = useFocusComposer();
  return (action) => () => {
    focusComposer();
    action();
  };
}

/** Gives an element both to a part's own ref and to the one that the host passed. */
export function useBothRefs<Value>(own: MutableRefObject<Value | null>, given: Ref<Value>): Ref<Value> {
  return useCallback(
    (value: Value | null) => {
      own.current = value;
      if (typeof given !== "function") {
        if (given) (given as MutableRefObject<Value | null>).current = value;
        return;
      }
      const cleanUp = given(value);
      // React 19 calls this in place of the ref with null.
      if (typeof cleanUp !== "function") return;
      return () => {
        own.current = null;
        cleanUp();
      };
    },
    [own, given],
  );
}
