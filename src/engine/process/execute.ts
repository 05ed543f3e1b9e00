import type { Options, Result } from 'execa'

export type Executed = Result<{ reject: false }>

/** Runs a program to its end, with no shell, and never throws for its failure. Loaded late: execa slows the launch. */
export async function execute(file: string, args: readonly string[], options: Options = {}): Promise<Executed> {
  const { execa } = await import('execa')
  return (await execa(file, args, { ...options, reject: false })) as Executed
}
