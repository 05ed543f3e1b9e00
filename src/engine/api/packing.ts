import type { EngineApi } from '../../domain/contract'
import type { PlaceId } from '../../domain/model/place'
import { refusal } from '../../messages/problem'
import { replaceFile } from '../files/text'
import type { Packed } from '../packing'
import type { Engine } from '../workbench/engine'

/** The calls of the Pack dialog. */
export function packingApi(engine: Engine): Pick<EngineApi, `${'preview' | 'save'}Pack`> {
  async function pack(places: readonly PlaceId[], path?: string | null): Promise<Packed> {
    const { assertPackPath, packSkill } = await import('../packing')
    const inspection = await engine.bench.skill.refresh()
    if (path) assertPackPath(path, inspection)
    return packSkill(inspection, { parsers: engine.checks.parsers, env: await engine.options.env, places })
  }
  return {
    async previewPack(places) {
      const { content, ...shown } = await pack(places)
      return shown
    },
    async savePack(places, seen, path) {
      const { content, zip } = await pack(places, path)
      if (!content || zip?.sha256 !== seen) throw refusal('pack.changed')
      if (!path) return content.toString('base64')
      replaceFile(path, content)
      return null
    },
  }
}
