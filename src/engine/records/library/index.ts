import type { RecordFormat } from '../../../domain/contract/record-formats'
import { LIMITS } from '../../../domain/model/limits'
import type { Problem } from '../../../domain/model/problem'
import { revisionLabel } from '../../../domain/model/skill'
import { inLanguage } from '../../../messages/language'
import { readinessLabel, readinessOf } from '../../../messages/library'
import type { Environment } from '../../process/environment'
import { Mask } from '../../secrets/mask'
import { secretsOfUser } from '../../secrets/sources'
import { tooLarge } from '../../store/bundle'
import type { Db } from '../../store/database'
import { languageOf, withSource } from '..'
import { withoutHome } from '../mask'
import type { RecordRequest } from '../source'
import type { LibraryFormat, Listed, Member } from './member'

const FORMATS: Record<RecordFormat, () => Promise<{ format: LibraryFormat<unknown> }>> = {
  html: () => import('./html'),
  md: () => import('./md'),
  csv: () => import('./csv'),
  junit: () => import('./junit'),
  json: () => import('./json'),
  checklist: () => import('./checklist'),
}

/** One record of many skills. A skill that has never run is in it too, with what its release check lacks. */
export class LibraryRecord {
  private room: number = LIMITS.recordBytes

  constructor(
    private readonly db: Db,
    private readonly format: RecordFormat,
    private readonly count: number,
    private readonly masksFor: Environment | null,
  ) {}

  async memberOf(listed: Listed, asked: Omit<RecordRequest, 'format' | 'masksFor'>): Promise<Member<unknown>> {
    const { format, masksFor, count } = this
    const writer = (await FORMATS[format]()).format
    if (this.room < 0) throw tooLarge()
    const request = { ...asked, format, masksFor, mayBeEmpty: Boolean(asked.release?.revision) }
    return withSource(this.db, request, (source) => {
      const part = writer.partOf(source, listed, count)
      if (part instanceof Buffer) this.room -= part.length
      const { release, isRelease } = source
      if (!isRelease) return { ...listed, part }
      const version = release?.revision ? revisionLabel(release.revision) : ''
      return { ...listed, part, standing: { version, readiness: readinessOf(release), label: readinessLabel(release) } }
    })
  }

  withoutPart(listed: Listed, error: Problem): Member<never> {
    const { masksFor: env } = this
    return { ...listed, error: env ? new Mask(withoutHome(env)).learn(secretsOfUser(env)).all(error) : error }
  }

  async join<Result>(
    name: string,
    members: readonly Member<unknown>[],
    take: (content: string | Generator<Buffer>) => Result,
  ): Promise<Result> {
    const { format } = await FORMATS[this.format]()
    if (this.room < 0) throw tooLarge()
    return inLanguage(languageOf({ format: this.format }), () => take(format.join(name, members)))
  }
}
