import { phrase } from '../../messages/phrase'
import { desktop } from '../connection'
import { act, showDone } from '../store'

export function writeClipboard(text: string): Promise<void> {
  return desktop ? desktop.copy(text) : navigator.clipboard.writeText(text)
}

export function copy(text: string, what: 'prompt' | 'selection' | 'link'): void {
  void act(() => writeClipboard(text).then(() => showDone(phrase(`copied.${what}`))))
}
