/** What `BindToClose` was given. */
export const closers: { body: Callback; context: ThreadContext }[];
