export function newRealm(name: string, isPlugin: boolean): Realm;
/** The function is absent where the script does not compile, which is then reported. */
export function prepareScript(realm: Realm, script: Node): LuaTuple<[ThreadContext, Callback | undefined]>;
