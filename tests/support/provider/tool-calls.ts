// Replies in which the mock's model calls tools, and the results that it is sent back.

export const call = (name, args = {}) => ({ toolCalls: [{ name, args }] });
export const calls = (...names) => ({ toolCalls: names.map((name) => ({ name })) });

export const resultsIn = ({ messages }) => messages.filter(({ role }) => role === "tool").map(({ text }) => text);
export const resultIn = ({ messages }) => messages.findLast(({ role }) => role === "tool").text;
export const lastResult = ({ mock }) => resultIn(mock.requests.at(-1));
