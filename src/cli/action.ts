import type { Exit } from './output'

/** Each command loads only what it needs. */
export const exitWith =
  <Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<Exit> | Exit>) =>
  async (...args: Args): Promise<void> => {
    process.exitCode = await (await load())(...args)
  }
