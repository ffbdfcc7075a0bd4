export const install = [
  ["python3", "-m", "venv", "venv"],
  ["venv/bin/pip", "install", "-q", "-r", "requirements.txt"],
];
export const run = ["../venv/bin/python", "-B", "agent.py"];
export const cards = ["venv/bin/python", "-B", "cards.py"];
