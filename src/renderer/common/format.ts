import { spoken } from '../../messages/language'

export function dateTime(iso: string): string {
  return new Date(iso).toLocaleString(spoken.language === 'zh-CN' ? 'zh-CN' : 'en-GB', {
    dateStyle: 'medium',
    timeStyle: 'short',
  })
}
