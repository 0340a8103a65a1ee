export { checkStorageAdapter, type StorageCheck, storageChecks } from "./conformance.js";
export {
  type AskOptions,
  type CopilotFixtureOptions,
  copilotFixture,
  type TestCopilot,
} from "./jobs/copilot-fixture.js";
export type { JobAnswer, JobCall, JobCard, JobResult } from "./jobs/job-result.js";
export { replayFrom } from "./jobs/replay.js";
export { serveRecordings } from "./jobs/serve-recordings.js";
export type { MockService } from "./mock/chat/services.js";
export { createMockProvider, type MockProvider, type MockProviderOptions } from "./mock/create-mock-provider.js";
export type { MockLimits } from "./mock/limits.js";
export type { MockStream } from "./mock/live-stream.js";
export type {
  MockError,
  MockEvent,
  MockFinish,
  MockReply,
  MockResponder,
  MockToolCall,
  MockUsage,
} from "./mock/reply.js";
export type { MockApi, MockImage, MockMessage, MockPart, MockRequest } from "./mock/request.js";
