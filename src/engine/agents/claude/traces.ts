/** Its logs and its commands' output are in folders that are named after the workspace. */
export { removeNamed as forget } from '../own-home'
