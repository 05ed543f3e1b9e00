// Not translated: SQL.
export const FORMAT_3 = `
  -- model becomes what the agent reports. This stays what it was asked for, and tells a run's columns apart.
  ALTER TABLE attempts ADD COLUMN asked_model TEXT;
`
