/** What `BindToClose` was given. */
export const closers: { body: Callback; context: ThreadContext }[];

/** The game's, once its scripts have been started. */
export const realm: Realm | undefined;
