import { columnKey } from '../../domain/model/column'
import type { Slot } from '../../domain/results/digest'

/** The fewest further samples that could settle a slot's cell. Infinity if the slot is to be made in any event. */
export type ToSettle = (slot: Slot) => number

const cellKey = ({ target, purpose, caseId }: Slot): string => `${columnKey(target)} ${purpose} ${caseId}`

/**
 * Holds a slot back for as long as the earlier ones of its cell could settle it. So exactly those samples are made that one
 * worker would make in order, however many there are and whichever ends first. The rates depend on that.
 */
export class Reserve {
  /** By cell, lowest sample first. */
  private readonly held = new Map<string, Slot[]>()
  /** By cell: how many of its slots have been let go, and have not ended. */
  private readonly underWay = new Map<string, number>()

  constructor(private readonly toSettle: ToSettle) {}

  get slots(): Slot[] {
    return [...this.held.values()].flat()
  }

  /** Those that are certainly needed. It keeps those that may be, and drops those that are not. */
  sift(slots: readonly Slot[]): Slot[] {
    return slots.filter((slot) => {
      const [key, fewest] = [cellKey(slot), this.toSettle(slot)]
      const ahead = this.underWay.get(key) ?? 0
      if (ahead < fewest) this.underWay.set(key, ahead + 1)
      else if (fewest > 0) this.held.set(key, [...(this.held.get(key) ?? []), slot])
      return ahead < fewest
    })
  }

  /** The slots that are needed now that this one has ended for good. */
  after(slot: Slot): Slot[] {
    const key = cellKey(slot)
    const held = this.held.get(key) ?? []
    this.held.delete(key)
    this.underWay.set(key, (this.underWay.get(key) ?? 1) - 1)
    return this.sift(held)
  }

  drop(isDropped: (slot: Slot) => boolean): void {
    for (const [key, slots] of this.held) if (slots.some(isDropped)) this.held.delete(key)
  }
}
