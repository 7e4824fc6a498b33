/** A value that turnmeter keeps in `$.state`, so that it outlives a hot reload. Its shape is private. */
export type TurnmeterKept = unknown

declare module 'claude-code' {
  interface PluginState {
    turnmeter: {
      /** Requests and measurements that have not reached the spool. */
      unspooled: TurnmeterKept
      /** Never set. A hook that waits for the person's answer reads it, and the reading is kept open. */
      held: TurnmeterKept
      /** What the views show: the totals, and the edits to replay. */
      views: StateFamily<TurnmeterKept>
      /** A counter for each view. A drawing reads its own, so a write redraws that view and no other. */
      redraws: StateFamily<number>
    }
  }
}
