/** An interrupt that belongs to no call is kept as a call of this name. The agent never gets it. */
export const QUESTION_TOOL = "agent_question";
