/** A value as inline TOML. JSON's strings, numbers and booleans are TOML's too. */
export function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(',')}]`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  const entries = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${toml(inner)}`)
  return `{${entries.join(',')}}`
}
