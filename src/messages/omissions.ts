import { OMISSIONS, type Omitted } from '../domain/model/skill'
import { firstFew } from './deliverables'
import { say } from './say'

interface OmissionGroup {
  readonly title: string
  readonly why: string
  readonly paths: readonly string[]
  readonly firstFew: string
}

export function omissionGroups(leftOut: readonly Omitted[]): OmissionGroup[] {
  return OMISSIONS.flatMap((reason) => {
    const paths = leftOut.flatMap((each) => (each.reason === reason ? [each.path] : []))
    if (paths.length === 0) return []
    return { title: say(`omitted.${reason}`), why: say(`omitted.${reason}.why`), paths, firstFew: firstFew(paths) }
  })
}
