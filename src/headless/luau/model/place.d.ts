export const dataModel: Node<DataModel>;
export function secondsRunning(): number;
/** The child of that class, which is made if there is none. */
export function ensureChild<Name extends ClassName>(parent: Node, className: Name): Node<ObjectOf<Name>>;
export function service<Name extends ClassName>(className: Name): Node<ObjectOf<Name>>;
/** Whether it is part of the place, as opposed to Studio's own interface. */
export function isContent(node: Node | undefined): boolean;
