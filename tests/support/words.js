import { inWords } from '../../src/messages/json'

/** Plain data with each phrase in words, as `--json` gives it but for the codes. */
export function worded(value) {
  const replace = (key, each) => (each?.message !== undefined ? each : inWords(key, each))
  return value === undefined ? value : JSON.parse(JSON.stringify(value, replace))
}
