/** No reader of cases takes this ending. */
export const REVIEW_FILE = 'skillwalk.reviews'

/** By name, so that even a damaged one is no part of the skill. Editors and merge tools leave copies beside it. */
export function isReviewFile(path: string): boolean {
  return /(^|\/)skillwalk(_(BACKUP|BASE|LOCAL|REMOTE)_\d+)?\.reviews(\.(orig|rej|bak))?$/i.test(path)
}
