import type { Group } from '../domain/model/case'
import type { Advice } from '../domain/model/case-advice'
import { say } from './say'

export function groupLabel(group: Group): string {
  return say(`group.${group}`)
}

export function adviceText(advice: Advice): string {
  return say(`advice.${advice.code}`, advice)
}
