export const RECORD_FORMATS = ['html', 'md', 'csv', 'junit', 'json', 'checklist'] as const
