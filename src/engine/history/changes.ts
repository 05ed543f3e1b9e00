import type { FileChange } from '../../domain/contract'
import { LIMITS } from '../../domain/model/limits'
import { listedAnywhere, type SnapshotFile } from '../skills/revision'
import { asText } from '../files/text'

export function changesBetween(before: readonly SnapshotFile[], after: readonly SnapshotFile[]): FileChange[] {
  const [a, b] = [before, after].map((files) => new Map(files.map((file) => [file.path, file])))
  const textOf = (file: SnapshotFile | undefined): string | null =>
    !file
      ? ''
      : file.content.length > LIMITS.textFileBytes
        ? null
        : (asText(file.content)?.replaceAll('\r\n', '\n') ?? null)
  return [...new Set([...before, ...after].map(({ path }) => path))].sort().flatMap((path) => {
    const [then, now] = [a?.get(path), b?.get(path)]
    const isSame = then && now && (then.hash === now.hash || listedAnywhere(then)[2] === listedAnywhere(now)[2])
    return isSame ? [] : [{ path, before: textOf(then), after: textOf(now) }]
  })
}
