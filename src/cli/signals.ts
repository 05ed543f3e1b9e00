import { CANCELLED } from '../engine/attempts/failures'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** The agents run in their own process groups, which Ctrl+C does not reach. */
export async function cancelledBySignals<Result>(cancel: () => unknown, work: () => Promise<Result>): Promise<Result> {
  function onSignal(name: string): void {
    // A second one ends the process. Not at once: execa ends it too, if it finds no other listener.
    setImmediate(() => process.off(name, onSignal))
    cancel()
  }
  for (const name of SIGNALS) process.on(name, onSignal)
  try {
    return await work()
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal)
  }
}

export function untilCancelled<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const abort = new AbortController()
  return cancelledBySignals(
    () => abort.abort(CANCELLED),
    () => work(abort.signal),
  )
}
