import { setStore } from '../store'

/** The dialog loads each of them whole. */
const MOST_ATTEMPTS = 24

export function showAttempts(ids: readonly string[]): void {
  setStore({ dialog: { attemptIds: ids.slice(-MOST_ATTEMPTS) } })
}
