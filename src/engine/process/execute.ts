import type { Options, Result } from 'execa'

export type { Options }
export type Executed = Result<{ reject: false }>

/** Runs a program to its end, with no shell, and never throws for its failure. Loaded late: execa slows the launch. */
export async function execute(file: string, args: readonly string[], options: Options = {}): Promise<Executed> {
  const { execa } = await import('execa')
  return (await execa(file, args, { ...options, reject: false })) as Executed
}

export interface Speaker {
  say(line: string): void
  /** Closes the program's input. */
  finish(): void
}

/** As `execute`, for a program that answers line by line, and whose input has to stay open meanwhile. */
export async function converse(
  file: string,
  args: readonly string[],
  options: Options,
  opening: string,
  hear: (line: string, speaker: Speaker) => void,
): Promise<Executed> {
  const { execa } = await import('execa')
  const child = execa(file, args, { ...options, reject: false })
  const speaker: Speaker = { say: (line) => child.stdin?.write(`${line}\n`), finish: () => child.stdin?.end() }
  speaker.say(opening)
  for await (const line of child.iterable()) hear(String(line), speaker)
  return (await child) as Executed
}
