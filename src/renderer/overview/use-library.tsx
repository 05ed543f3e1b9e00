import { useState, type ReactNode } from 'react'
import type { EngineState } from '../../domain/contract'
import type { OpenSkill } from '../../domain/model/skill'
import { say } from '../../messages/say'
import { Toggle } from '../common/fields'
import { engine } from '../connection'

export interface Beside {
  readonly hasLibrary: boolean
  /** Whether all that would be installed is. */
  readonly isTrusted: boolean
  readonly toggle: ReactNode
  trust(this: void): Promise<void>
}

/** Whether a description is tried with the open library installed beside its skill. */
export function useLibrary(skill: OpenSkill, library: EngineState['library']): Beside {
  const [isWanted, setWanted] = useState(true)
  const hasLibrary = library !== null && isWanted
  const untrusted = hasLibrary ? library.rows.filter(({ isTrusted }) => !isTrusted) : []
  return {
    hasLibrary,
    isTrusted: skill.trusted && untrusted.length === 0,
    toggle: library && (
      <Toggle
        label={say('improve.with-library')}
        about={say('improve.with-library.about')}
        value={isWanted}
        onChange={setWanted}
      />
    ),
    async trust() {
      if (!skill.trusted) await engine.setTrust(true)
      if (untrusted.length > 0) await engine.trustSkills(untrusted.map(({ folder }) => folder))
    },
  }
}
