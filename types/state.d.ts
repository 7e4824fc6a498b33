/** A value that turnmeter keeps in `$.state`, so that it outlives a hot reload. Its shape is private. */
export type TurnmeterKept = unknown

declare module 'claude-code' {
  interface PluginState {
    turnmeter: {
      /** Measurements that have not reached the spool. */
      unspooled: TurnmeterKept
    }
  }
}
