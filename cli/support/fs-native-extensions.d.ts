// This can go with the move to a release that has types of its own: see lock.ts.
declare module 'fs-native-extensions' {
  const extensions: { tryLock(descriptor: number): boolean };
  export default extensions;
}
