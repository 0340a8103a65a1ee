export const voiceLabels = {
  dictate: "Dictate",
  recording: "Recording",
  finishDictation: "Finish dictation",
  cancelDictation: "Cancel dictation",
  transcribing: "Writing it down…",
  microphoneRefused: "The microphone is blocked. Allow it for this site in the browser's settings, then try again.",
  microphoneMissing: "No microphone could be used. Check that one is connected and that no other app is using it.",
  microphoneUnsupported: "This browser cannot record on this page.",
  nothingHeard: "No words were heard.",
  dictationFailed: "The recording could not be turned into text.",
};
