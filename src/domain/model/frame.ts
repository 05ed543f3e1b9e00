/** A piece of terminal output with the size that it was drawn for. `seq` rises through a terminal's life. */
export interface Frame {
  readonly seq: number
  readonly cols: number
  readonly rows: number
  readonly data: string
}

/** Joins neighbours of one size. */
export function mergeFrames(frames: readonly Frame[]): Frame[] {
  const merged: Frame[] = []
  for (const frame of frames) {
    const last = merged.at(-1)
    if (last?.cols !== frame.cols || last.rows !== frame.rows) merged.push(frame)
    else merged[merged.length - 1] = { ...frame, data: last.data + frame.data }
  }
  return merged
}
