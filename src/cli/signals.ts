const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** The agents run in their own process groups, which Ctrl+C does not reach. */
export async function cancelledBySignals<Result>(cancel: () => unknown, work: () => Promise<Result>): Promise<Result> {
  const onSignal = (): void => void cancel()
  for (const name of SIGNALS) process.once(name, onSignal)
  try {
    return await work()
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal)
  }
}
