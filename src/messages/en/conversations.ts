export const CONVERSATIONS = {}
