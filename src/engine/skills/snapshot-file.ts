export interface SnapshotFile {
  readonly path: string
  readonly executable: boolean
  readonly hash: string
  readonly content: Buffer
}
