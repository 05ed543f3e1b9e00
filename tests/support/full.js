/** `TEST_FULL=1` asks for the trials at their whole size, which takes ten minutes more. */
export const isFull = process.env.TEST_FULL === '1'
