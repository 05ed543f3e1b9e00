const PARENT = /^\{"parentUuid":"([^"]+)"/
const IDS = /"uuid":"([^"]+)"/g
/** Some parents are never written. */
const PATIENCE_MS = 2000

interface Link {
  readonly line: string
  readonly ids: readonly string[]
  readonly parent: string | undefined
  readonly since: number
}

/** On a busy machine, a live session may write a record before those that it follows. This puts them back in order. */
export class Chain {
  private readonly passed = new Set<string>()
  private readonly held: Link[] = []

  private isDue({ parent, since }: Link): boolean {
    if (parent === undefined || this.passed.has(parent)) return true
    return Date.now() - since > PATIENCE_MS && !this.held.some(({ ids }) => ids.includes(parent))
  }

  /** Those of these lines, and of earlier ones, that need wait no longer. */
  inOrder(lines: readonly string[]): string[] {
    const { held } = this
    for (const line of lines) {
      const ids = [...line.matchAll(IDS)].map(([, id = '']) => id)
      held.push({ line, ids, parent: PARENT.exec(line)?.[1], since: Date.now() })
    }
    const due: string[] = []
    for (let next; (next = held.find((link) => this.isDue(link)));) {
      held.splice(held.indexOf(next), 1)
      for (const id of next.ids) this.passed.add(id)
      due.push(next.line)
    }
    return due
  }
}
