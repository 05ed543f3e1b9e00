export const CHOICES_SCREEN = {}
