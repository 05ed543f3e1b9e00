/** What one agent makes of a skill. */
export interface Loading {
  readonly agent: string
  readonly name: string
  /** The version that this was observed on. */
  readonly version: string
  readonly result: 'loads' | 'no-description' | 'cut' | 'needs-approval' | 'dropped'
  readonly cutAt: number | null
  readonly reason: string
  /** What the model is told. Null when it is told nothing. */
  readonly preview: string | null
}

export function loadingLabel({ result, cutAt }: Loading): string {
  const cut = `Cut at ${cutAt?.toLocaleString('en')} characters`
  return {
    loads: 'Loads',
    'no-description': 'Loads without its description',
    cut,
    'needs-approval': 'Loads only if a command is approved',
    dropped: 'Dropped',
  }[result]
}
