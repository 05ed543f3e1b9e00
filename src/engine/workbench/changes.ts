/** Changes run one after another, so that two quick keys cannot start two agents. */
export class Changes {
  private queue: Promise<unknown> = Promise.resolve()
  private isClosed = false

  /** `afterEach` runs before the caller hears, whether or not the change worked. */
  constructor(
    private readonly afterEach: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  add(work: () => unknown): Promise<void> {
    const done = this.queue.then(async () => {
      try {
        if (!this.isClosed) await work()
      } finally {
        this.afterEach()
      }
    })
    this.queue = done.catch(() => undefined)
    return done
  }

  addAfter(ms: number, work: () => unknown): void {
    setTimeout(() => void this.add(work).catch(this.onError), ms).unref()
  }

  /** Resolves when the change under way has ended. Those that wait are dropped. */
  close(): Promise<unknown> {
    this.isClosed = true
    return this.queue
  }
}
