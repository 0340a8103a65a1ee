export const agentLabels = {
  agentQuestion: "The assistant needs your answer",
  agentAnswer: "Your answer",
  agentSubmit: "Answer",
  agentSkip: "Skip",
  agentBadAnswer: "This answer does not have the form that the assistant asked for.",
};
