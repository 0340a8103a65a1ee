/** Enough for speech, and it keeps the longest recording at half a megabyte. */
const BITS_PER_SECOND = 32_000;

export interface Recording {
  /** Ends the recording. */
  finish(): void;
  /** Resolves when it has ended, also if the microphone was unplugged. */
  audio: Promise<Blob>;
}

/** Records until `finish` or the signal, and then lets go of the microphone. */
export async function record(signal: AbortSignal): Promise<Recording> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  function release(): void {
    for (const track of stream.getTracks()) track.stop();
  }
  try {
    // The browser's question may have been answered long after the person cancelled.
    signal.throwIfAborted();
    const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_PER_SECOND });
    const chunks: Blob[] = [];
    recorder.ondataavailable = ({ data }) => chunks.push(data);
    const audio = new Promise<Blob>((resolve) => {
      recorder.onstop = () => {
        release();
        resolve(new Blob(chunks, { type: chunks[0]?.type }));
      };
    });
    const finish = (): void => recorder.stop();
    signal.addEventListener("abort", finish);
    // Without a slice, Safari writes a file of which transcribers read only the first second.
    recorder.start(1000);
    return { finish, audio };
  } catch (thrown) {
    release();
    throw thrown;
  }
}
