import { browserStorage } from "#client/storage/browser-storage";

/** A history with no engine. What it would tell one is kept in `changes` and `errors`. */
function connect(scope = "ada") {
  const changes = [];
  const errors = [];
  const { store: history } = browserStorage({ scope }).open({
    settings: () => ({ runtimeUrl: "/no-runtime" }),
    onChange: (change) => changes.push(change),
    onError: (error) => errors.push(error.code),
  });
  return Object.assign(history, { changes, errors });
}

let clock = 1000;
const base = (id, parentId) => ({ id, parentId, createdAt: clock++ });
const image = (data) => ({ type: "image", mediaType: "image/png", data });

Object.assign(window, {
  browserStorage,
  connect,
  store: connect(),
  thread: (id, title = id) => ({ id, title, createdAt: 1, updatedAt: 1 }),
  user: (id, parentId, text = id, images = []) => ({
    ...base(id, parentId),
    role: "user",
    content: [{ type: "text", text }, ...images.map(image)],
  }),
  step: (id, parentId, text = id) => ({
    ...base(id, parentId),
    role: "assistant",
    content: [{ type: "text", text }],
    finishReason: "stop",
  }),
  result: (id, parentId) => ({
    ...base(id, parentId),
    role: "tool",
    toolCallId: "c",
    toolName: "t",
    modelOutput: { type: "text", text: id },
  }),
  outcome: (promise) =>
    promise.then(
      () => "ok",
      (error) => error.code,
    ),
  texts: async (history, threadId) =>
    (await history.loadThread(threadId)).messages
      .sort((a, b) => a.createdAt - b.createdAt)
      .map((message) => message.content?.[0]?.text ?? message.id),
});
