export const install = [["npm", "ci", "--silent"]];
export const run = [process.execPath, "agent.js"];
export const cards = [process.execPath, "cards.js"];
