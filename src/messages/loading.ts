import type { Loading } from '../domain/model/loading'
import { say } from './say'

export const loadingLabel = ({ result, cutAt }: Loading): string => say(`loading.result.${result}`, { cutAt })
